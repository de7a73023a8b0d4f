package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/periscope/periscope/bridge"
)

// approveAtTerminal has the user answer for the tools that need approval, if someone is there to see the question.
func (s *settings) approveAtTerminal() {
	if s.options.ToolsFile == "" || !isTerminal(os.Stderr) {
		return
	}
	turn := make(chan struct{}, 1)
	s.options.Approve = func(ctx context.Context, call bridge.ToolCall) (bool, error) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
			return askAtTerminal(ctx, call)
		case <-ctx.Done():
			return false, ctx.Err()
		}
	}
}

// openKeyboard opens the terminal anew: standard input may be the snippet, and a read of it can't be ended.
func openKeyboard() (*os.File, error) {
	if runtime.GOOS == "windows" {
		return os.Open("CONIN$")
	}
	keys, err := os.Open("/dev/tty")
	if err != nil && isTerminal(os.Stdin) {
		return os.Open("/dev/stdin")
	}
	return keys, err
}

func askAtTerminal(ctx context.Context, call bridge.ToolCall) (bool, error) {
	keys, err := openKeyboard()
	if err != nil {
		return false, errors.New("there is no terminal")
	}
	defer keys.Close()
	isAsking.Store(true)
	defer isAsking.Store(false)
	fmt.Fprintf(os.Stderr, "\nAllow %s? [y/N] ", call)
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(keys).ReadString('\n') // The end of input declines.
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case word := <-answer:
		return word == "y" || word == "yes", nil
	case <-ctx.Done():
		fmt.Fprintln(os.Stderr, "(the call was cancelled)")
		return false, ctx.Err()
	}
}
