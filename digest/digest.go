// Package digest writes a short orientation to a tree of source code, for a model's prompt:
// the start of its README, its folders, outlines of its files, its tests and those that already fail.
// Its [Index] finds symbols, and the files that a task is likely to change.
package digest

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
)

// The bounds of a digest. Each cut says how much it left out.
const (
	// MaxBytes is a hard bound on the whole, unless Options set another.
	MaxBytes = 8000
	// MaxTreeEntries bounds the files and folders that the tree shows.
	MaxTreeEntries = 300
	// MaxOutlineFiles bounds the outlined files, taken shallower first, then by name.
	MaxOutlineFiles = 40
	// MaxOutlineLinesPerFile bounds the declarations shown for one file.
	MaxOutlineLinesPerFile = 25
	// MaxReadmeBytes bounds the quoted start of the README.
	MaxReadmeBytes = 1500
)

// The least and the most that Options.MaxBytes may be.
const (
	leastMaxBytes = 500
	mostMaxBytes  = 1 << 20
)

// Options say which digest to build. The zero value is the plain one.
type Options struct {
	FailingTests []string
	// IsRanked outlines the files that matter most, not the shallowest. It reads all of the code, and recent commits.
	IsRanked bool
	// Task ranks the files for a task or a bug report.
	Task string
	// MaxBytes is a hard bound, from 500 to 1 MiB. The default is the constant of that name.
	MaxBytes int
	Filter   facts.Filter
	// Index lets several ranked digests of one moment share their reading.
	Index *Index
}

func (o Options) settled() (Options, error) {
	o.FailingTests, o.IsRanked, o.MaxBytes = distinct(o.FailingTests), o.IsRanked || o.Task != "", cmp.Or(o.MaxBytes, MaxBytes)
	if o.MaxBytes < leastMaxBytes || o.MaxBytes > mostMaxBytes {
		return o, fmt.Errorf("a digest's bound must be from %d to %d bytes, not %d", leastMaxBytes, mostMaxBytes, o.MaxBytes)
	}
	return o, nil
}

// BuildDigest is BuildDigestContext for callers with no use for an error: the text then says what went wrong.
func BuildDigest(root string, failingTests []string) string {
	text, err := BuildDigestContext(context.Background(), root, failingTests)
	if err != nil {
		return fit(title(root)+"\nThe folder could not be read: "+code(err.Error(), maxMessageBytes)+"\n",
			parts{failing: failingSection(distinct(failingTests))}, plainShares)
	}
	return text
}

// BuildDigestContext builds the plain digest.
func BuildDigestContext(ctx context.Context, root string, failingTests []string) (string, error) {
	return Build(ctx, root, Options{FailingTests: failingTests})
}

// Build describes the tree under root in Markdown. The same tree, history and options give the same bytes,
// whatever the order of the failing tests. Results are cached until ClearCache, and it is safe for concurrent use.
func Build(ctx context.Context, root string, options Options) (string, error) {
	options, err := options.settled()
	if err != nil {
		return "", err
	}
	return digests.get(ctx, keyOf(root, options), func(ctx context.Context) (string, error) { return build(ctx, root, options) })
}

// ClearCache makes the next digest of every root read its tree again.
func ClearCache() { digests.clear() }

func build(ctx context.Context, root string, options Options) (string, error) {
	inventory, err := options.Filter.ReadInventory(ctx, root)
	if err != nil {
		return "", err
	}
	if options.IsRanked {
		return cmp.Or(options.Index, new(Index)).Digest(ctx, view.OfInventory(inventory), "", options)
	}
	f, limits := folderOfInventory(inventory), plainShares.scaledTo(options.MaxBytes)
	outlines, unread := readOutlines(f, append(pathsWithRole(f.files, roleSource), pathsWithRole(f.files, roleAside)...), limits)
	return compose(f, outlineSection("## Outlines", outlines, unread), options, limits), nil
}

func compose(f *folder, outlines section, options Options, limits shares) string {
	head := title(f.root)
	if f.isTruncated {
		head += "\nThe scan stopped at its bound, so every count below is too low.\n"
	}
	if len(f.warnings) > 0 {
		head += "\nThe scan was incomplete: " + code(f.warnings[0], maxMessageBytes) + "\n"
	}
	tree := newTree(f.files)
	return fit(head, parts{
		readme:       readmeSection(f),
		tree:         tree.section(),
		topLevelSize: tree.topLevelSize(),
		outlines:     outlines,
		tests:        testSection(f.files),
		failing:      failingSection(options.FailingTests),
	}, limits)
}

func title(root string) string {
	return "# Digest of " + code(path.Base(root), maxNameBytes) + "\n"
}

// distinct sorts, because a test runner's order varies from run to run and a prompt cache would miss.
func distinct(names []string) []string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.TrimSpace(name) == "" })
	slices.Sort(names)
	return slices.Compact(names)
}
