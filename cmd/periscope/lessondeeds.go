package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox"
)

// deed is something in a lesson that only someone outside the sandbox can do. A cell's title names it.
type deed struct {
	// argument names what follows words, if anything does.
	words, argument string
	// check runs when the lesson is read. Either function may be nil.
	check func(l *lesson, c cell, argument string) error
	act   func(ctx context.Context, s *stage, c cell, argument string) error
}

func deeds() []deed {
	restart := func(l *lesson, c cell, flags string) error { return l.addPart(c.line, flags) }
	answer := func(isYes bool) func(context.Context, *stage, cell, string) error {
		return func(_ context.Context, s *stage, _ cell, _ string) error {
			s.isApproving.Store(isYes)
			return nil
		}
	}
	return []deed{
		{"The host creates", "PATH", checkLessonPath, func(_ context.Context, s *stage, _ cell, path string) error { return s.write(path, "") }},
		{"The host writes", "PATH", checkLessonPath, writeFromComments},
		{"The host reads", "PATH", checkLessonPath, readFromDisk},
		{"The host restarts with", "FLAGS", restart, nil},
		{"The host kills the worker", "", nil, killWorker},
		{"The host has a worker try system calls", "", nil, trySystemCalls},
		{"The user will say yes", "", nil, answer(true)},
		{"The user will say no", "", nil, answer(false)},
	}
}

// findDeed returns nil if the title names none.
func findDeed(title string) (_ *deed, argument string) {
	words := strings.Fields(title)
	for _, d := range deeds() {
		count := len(strings.Fields(d.words))
		if len(words) >= count && strings.EqualFold(strings.Join(words[:count], " "), d.words) && (len(words) > count) == (d.argument != "") {
			return &d, strings.Join(words[count:], " ")
		}
	}
	return nil, ""
}

func isTourDeed(c cell) bool {
	action, _ := findDeed(c.title)
	return action != nil && !hasCode(c.code)
}

func deedList() string {
	var list []string
	for _, d := range deeds() {
		list = append(list, strings.TrimSpace(d.words+" "+d.argument))
	}
	return strings.Join(list, "; ")
}

// checkLessonPath also keeps a lesson out of .git, by any name that a file system takes for it.
func checkLessonPath(_ *lesson, _ cell, path string) error {
	isGit := func(name string) bool {
		name = strings.Map(func(r rune) rune {
			if r > '~' {
				return -1
			}
			return r
		}, strings.ToLower(name))
		return strings.TrimRight(name, ". ") == ".git" || name == "git~1"
	}
	if !filepath.IsLocal(path) || strings.Contains(path, `\`) || slices.ContainsFunc(strings.Split(path, "/"), isGit) {
		return fmt.Errorf("%q must be a path inside the scratch repository, written with /, and not in .git", path)
	}
	return nil
}

func writeFromComments(_ context.Context, s *stage, c cell, path string) error {
	text := uncommented(c.code)
	if text != "" {
		text += "\n"
	}
	fmt.Print(prefixed("  "+s.paint(faint, "+ "), printableLines(text)))
	return s.write(path, text)
}

func readFromDisk(_ context.Context, s *stage, _ cell, path string) error {
	text, err := os.ReadFile(filepath.Join(s.repository, path))
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte("(there is no such file on the disk)"), nil
	}
	s.shown.Write(text)
	return err
}

func killWorker(_ context.Context, s *stage, _ cell, _ string) error {
	if !s.session.KillWorker() {
		s.shown.WriteString("(no worker is running)")
	}
	return nil
}

// trySystemCalls shows what the kernel told a new worker, which tests its filter before it runs any Python.
func trySystemCalls(ctx context.Context, s *stage, _ cell, _ string) error {
	layers, err := tryWorker(ctx)
	if err != nil {
		return err
	}
	filter := layers[slices.IndexFunc(layers, func(layer sandbox.Layer) bool { return layer.Name == "seccomp" })]
	if _, tried, _ := strings.Cut(filter.Detail, "; tried "); filter.IsActive {
		s.shown.WriteString(strings.ReplaceAll(tried, ", ", "\n"))
	} else {
		s.shown.WriteString("This machine has no filter to try: " + filter.Detail)
	}
	return nil
}
