package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

// lesson is a script in the form that docs/lessons.md describes. All of it is checked before any of it runs.
type lesson struct {
	path, title, introduction string
	fakes                     []string
	parts                     []lessonPart
}

// lessonPart is the cells that share a session.
type lessonPart struct {
	// line is where the part's flags stand.
	line    int
	options bridge.Options
	cells   []cell
}

func parseLesson(path, source string) (*lesson, error) {
	l, cells := &lesson{path: path}, splitCells(source)
	if err := l.readOpening(cells[0].code); err != nil {
		return nil, err
	}
	if len(cells) == 1 {
		return nil, fmt.Errorf(`%s: the lesson has no cells; a line "# %%%%" starts each`, path)
	}
	for _, cell := range cells[1:] {
		if err := l.addCell(cell); err != nil {
			return nil, l.errorAt(cell.line, err)
		}
	}
	return l, nil
}

func (l *lesson) errorAt(line int, err error) error {
	return fmt.Errorf("%s:%d: %w", l.path, line, err)
}

func (l *lesson) readOpening(comments string) error {
	var prose []string
	var flags string
	flagsLine := 1
	for i, line := range strings.Split(comments, "\n") {
		text := strings.TrimSpace(uncommented(line))
		key, value, _ := strings.Cut(text, ":")
		switch key = strings.ToLower(strings.TrimSpace(key)); {
		case hasCode(line):
			return l.errorAt(i+1, errors.New(`a lesson opens with comments alone; put a line "# %%" before its code`))
		case strings.HasPrefix(line, "#!") || strings.HasPrefix(text, "-*-"):
			continue
		case key == "flags":
			flags, flagsLine = flags+" "+value, i+1
		case key == "fakes":
			for name := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(value, ",", " "))) {
				if name != fakeSearch && name != fakeMail {
					return l.errorAt(i+1, fmt.Errorf("there is no fake %q: there are %s and %s", name, fakeSearch, fakeMail))
				}
				l.fakes = append(l.fakes, name)
			}
		case strings.HasPrefix(text, "--") && i > 0 && flagsLine == i && flags != "":
			flags, flagsLine = flags+" "+text, i+1
		case l.title == "":
			l.title = text
			continue
		}
		prose = append(prose, line)
	}
	if l.title == "" {
		return l.errorAt(1, errors.New(`a lesson opens with its title, as a comment: "# Title"`))
	}
	l.introduction = uncommented(strings.Join(prose, "\n"))
	if err := l.addPart(flagsLine, flags); err != nil {
		return l.errorAt(flagsLine, err)
	}
	return nil
}

func (l *lesson) addCell(c cell) error {
	action, argument := findDeed(c.title)
	switch words := strings.ToLower(c.title); {
	case action != nil && hasCode(c.code):
		return fmt.Errorf(`a cell where %q holds only comments; put a line "# %%%%" before its code`, c.title)
	case action != nil && action.check != nil:
		if err := action.check(l, c, argument); err != nil {
			return err
		}
	case action == nil && !hasCode(c.code) && (strings.HasPrefix(words, "the host ") || strings.HasPrefix(words, "the user ")):
		return fmt.Errorf("the tour can't act out %q; it knows: %s", c.title, deedList())
	case isHostCommand(c.title):
		// With /cd, a lesson could read and edit the learner's own files.
		if name := strings.Fields(c.title)[0]; name == "/cd" {
			return errors.New("a lesson stays in its scratch repository, so it can't use /cd")
		} else if !slices.Contains(bridge.Commands(), name) {
			return fmt.Errorf("unknown host command %q", name)
		}
	}
	part := &l.parts[len(l.parts)-1]
	part.cells = append(part.cells, c)
	return nil
}

// lessonFlags are those that name no file or program of the learner's.
var lessonFlags = []string{"allow", "deny", "hide", "expose", "apply", "timeout", "memory", "max-output", "max-wait", "max-age", "input", "seed", "now"}

func (l *lesson) addPart(line int, flags string) error {
	all, allowed, s := &cobra.Command{}, &cobra.Command{}, &settings{}
	s.addSessionFlags(all)
	for _, name := range lessonFlags {
		allowed.Flags().AddFlag(all.Flags().Lookup(name))
	}
	allowed.Flags().SetOutput(io.Discard)
	words, err := splitWords(flags)
	if err == nil {
		err = allowed.Flags().Parse(words)
	}
	if extra := allowed.Flags().Args(); err == nil && len(extra) > 0 {
		err = fmt.Errorf("%q is not a flag", extra[0])
	}
	if err != nil {
		return fmt.Errorf("%w (a lesson takes --%s)", err, strings.Join(lessonFlags, ", --"))
	}
	if !slices.Contains(l.fakes, fakeSearch) {
		if slices.Contains(s.options.Allow, builtins.Search) || slices.Contains(s.options.Allow, builtins.Fetch) {
			return errors.New(`a lesson never searches the real web; add the line "# Fakes: search" to its opening`)
		}
		s.options.Deny = append(s.options.Deny, builtins.Search)
	}
	l.parts = append(l.parts, lessonPart{line: line, options: s.options})
	return nil
}

// splitWords splits at spaces outside quotes, as a shell does. It takes a word processor's quotes too.
func splitWords(text string) (words []string, _ error) {
	const quoted = `"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’`
	word, quotes := regexp.MustCompile(`(?:`+quoted+`|[^\s\pZ"'“”‘’])+`), regexp.MustCompile(quoted)
	if stray := strings.TrimSpace(word.ReplaceAllString(text, "")); stray != "" {
		return nil, fmt.Errorf("the quote %s has no partner", stray)
	}
	for _, found := range word.FindAllString(text, -1) {
		words = append(words, quotes.ReplaceAllString(found, "$1$2$3$4"))
	}
	return words, nil
}

// uncommented takes the "# " off each line, and the blank lines off both ends.
func uncommented(comments string) string {
	var lines []string
	for line := range strings.SplitSeq(comments, "\n") {
		line = strings.TrimPrefix(strings.TrimSpace(line), "#")
		if first, size := utf8.DecodeRuneInString(line); unicode.IsSpace(first) {
			line = line[size:]
		}
		lines = append(lines, line)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}
