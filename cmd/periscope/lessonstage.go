package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/periscope/periscope/bridge"
)

// stage is where one lesson plays: a scratch repository, the fakes and a session.
type stage struct {
	palette
	repository  string
	fakes       *fakes
	session     *bridge.Session
	isApproving atomic.Bool
	// shown gathers a cell's output.
	shown bytes.Buffer
}

func (l *lesson) play(ctx context.Context, colours palette) (err error) {
	folder, err := os.MkdirTemp("", "periscope-tour-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	s := &stage{palette: colours, repository: filepath.Join(folder, "shop")}
	if err := s.makeRepository(ctx); err != nil {
		return fmt.Errorf("the tour needs git for its scratch repository: %w", err)
	}
	if s.fakes, err = startFakes(l.fakes, folder); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.fakes.close()) }()
	for _, part := range l.parts {
		if line, err := s.playPart(ctx, part); errors.Is(err, bridge.ErrQuit) {
			break
		} else if err != nil {
			return l.errorAt(line, err)
		}
	}
	return nil
}

// playPart gives the line at fault with its error.
func (s *stage) playPart(ctx context.Context, part lessonPart) (line int, _ error) {
	flags := settings{options: part.options, handlesSignals: true}
	flags.options.Dir, flags.options.Approve = s.repository, s.approve
	s.fakes.offerTo(&flags.options)
	line = part.line
	err := flags.withSession(func(_ *bridge.Host, session *bridge.Session) error {
		s.session = session
		for _, cell := range part.cells {
			line = cell.line
			if err := errors.Join(s.playCell(ctx, cell), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
	return line, err
}

func (s *stage) playCell(ctx context.Context, c cell) error {
	if c.title == "" && strings.TrimSpace(c.code) == "" {
		return nil
	}
	fmt.Println()
	defer s.show()
	out, title := console{stdout: &s.shown, stderr: &s.shown}, printable(c.title)
	switch action, argument := findDeed(c.title); {
	case action != nil:
		fmt.Println("  " + s.paint(yellow, "("+title+".)"))
		if action.act == nil {
			return nil
		}
		return action.act(ctx, s, c, argument)
	case isHostCommand(c.title):
		fmt.Println("  " + s.paint(yellow, title))
		// A refusal may be the very thing that a lesson shows.
		if err := out.command(ctx, s.session, c.title); errors.Is(err, bridge.ErrQuit) {
			return err
		} else if err != nil {
			s.shown.WriteString(err.Error())
		}
		s.show()
	case !hasCode(c.code):
		if title != "" {
			title += ": "
		}
		fmt.Println(s.paint(bold, title) + printableLines(uncommented(c.code)))
	case title != "":
		fmt.Println(s.paint(bold, title))
	}
	if !hasCode(c.code) {
		return nil
	}
	for line := range strings.SplitSeq(strings.Trim(printableLines(c.code), "\n"), "\n") {
		fmt.Println("  " + s.paint(cyan, line))
	}
	_, err := out.run(ctx, s.session, c.code)
	s.show()
	for _, news := range s.fakes.news() {
		fmt.Println("  " + s.paint(magenta, "→ "+printable(news)))
	}
	return err
}

func (s *stage) show() {
	if s.shown.Len() > 0 {
		fmt.Print(prefixed(s.paint(faint, "  │ "), printableLines(strings.TrimSuffix(s.shown.String(), "\n"))+"\n"))
		s.shown.Reset()
	}
}

func (s *stage) approve(_ context.Context, call bridge.ToolCall) (bool, error) {
	isYes, answer := s.isApproving.Load(), "n"
	if isYes {
		answer = "y"
	}
	fmt.Println("  " + s.paint(yellow, "Allow "+call.String()+"? [y/N] "+answer))
	return isYes, nil
}

func (s *stage) write(path, text string) error {
	path = filepath.Join(s.repository, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}

func (s *stage) makeRepository(ctx context.Context) error {
	for name, text := range map[string]string{
		"main.go":  "package main\n\nfunc main() {}\n",
		"cart.go":  "package main\n\ntype Cart struct{}\n",
		"price.py": "PRICE = 1999\n",
	} {
		if err := s.write(name, text); err != nil {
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
		git.Dir, git.Env = s.repository, environment
		if output, err := git.CombinedOutput(); err != nil {
			return errors.New(strings.TrimSpace(fmt.Sprintf("%v\n%s", err, output)))
		}
	}
	return nil
}

func prefixed(prefix, text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(prefix + line)
	}
	return out.String()
}
