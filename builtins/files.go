package builtins

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/sandbox"
)

const (
	maxCatBytes = 1 << 20
	maxMatches  = 10_000
	// maxMatchBytes keeps a hit in a minified file readable.
	maxMatchBytes = 500
	// maxPatternBytes bounds the work of compiling, which nothing can interrupt.
	maxPatternBytes = 4 << 10
	maxGlobMixes    = 1000
)

func fileBindings() []Binding {
	binding := func(name, doc string) Binding {
		return Binding{name: name, doc: doc, capability: Files, kind: sandbox.Timed}
	}
	return []Binding{
		bind(binding("ls", "One level, or what glob matches (\"**/*.go\").\n\n"+
			"glob is relative to path. Sorted by path. A folder's bytes are those of all the files under it."), list),
		bind(binding("cat", "Lines start to end, from 1, inclusive.\n\n"+
			"Reads UTF-8 and UTF-16, and keeps line ends. At most 1 MiB at a time."), concatenate),
		bind(binding("rg", "RE2 search by line.\n\n"+
			"(?i) ignores case; there is no lookaround or backreference. A glob without / matches file "+
			"names at any depth, and a leading ! turns it around. Binary files are skipped, and text is cut to 500 bytes around the match."), grep),
	}
}

type listCall struct {
	Path string `json:"path" default:"\".\""`
	Glob string `json:"glob,omitempty"`
}

func (c listCall) check() error { return checkGlob(c.Glob) }

func checkGlob(glob string) error {
	// Matching tries every mix of the choices in braces, and can't be interrupted.
	mixes := 1
	for group := range strings.SplitSeq(glob, "{") {
		mixes = min(mixes*(1+strings.Count(group, ",")), maxGlobMixes+1)
	}
	switch bare := strings.TrimPrefix(glob, "!"); {
	case len(glob) > maxPatternBytes || mixes > maxGlobMixes:
		return errors.New("the glob is too long, or has too many choices")
	case strings.HasPrefix(bare, "/") || slices.Contains(strings.Split(bare, "/"), ".."):
		return fmt.Errorf("the glob %q can match nothing: it is relative to path, so pass the folder as path", glob)
	case !doublestar.ValidatePattern(glob):
		return fmt.Errorf("the glob %q is malformed", glob)
	}
	return nil
}

// globMatches lets a leading ! turn the glob around, as ripgrep does.
func globMatches(glob, name string) bool {
	glob, isNegated := strings.CutPrefix(glob, "!")
	return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), name) != isNegated
}

type entry struct {
	Path  string `json:"path"`
	IsDir bool   `json:"is_dir"`
	Bytes int64  `json:"bytes"`
}

func list(ctx context.Context, from scope, call listCall) ([]entry, error) {
	files, target, err := reach(ctx, from, call.Path)
	if err != nil {
		return nil, err
	}
	if file, isFile := files.Lookup(target); isFile {
		return []entry{{Path: target, Bytes: file.Bytes}}, nil
	}
	isWanted := func(name string) bool {
		if call.Glob == "" {
			return !strings.Contains(below(target, name), "/")
		}
		return ctx.Err() == nil && globMatches(call.Glob, below(target, name))
	}
	var entries []entry
	folders := map[string]int64{}
	for _, file := range files.Under(target) {
		for folder := path.Dir(file.Path); folder != target; folder = path.Dir(folder) {
			folders[folder] += file.Bytes
		}
		if isWanted(file.Path) {
			if found, isInReach := describeFile(files, file); isInReach {
				entries = append(entries, found)
			}
		}
	}
	for folder, total := range folders {
		if isWanted(folder) {
			entries = append(entries, entry{Path: folder, IsDir: true, Bytes: total})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, ctx.Err()
}

// describeFile describes a symlink as what it leads to.
func describeFile(files *facts.Inventory, file facts.File) (found entry, isInReach bool) {
	if !file.IsSymlink {
		return entry{Path: file.Path, Bytes: file.Bytes}, true
	}
	target, err := resolve(files, file.Path)
	if err != nil {
		return entry{}, false
	}
	linked, isFile := files.Lookup(target)
	return entry{Path: file.Path, IsDir: !isFile, Bytes: linked.Bytes}, true
}

func below(folder, name string) string { return strings.TrimPrefix(name, folder+"/") }

type catCall struct {
	Path  string `json:"path"`
	Start *int   `json:"start,omitempty"`
	End   *int   `json:"end,omitempty"`
}

func (c catCall) check() error {
	switch {
	case c.Start != nil && *c.Start < 1 || c.End != nil && *c.End < 1:
		return errors.New("start and end are line numbers, from 1")
	case c.Start != nil && c.End != nil && *c.End < *c.Start:
		return fmt.Errorf("end (%d) is before start (%d)", *c.End, *c.Start)
	}
	return nil
}

func concatenate(ctx context.Context, from scope, call catCall) (string, error) {
	files, target, err := reach(ctx, from, call.Path)
	if err != nil {
		return "", err
	}
	file, isFile := files.Lookup(target)
	if !isFile {
		return "", raise("IsADirectoryError", fmt.Sprintf("'%s' is a folder; list it with ls()", call.Path))
	}
	var text []byte
	err = newLineReader(files).each(ctx, target, func(number int, line []byte, isCut bool) error {
		switch {
		case call.End != nil && number > *call.End:
			return io.EOF
		case call.Start != nil && number < *call.Start:
			return nil
		case isCut:
			return raise("ValueError", fmt.Sprintf("line %d of '%s' is longer than 1 MiB, the most that cat() returns", number, call.Path))
		case len(text)+len(line) > maxCatBytes:
			return raise("ValueError", fmt.Sprintf("'%s' has %d bytes, and cat() returns at most 1 MiB: pass start and end (end=%d fits), or use rg()",
				call.Path, file.Bytes, number-1))
		}
		text = append(text, line...)
		return nil
	})
	valid := strings.ToValidUTF8(string(text), "\uFFFD")
	if valid != string(text) && err == nil {
		from.warn(fmt.Sprintf("'%s' is not UTF-8; its other bytes read as U+FFFD", call.Path))
	}
	return valid, err
}

type grepCall struct {
	Pattern string `json:"pattern"`
	Path    string `json:"path" default:"\".\""`
	Glob    string `json:"glob,omitempty"`
	Limit   int    `json:"limit" default:"200"`
}

func (c grepCall) check() error {
	if c.Limit < 1 || c.Limit > maxMatches {
		return fmt.Errorf("limit must be from 1 to %d, not %d", maxMatches, c.Limit)
	}
	if len(c.Pattern) > maxPatternBytes {
		return errors.New("the pattern is longer than 4 KiB")
	}
	return checkGlob(c.Glob)
}

func (c grepCall) covers(folder string, file facts.File) bool {
	if !strings.Contains(c.Glob, "/") {
		return c.Glob == "" || globMatches(c.Glob, path.Base(file.Path))
	}
	return globMatches(c.Glob, below(folder, file.Path))
}

type matches struct {
	Matches     []match `json:"matches"`
	IsTruncated bool    `json:"is_truncated"`
}

type match struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

func grep(ctx context.Context, from scope, call grepCall) (found matches, _ error) {
	pattern, err := regexp.Compile(call.Pattern)
	if err != nil {
		return found, raise("ValueError", "rg(): "+err.Error()+" (the syntax is RE2: no lookaround or backreferences)")
	}
	files, target, err := reach(ctx, from, call.Path)
	if err != nil {
		return found, err
	}
	reader := newLineReader(files)
	sieve := newSieve(call.Pattern)
	searchFile := func(name string) error {
		return reader.each(ctx, name, func(number int, line []byte, isCut bool) error {
			if isCut {
				from.warn(fmt.Sprintf("rg searched only the first 1 MiB of line %d of '%s'", number, name))
			}
			if !sieve.mayMatch(line) {
				return nil
			}
			line = withoutLineEnd(line)
			place := find(ctx, pattern, line)
			if place == nil {
				return nil
			}
			if found.IsTruncated = len(found.Matches) == call.Limit; found.IsTruncated {
				return io.EOF
			}
			found.Matches = append(found.Matches, match{name, number, around(line, place[0])})
			return nil
		})
	}
	if _, isFile := files.Lookup(target); isFile {
		err := searchFile(target)
		return found, err
	}
	for _, file := range files.Under(target) {
		var err error
		if !file.IsSymlink && call.covers(target, file) {
			err = searchFile(file.Path)
		}
		switch {
		case ctx.Err() != nil:
			return found, ctx.Err()
		case found.IsTruncated:
			return found, nil
		case err != nil && !errors.Is(err, errBinary):
			from.warn("rg skipped a file: " + err.Error())
		}
	}
	found.IsTruncated = files.IsTruncated
	return found, nil
}

// find reads a long line through ctx: a large pattern can take minutes over 1 MiB, linear though that is.
func find(ctx context.Context, pattern *regexp.Regexp, line []byte) []int {
	if len(line) <= maxMatchBytes {
		return pattern.FindIndex(line)
	}
	return pattern.FindReaderIndex(cancellableRunes{ctx, bytes.NewReader(line)})
}

type cancellableRunes struct {
	ctx   context.Context
	runes io.RuneReader
}

func (c cancellableRunes) ReadRune() (rune, int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return c.runes.ReadRune()
}

func around(line []byte, position int) string {
	if len(line) <= maxMatchBytes {
		return strings.ToValidUTF8(string(line), "\uFFFD")
	}
	start := max(0, min(position-maxMatchBytes/5, len(line)-maxMatchBytes))
	text := strings.ToValidUTF8(string(line[start:start+maxMatchBytes]), "")
	if start > 0 {
		text = "…" + text
	}
	if start+maxMatchBytes < len(line) {
		text += "…"
	}
	return text
}
