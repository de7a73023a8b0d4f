package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/periscope/periscope/sandbox"
)

const (
	firstPrompt = ">>> "
	laterPrompt = "... "
)

// errAbandoned is Ctrl-C at a prompt.
var errAbandoned = errors.New("the entry was abandoned")

type inputLine struct {
	text     string
	isPasted bool
	err      error
}

type lineSource interface {
	read(prompt string) inputLine
	// hasMore reports whether the next line is on its way already, as in a file or a paste.
	hasMore() bool
}

// entryReader gathers lines into what the REPL runs: a statement, a paste or a host command.
type entryReader struct {
	lines  lineSource
	unread *inputLine
}

func (r *entryReader) next() (string, error) {
	var pending strings.Builder
	for {
		line := r.take(pending.Len() == 0)
		isBlank := strings.TrimSpace(line.text) == ""
		switch {
		case errors.Is(line.err, errAbandoned):
			pending.Reset()
			continue
		case pending.Len() > 0 && (errors.Is(line.err, io.EOF) || endsBefore(pending.String(), line)):
			r.unread = &line
			return pending.String(), nil
		case line.err != nil:
			return "", line.err
		case pending.Len() == 0 && isHostCommand(line.text):
			return line.text, nil
		case pending.Len() == 0 && !hasCode(line.text):
			continue
		}
		isLater := pending.Len() > 0
		pending.WriteString(line.text + "\n")
		// A blank line in a file or a paste need not end a block: the line after it decides.
		if line.isPasted || isLater && (isBlank || isIndented(line.text)) && r.lines.hasMore() {
			continue
		}
		if !isIncomplete(pending.String()) {
			return pending.String(), nil
		}
	}
}

func (r *entryReader) take(isFirst bool) inputLine {
	if line := r.unread; line != nil {
		r.unread = nil
		return *line
	}
	if isFirst {
		return r.lines.read(firstPrompt)
	}
	return r.lines.read(laterPrompt)
}

// needsAnother matches a decorator or a block's header. A body that lacks its indent must fail
// with its header, not run on its own.
var needsAnother = regexp.MustCompile(`^@|^\s*[^#\s].*:\s*(#.*)?\s*$`)

// endsBefore reports whether line starts something new, after a block that no blank line has ended.
func endsBefore(pending string, line inputLine) bool {
	if strings.HasSuffix(pending, "\\\n") {
		return false
	}
	if !isHostCommand(line.text) {
		word := line.text[:len(line.text)-len(strings.TrimLeftFunc(line.text, isNameRune))]
		lastLine := pending[strings.LastIndexByte(strings.TrimSpace(pending), '\n')+1:]
		if line.isPasted || !hasCode(line.text) || isIndented(line.text) || needsAnother.MatchString(lastLine) ||
			slices.Contains([]string{"elif", "else", "except", "finally"}, word) {
			return false
		}
	}
	return !isIncomplete(pending + "\n")
}

func isIncomplete(source string) bool {
	if code, isFenced := strings.CutPrefix(strings.TrimSpace(source), "```"); isFenced {
		return !strings.HasSuffix(code, "\n```")
	}
	return sandbox.IsIncomplete(source)
}

func isIndented(line string) bool {
	return strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")
}
func isHostCommand(line string) bool { return strings.HasPrefix(line, "/") }
func isNameRune(r rune) bool         { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// plainLines reads lines from a pipe, a file, or a terminal that can't edit.
type plainLines struct {
	lines         chan inputLine
	peeked        *inputLine
	isInteractive bool
}

// cookedLineBytes is where the system's own line editing silently stops taking characters.
func cookedLineBytes() int {
	if runtime.GOOS == "darwin" {
		return 1023
	}
	return 4095
}

func newPlainLines(source io.Reader, isInteractive bool) *plainLines {
	p := &plainLines{lines: make(chan inputLine, 256), isInteractive: isInteractive}
	go func() {
		scanner := bufio.NewScanner(decoded(source))
		scanner.Buffer(nil, maxInputBytes)
		for number := 1; scanner.Scan(); number++ {
			if !isText(scanner.Bytes()) {
				p.lines <- inputLine{err: fileError("read", "standard input", notText(number))}
				return
			}
			if isInteractive && len(scanner.Bytes()) >= cookedLineBytes() {
				complain(fmt.Errorf("this terminal keeps only %d bytes of a line, so the entry is not run; use a file", cookedLineBytes()))
				p.lines <- inputLine{err: errAbandoned}
				continue
			}
			p.lines <- inputLine{text: scanner.Text()}
		}
		if err := scanner.Err(); err != nil {
			p.lines <- inputLine{err: fileError("read", "standard input", err)}
		}
		p.lines <- inputLine{err: io.EOF}
	}()
	return p
}

func (p *plainLines) read(prompt string) inputLine {
	if p.isInteractive {
		fmt.Fprint(os.Stderr, prompt)
	}
	if line := p.peeked; line != nil {
		p.peeked = nil
		return *line
	}
	return <-p.lines
}

// hasMore waits a moment only: a program at the other end may be waiting for the block's result.
func (p *plainLines) hasMore() bool {
	if p.peeked == nil {
		select {
		case line := <-p.lines:
			p.peeked = &line
		case <-time.After(200 * time.Millisecond):
		}
	}
	return p.peeked != nil
}
