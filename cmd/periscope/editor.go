package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/periscope/periscope/bridge"
)

// editor reads lines from a terminal, with editing, history and completion. It uses x/term for
// its bracketed paste, without which a pasted tab would complete and a pasted blank line end a block.
type editor struct {
	terminal *term.Terminal
	keys     *keyboard
	history  *history
	complete func(prefix string) []string
}

func newEditor(complete func(prefix string) []string) *editor {
	e := &editor{keys: &keyboard{in: os.Stdin, Writer: os.Stderr}, history: loadHistory(historyPath()), complete: complete}
	e.terminal = term.NewTerminal(e.keys, "")
	e.terminal.History = e.history
	e.terminal.AutoCompleteCallback = e.onKey
	return e
}

// read keeps the terminal raw only while it waits, so that Ctrl-C signals a running snippet.
func (e *editor) read(prompt string) inputLine {
	input := int(os.Stdin.Fd())
	cooked, err := term.MakeRaw(input)
	if err != nil {
		return inputLine{err: fmt.Errorf("can't set up the terminal: %w", err)}
	}
	defer func() { _ = term.Restore(input, cooked) }()
	if width, height, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 0 {
		_ = e.terminal.SetSize(width, height)
	}
	e.terminal.SetBracketedPasteMode(true)
	defer e.terminal.SetBracketedPasteMode(false)
	e.terminal.SetPrompt(prompt)
	text, err := e.terminal.ReadLine()
	isPasted := errors.Is(err, term.ErrPasteIndicator)
	switch {
	case e.keys.isInterrupted:
		e.keys.isInterrupted = false
		return inputLine{err: errAbandoned}
	case err != nil && !isPasted:
		fmt.Fprint(os.Stderr, "\r\n")
		return inputLine{err: err}
	}
	e.history.remember(text)
	return inputLine{text: text, isPasted: isPasted}
}

func (e *editor) hasMore() bool { return len(e.keys.pending) > 0 }

// onKey makes Tab indent at the start of a line, and complete elsewhere. It also lets a line grow to any length.
func (e *editor) onKey(line string, position int, key rune) (string, int, bool) {
	// x/term drops a key that comes when the line has exactly this length, and at no other.
	const fullLine = 4096
	if len(line) >= fullLine && key >= ' ' && utf8.ValidRune(key) && utf8.RuneCountInString(line) == fullLine {
		return line[:position] + string(key) + line[position:], position + utf8.RuneLen(key), true
	}
	if key != '\t' {
		return "", 0, false
	}
	addition, choices := completion(line[:position], e.complete)
	if addition == "" && len(choices) > 1 {
		_, _ = io.WriteString(e.terminal, columns(choices, terminalWidth()))
	}
	return line[:position] + addition + line[position:], position + len(addition), true
}

// completion gives the text that every choice adds to before, and the choices.
func completion(before string, complete func(prefix string) []string) (addition string, choices []string) {
	word := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || isNameRune(r) })):]
	switch {
	case strings.TrimSpace(before) == "":
		return "    ", nil
	case isHostCommand(before):
		word, choices = before, bridge.Commands()
	default:
		choices = complete(word)
	}
	choices = slices.DeleteFunc(choices, func(choice string) bool {
		return !strings.HasPrefix(choice, word) || printable(choice) != choice
	})
	if len(choices) == 0 {
		return "", nil
	}
	common := choices[0]
	for _, choice := range choices {
		for !strings.HasPrefix(choice, common) {
			_, size := utf8.DecodeLastRuneInString(common)
			common = common[:len(common)-size]
		}
	}
	return common[len(word):], choices
}

func columns(words []string, width int) string {
	widest := 0
	for _, word := range words {
		widest = max(widest, utf8.RuneCountInString(word)+2)
	}
	var out strings.Builder
	for row := range slices.Chunk(words, max(1, (width-1)/widest)) {
		for _, word := range row[:len(row)-1] {
			fmt.Fprintf(&out, "%-*s", widest, word)
		}
		out.WriteString(row[len(row)-1] + "\n")
	}
	return out.String()
}

// keyboard hands the terminal one line at a time, so that the editor can tell when more is waiting.
// It also turns Ctrl-C, which x/term takes for the end of input, into an abandoned line.
type keyboard struct {
	io.Writer
	in            io.Reader
	pending       []byte
	isInterrupted bool
}

const (
	controlC  = "\x03"
	endOfLine = "\x05"
)

func (k *keyboard) Read(buffer []byte) (int, error) {
	if len(k.pending) == 0 {
		chunk := make([]byte, 64<<10)
		n, err := k.in.Read(chunk)
		if n == 0 {
			return 0, err
		}
		k.pending = bytes.ReplaceAll(chunk[:n], []byte("\r\n"), []byte("\r"))
	}
	if bytes.HasPrefix(k.pending, []byte(controlC)) {
		k.pending, k.isInterrupted = k.pending[1:], true
		return copy(buffer, endOfLine+"^C\r"), nil
	}
	line := k.pending
	if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end+1]
	}
	line, _, _ = bytes.Cut(line, []byte(controlC))
	n := copy(buffer, line)
	k.pending = k.pending[n:]
	return n, nil
}
