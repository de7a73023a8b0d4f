// Package digest writes a short orientation to a tree of source code, for a model's prompt:
// the start of its README, its folders, outlines of its files, its tests and those that already fail.
package digest

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/facts"
)

// The bounds of a digest. Each cut says how much it left out.
const (
	// MaxBytes is a hard bound on the whole.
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

// BuildDigest is BuildDigestContext for callers with no use for an error: the text then says what went wrong.
func BuildDigest(root string, failingTests []string) string {
	text, err := BuildDigestContext(context.Background(), root, failingTests)
	if err != nil {
		return fit(title(root)+"\nThe folder could not be read: "+code(err.Error(), maxMessageBytes)+"\n",
			parts{failing: failingSection(distinct(failingTests))})
	}
	return text
}

// BuildDigestContext describes the tree under root in Markdown. The same tree and the same set of failing
// tests give the same bytes. Results are cached until ClearCache, and it is safe for concurrent use.
func BuildDigestContext(ctx context.Context, root string, failingTests []string) (string, error) {
	failingTests = distinct(failingTests)
	return digests.get(ctx, keyOf(root, failingTests), func(ctx context.Context) (string, error) {
		return build(ctx, root, failingTests)
	})
}

// ClearCache makes the next digest of every root read its tree again.
func ClearCache() { digests.clear() }

func build(ctx context.Context, root string, failingTests []string) (string, error) {
	inventory, err := facts.ReadInventory(ctx, root)
	if err != nil {
		return "", err
	}
	files := classify(inventory)
	head := title(inventory.Root)
	if inventory.IsTruncated {
		head += "\nThe scan stopped at its bound, so every count below is too low.\n"
	}
	if len(inventory.Warnings) > 0 {
		head += "\nThe scan was incomplete: " + code(inventory.Warnings[0], maxMessageBytes) + "\n"
	}
	tree := newTree(files)
	return fit(head, parts{
		readme:       readmeSection(inventory),
		tree:         tree.section(),
		topLevelSize: tree.topLevelSize(),
		outlines:     outlineSection(inventory, files),
		tests:        testSection(files),
		failing:      failingSection(failingTests),
	}), nil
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
