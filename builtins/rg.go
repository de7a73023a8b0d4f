package builtins

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/periscope/periscope/builtins/internal/linematch"
	"github.com/periscope/periscope/facts/view"
)

const (
	maxMatches = 10_000
	// maxMatchBytes keeps a hit in a minified file readable.
	maxMatchBytes = 500
	maxContext    = 100
	maxGlobs      = 100
	// A match that spans lines needs the whole file in memory.
	maxMultilineBytes = 64 << 20
	// maxFoundBytes ends a search whose lines, with their context, no snippet could be sent.
	maxFoundBytes = 8 << 20
)

type grepCall struct {
	Pattern    string    `json:"pattern"`
	Path       oneOrMore `json:"path" default:"\".\""`
	Glob       oneOrMore `json:"glob,omitempty"`
	Limit      int       `json:"limit" default:"200"`
	Context    int       `json:"context" default:"0"`
	IgnoreCase bool      `json:"ignore_case" default:"false"`
	Multiline  bool      `json:"multiline" default:"false"`
}

func (c grepCall) check() error {
	switch {
	case c.Limit < 1 || c.Limit > maxMatches:
		return fmt.Errorf("limit must be from 1 to %d, not %d", maxMatches, c.Limit)
	case c.Context < 0 || c.Context > maxContext:
		return fmt.Errorf("context must be from 0 to %d, not %d", maxContext, c.Context)
	case len(c.Pattern) > maxPatternBytes:
		return errors.New("the pattern is longer than 4 KiB")
	case len(c.Glob) > maxGlobs:
		return fmt.Errorf("there may be at most %d globs", maxGlobs)
	}
	for _, glob := range c.Glob {
		if err := checkGlob(glob); err != nil {
			return err
		}
	}
	return nil
}

// covers is true of a file that no glob excludes, and that one includes, if any does.
func (c grepCall) covers(folder, name string) bool {
	isIncluded, hasIncluding := false, false
	for _, text := range c.Glob {
		switch g := parseGlob(text); {
		case text == "":
		case !g.isNegated:
			isIncluded, hasIncluding = isIncluded || g.selects(below(folder, name)), true
		case g.selects(below(folder, name)):
			return false
		}
	}
	return isIncluded || !hasIncluding
}

type matches struct {
	Matches     []match `json:"matches"`
	IsTruncated bool    `json:"is_truncated"`
}

type match struct {
	Path   string    `json:"path"`
	Line   int       `json:"line"`
	Text   string    `json:"text"`
	Before *[]string `json:"before,omitempty"`
	After  *[]string `json:"after,omitempty"`
}

// searcher is one call of rg.
type searcher struct {
	grepCall
	from       scope
	matcher    *linematch.Matcher
	reader     lineReader
	isSearched map[string]bool
	found      matches
	foundBytes int
	isFull     bool
}

func grep(ctx context.Context, from scope, call grepCall) (matches, error) {
	matcher, err := linematch.Compile(call.Pattern, linematch.Options{IgnoresCase: call.IgnoreCase, SpansLines: call.Multiline})
	if errors.Is(err, linematch.ErrLineEnd) {
		return matches{}, raise("ValueError", `rg(): the pattern holds a line end, and lines are searched one by one: pass multiline=True, or use $`)
	} else if err != nil {
		return matches{}, raise("ValueError", "rg(): "+err.Error()+" (the syntax is RE2: no lookaround or backreferences)")
	}
	s := &searcher{grepCall: call, from: from, matcher: matcher, reader: lineReader{maxRun: maxLineBytes}, isSearched: map[string]bool{}}
	if !call.Multiline && matcher.NeedsReturn() {
		from.warn(`rg searches lines without their "\r\n": pass multiline=True to find those`)
	}
	if call.Multiline {
		s.reader.maxRun = maxMultilineBytes
	}
	targets := make([]target, len(call.Path))
	for i, name := range call.Path {
		if targets[i], err = reach(ctx, from, name); err != nil {
			return matches{}, err
		}
	}
	for _, top := range targets {
		if top.info.Mode.IsDir() {
			err = s.searchFolder(ctx, top)
		} else {
			err = s.searchFile(ctx, top.view, top.name)
		}
		if len(targets) > 1 && errors.Is(err, errBinary) {
			from.warn(fmt.Sprintf("rg skipped '%s', a binary file", top.name))
		} else if err != nil || s.isFull {
			return s.found, err
		}
	}
	return s.found, nil
}

func (s *searcher) searchFolder(ctx context.Context, top target) error {
	listing, err := top.view.Brief().FilesUnder(ctx, top.name)
	if err != nil {
		return osError(top.name, err)
	}
	s.found.IsTruncated = s.found.IsTruncated || listing.IsTruncated
	for _, file := range listing.Files {
		var err error
		if file.Mode&fs.ModeSymlink == 0 && s.covers(top.name, file.Path) {
			err = s.searchFile(ctx, top.view, file.Path)
		}
		if ctx.Err() != nil || s.isFull {
			break
		}
		if err != nil && !errors.Is(err, errBinary) {
			s.from.warn("rg skipped a file: " + err.Error())
		}
	}
	return ctx.Err()
}

func (s *searcher) searchFile(ctx context.Context, files *view.View, name string) error {
	if len(s.Path) > 1 {
		if s.isSearched[name] {
			return nil
		}
		s.isSearched[name] = true
	}
	stream, err := files.OpenFile(ctx, name)
	if err != nil {
		return osError(name, err)
	}
	defer stream.Close()
	file := fileSearch{searcher: s, name: name, number: 1}
	earlier := len(s.found.Matches)
	err = s.reader.each(ctx, name, stream, stream.Size, func(lines run) error { return file.search(ctx, lines) })
	if len(s.found.Matches) > earlier {
		stream.NoteRead(s.reader.head, true)
	}
	return err
}

// fileSearch is what one run of a file's lines leaves for the next.
type fileSearch struct {
	*searcher
	name string
	// number is that of the next run's first line.
	number int
	// previous holds the last lines so far, and unfinished each match's after that the next run adds to.
	previous   []string
	unfinished []*[]string
}

func (f *fileSearch) search(ctx context.Context, lines run) error {
	text := lines.text
	if f.Multiline && !lines.isLast {
		return raise("ValueError", fmt.Sprintf("'%s' is over %d MiB, too large for multiline", f.name, maxMultilineBytes>>20))
	}
	if lines.isCut {
		f.from.warn(fmt.Sprintf("rg searched only the first 1 MiB of line %d of '%s'", f.number, f.name))
	}
	f.unfinished = slices.DeleteFunc(f.unfinished, func(after *[]string) bool { return f.extend(after, text) })
	counted := 0
	for hit := range f.matcher.All(ctx, text) {
		if f.isFull = len(f.found.Matches) == f.Limit || f.foundBytes > maxFoundBytes; f.isFull {
			f.found.IsTruncated = true
			break
		}
		f.number, counted = f.number+bytes.Count(text[counted:hit.Start], []byte("\n")), hit.Start
		f.add(text, hit)
	}
	if lines.isLast || f.isFull && len(f.unfinished) == 0 {
		return io.EOF
	}
	if f.number += bytes.Count(text[counted:], []byte("\n")); lines.isCut {
		f.number++
	}
	f.previous = f.linesBefore(text)
	return nil
}

func (f *fileSearch) add(text []byte, hit linematch.Hit) {
	found := match{Path: f.name, Line: f.number}
	var shown []string
	position := hit.Position - hit.Start
	for line := range bytes.Lines(text[hit.Start:hit.End]) {
		shown, position = append(shown, f.show(line, position)), 0
	}
	found.Text = strings.Join(shown, "\n")
	if f.Context > 0 {
		found.Before, found.After = new(f.linesBefore(text[:hit.Start])), &[]string{}
		if !f.extend(found.After, text[hit.End:]) {
			f.unfinished = append(f.unfinished, found.After)
		}
	}
	f.found.Matches = append(f.found.Matches, found)
}

func (f *fileSearch) extend(after *[]string, text []byte) (isWhole bool) {
	for line := range bytes.Lines(text) {
		if len(*after) == f.Context {
			break
		}
		*after = append(*after, f.show(line, 0))
	}
	return len(*after) == f.Context
}

// linesBefore gives the context that ends with text.
func (f *fileSearch) linesBefore(text []byte) []string {
	var lines []string
	for len(text) > 0 && len(lines) < f.Context {
		start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
		lines, text = append(lines, f.show(text[start:], 0)), text[:start]
	}
	slices.Reverse(lines)
	return slices.Concat(f.previous[max(len(f.previous)-(f.Context-len(lines)), 0):], lines)
}

func (f *fileSearch) show(line []byte, position int) string {
	text := around(withoutLineEnd(line), position)
	f.foundBytes += len(text) + len(`"",`)
	return text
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
