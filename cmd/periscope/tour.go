package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/examples"
)

func tourCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "tour",
		Short: "Take eight short lessons on what a snippet can and can't do",
		Long:  "Take eight short lessons on the sandbox's boundary. They really run, in a scratch repository, and need no network.",
		Args:  arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
			defer stop()
			scratch, err := os.MkdirTemp("", "periscope-tour-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(scratch)
			t := &tour{palette: stdoutPalette(), scratch: scratch}
			if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
				t.keys = bufio.NewReader(os.Stdin)
			}
			if err := t.give(ctx); ctx.Err() == nil && !errors.Is(err, io.EOF) {
				return err
			}
			fmt.Println()
			return nil
		},
	}
}

// tour plays the lessons, whose form examples.Lessons describes.
type tour struct {
	palette
	scratch string
	// keys is nil unless someone is there to press Enter.
	keys *bufio.Reader
}

func (t *tour) give(ctx context.Context) error {
	if err := t.makeRepository(ctx); err != nil {
		return fmt.Errorf("the tour needs git for its scratch repository: %w", err)
	}
	paths, err := fs.Glob(examples.Lessons, "lessons/*.py")
	if err != nil {
		return err
	}
	for i, path := range paths {
		source, err := examples.Lessons.ReadFile(path)
		if err == nil && i > 0 {
			err = t.pause(ctx)
		}
		if err == nil {
			err = t.teach(ctx, fmt.Sprintf("%d/%d", i+1, len(paths)), splitCells(string(source)))
		}
		if err != nil {
			return err
		}
	}
	fmt.Println("That is the boundary. Try it on a repository of your own: periscope repl")
	return nil
}

func (t *tour) teach(ctx context.Context, number string, cells []cell) error {
	title, introduction, _ := strings.Cut(uncommented(cells[0].code), "\n")
	fmt.Printf("%s\n%s\n", t.paint(bold, "Lesson "+number+": "+title), introduction)
	lesson, flags := &settings{}, &cobra.Command{}
	lesson.addSandboxFlags(flags)
	if _, words, hasFlags := strings.Cut(introduction, "\nFlags: "); hasFlags {
		if err := flags.ParseFlags(strings.Fields(words)); err != nil {
			return err
		}
	}
	lesson.options.Dir = t.scratch
	lesson.options.Deny = append(lesson.options.Deny, builtins.Search)
	return lesson.withSession(func(_ *bridge.Host, session *bridge.Session) error {
		for _, cell := range cells[1:] {
			fmt.Println()
			if err := errors.Join(t.play(ctx, session, cell), ctx.Err()); err != nil {
				return err
			}
		}
		fmt.Println()
		return nil
	})
}

func (t *tour) play(ctx context.Context, session *bridge.Session, cell cell) error {
	var shown bytes.Buffer
	defer func() { fmt.Print(prefixed(t.paint(faint, "  │ "), shown.String())) }()
	out := console{stdout: &shown, stderr: &shown}
	switch {
	case isTourDeed(cell.title):
		fmt.Println("  " + t.paint(yellow, "("+cell.title+".)"))
		return t.act(session, strings.TrimPrefix(cell.title, "The host "))
	case isHostCommand(cell.title):
		fmt.Println("  " + t.paint(yellow, cell.title))
		return out.command(ctx, session, cell.title)
	case !hasCode(cell.code):
		fmt.Println(t.paint(bold, cell.title+": ") + uncommented(cell.code))
		return nil
	}
	for line := range strings.Lines(strings.TrimSpace(cell.code)) {
		fmt.Println("  " + t.paint(cyan, strings.TrimSuffix(line, "\n")))
	}
	_, err := out.run(ctx, session, cell.code)
	return err
}

func isTourDeed(title string) bool {
	return title == "The host kills the worker" || strings.HasPrefix(title, "The host creates ")
}

// act does what only something outside the sandbox can.
func (t *tour) act(session *bridge.Session, deed string) error {
	if name, isFile := strings.CutPrefix(deed, "creates "); isFile {
		return os.WriteFile(filepath.Join(t.scratch, name), nil, 0o600)
	}
	if deed == "kills the worker" && session.KillWorker() {
		return nil
	}
	return fmt.Errorf("the tour failed where the host %s", deed)
}

// pause returns io.EOF when the learner has had enough.
func (t *tour) pause(ctx context.Context) error {
	if t.keys == nil {
		return nil
	}
	fmt.Print(t.paint(faint, "Enter goes on, q stops. "))
	answer := make(chan error, 1)
	go func() {
		line, err := t.keys.ReadString('\n')
		if strings.HasPrefix(strings.ToLower(line), "q") {
			err = io.EOF
		}
		answer <- err
	}()
	select {
	case err := <-answer:
		if err == nil {
			fmt.Println()
		}
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *tour) makeRepository(ctx context.Context) error {
	for name, text := range map[string]string{
		"main.go":  "package main\n\nfunc main() {}\n",
		"cart.go":  "package main\n\ntype Cart struct{}\n",
		"price.py": "PRICE = 1999\n",
	} {
		if err := os.WriteFile(filepath.Join(t.scratch, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	// The learner's own settings, hooks and GIT_DIR must play no part.
	environment := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GIT_") })
	environment = append(environment, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
	for _, words := range []string{
		"init --quiet --template=",
		"symbolic-ref HEAD refs/heads/main",
		"add --force .",
		"-c user.name=Periscope -c user.email=tour@periscope.invalid commit --quiet --message=Start",
	} {
		git := exec.CommandContext(ctx, "git", strings.Fields(words)...)
		git.Dir, git.Env = t.scratch, environment
		if output, err := git.CombinedOutput(); err != nil {
			return errors.New(strings.TrimSpace(fmt.Sprintf("%v\n%s", err, output)))
		}
	}
	return nil
}

func uncommented(comments string) string {
	var out strings.Builder
	for line := range strings.Lines(comments) {
		out.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, "#"), " "))
	}
	return strings.TrimSpace(out.String())
}

func prefixed(prefix, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(prefix + line)
	}
	return out.String()
}
