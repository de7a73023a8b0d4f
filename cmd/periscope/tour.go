package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/examples"
)

func tourCommand() *cobra.Command {
	var isListing bool
	command := &cobra.Command{
		Use:   "tour [N | FILE]",
		Short: "Take short lessons on what a snippet can and can't do",
		Long: "Take short lessons on the sandbox's boundary: all of them, lesson N, or a teacher's own in FILE.\n" +
			"They really run, in a scratch repository, and need no network.",
		Example: "  periscope tour --list\n  periscope tour 10\n  periscope tour week-3.py",
		Args:    arguments(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			headed, err := chooseLessons(args)
			if err != nil {
				return err
			}
			if isListing {
				for _, l := range headed {
					fmt.Println(l.heading)
				}
				return nil
			}
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			t := &tour{palette: stdoutPalette()}
			if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
				t.keys = bufio.NewReader(os.Stdin)
			}
			if err := t.give(ctx, headed); ctx.Err() == nil && !errors.Is(err, io.EOF) {
				return err
			}
			fmt.Println()
			return nil
		},
	}
	command.Flags().BoolVar(&isListing, "list", false, "check the lessons and print their titles, but run none")
	return command
}

type headedLesson struct {
	*lesson
	heading string
}

func chooseLessons(args []string) ([]headedLesson, error) {
	all, err := builtInLessons()
	if err != nil || len(args) == 0 {
		return all, err
	}
	if number, err := strconv.Atoi(args[0]); err == nil {
		if number < 1 || number > len(all) {
			return nil, fmt.Errorf("there is no lesson %d: they go from 1 to %d (see periscope tour --list)", number, len(all))
		}
		return all[number-1 : number], nil
	}
	source, err := readSource(args[0])
	if err != nil {
		return nil, err
	}
	own, err := parseLesson(args[0], source)
	if err != nil {
		return nil, err
	}
	return []headedLesson{{own, "Lesson: " + printable(own.title)}}, nil
}

// builtInLessons are in the order of the numbers that their names start with.
func builtInLessons() ([]headedLesson, error) {
	paths, err := fs.Glob(examples.Lessons, "lessons/*.py")
	if err != nil {
		return nil, err
	}
	all := make([]headedLesson, len(paths))
	for _, path := range paths {
		var number int
		source, err := examples.Lessons.ReadFile(path)
		if err == nil {
			_, err = fmt.Sscanf(path, "lessons/%d-", &number)
		}
		if err != nil {
			return nil, err
		}
		l, err := parseLesson(path, string(source))
		if err != nil {
			return nil, err
		}
		all[number-1] = headedLesson{l, fmt.Sprintf("Lesson %d/%d: %s", number, len(paths), l.title)}
	}
	return all, nil
}

// tour plays lessons to a learner.
type tour struct {
	palette
	// keys is nil unless someone is there to press Enter.
	keys *bufio.Reader
}

func (t *tour) give(ctx context.Context, lessons []headedLesson) error {
	for i, l := range lessons {
		if i > 0 {
			if err := t.pause(ctx); err != nil {
				return err
			}
		}
		fmt.Println(strings.TrimSuffix(t.paint(bold, l.heading)+"\n"+printableLines(l.introduction), "\n"))
		if err := l.play(ctx, t.palette); err != nil {
			return err
		}
		fmt.Println()
	}
	if len(lessons) > 1 {
		fmt.Println("That is the boundary. Try it on a repository of your own: periscope repl")
	}
	return nil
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
