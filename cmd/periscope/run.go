package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/cmd/periscope/internal/excerpt"
	"github.com/periscope/periscope/sandbox"
)

func runCommand(s *settings) *cobra.Command {
	var code string
	command := &cobra.Command{
		Use:   "run FILE | - | -c CODE",
		Short: "Run one snippet",
		Example: `  periscope run -c 'git()["branch"]'
  periscope run --json --timeout 5s snippet.py
  echo 'print(cat("go.mod"))' | periscope run --allow files -`,
		Args: arguments(0, 1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if command.Flags().Changed("code") == (len(args) == 1) {
				return errors.New("run takes one of FILE, - (standard input) or -c CODE")
			}
			if len(args) == 1 {
				if code, err = readSource(args[0]); err != nil {
					return err
				}
			}
			s.approveAtTerminal()
			return s.withSession(func(_ *bridge.Host, session *bridge.Session) error {
				ctx, cancel := context.WithCancel(command.Context())
				defer cancel()
				go cancelOnInterrupt(cancel)
				c, wait := s.console(), startSpinner("running")
				c.stdout, c.stderr = wait.yieldTo(c.stdout), wait.yieldTo(c.stderr)
				result, err := c.run(ctx, session, code)
				if wait.stop(); err != nil {
					return err
				}
				return statusOf(result)
			})
		},
	}
	command.Flags().StringVarP(&code, "code", "c", "", "run `CODE` instead of a file")
	s.addSessionFlags(command)
	s.addJSONFlag(command)
	return command
}

// cancelOnInterrupt gives the first Ctrl-C to the snippet. A second one ends the process.
func cancelOnInterrupt(cancel func()) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	<-interrupts
	signal.Stop(interrupts)
	cancel()
}

// console runs snippets and shows their results.
type console struct {
	stdout, stderr io.Writer
	isJSON         bool
}

func (s *settings) console() console { return console{os.Stdout, os.Stderr, s.isJSON} }

func (c console) run(ctx context.Context, session *bridge.Session, code string) (sandbox.Result, error) {
	if c.isJSON {
		result, err := session.Run(ctx, code)
		if err != nil {
			return result, err
		}
		return result, printJSON(c.stdout, result, "")
	}
	stdout, stderr := &checkedWriter{out: c.stdout}, &checkedWriter{out: c.stderr}
	result, err := session.Run(ctx, code, sandbox.Stream(stdout, stderr))
	if err != nil {
		return result, err
	}
	if result.Value != nil {
		fmt.Fprintln(stdout, *result.Value)
	}
	if notice := result.EditsNotice(); notice != "" {
		fmt.Fprintln(c.stderr, notice)
	}
	for _, warning := range result.Warnings {
		warn(c.stderr, warning)
	}
	if result.Error != nil {
		fmt.Fprintln(c.stderr, strings.TrimSuffix(result.Error.Traceback, "\n"))
	}
	if stdout.err != nil {
		return result, fileError("write", "standard output", stdout.err)
	}
	return result, stderr.err
}

// checkedWriter remembers its first failed write, for the exit status.
type checkedWriter struct {
	out io.Writer
	err error
}

func (w *checkedWriter) Write(text []byte) (n int, _ error) {
	if w.err == nil {
		n, w.err = w.out.Write(text)
	}
	return n, w.err
}

// command runs a host command. Under --json, standard output is for results alone.
func (c console) command(ctx context.Context, session *bridge.Session, line string) error {
	output, file := c.stdout, os.Stdout
	if c.isJSON {
		output, file = c.stderr, os.Stderr
	}
	if strings.TrimSpace(line) == "/diff" {
		output = diffWriter(output, file)
	}
	return session.Command(ctx, line, output, c.stderr)
}

func warn(stderr io.Writer, warning string) { fmt.Fprintln(stderr, "warning: "+printable(warning)) }

func printJSON[T any](out io.Writer, value T, indent string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	if err == nil {
		_, err = out.Write(excerpt.EscapeJSON(text.Bytes()))
	}
	return err
}
