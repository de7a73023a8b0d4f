package main

import (
	"os"
	"path/filepath"
	"strings"
)

const historyLines = 1000

// history keeps the REPL's lines, in a file when it can: a read-only home is no reason to refuse a session.
type history struct {
	path  string
	lines []string
}

func historyPath() string {
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		state = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(state, "periscope", "history")
}

func loadHistory(path string) *history {
	h := &history{path: path}
	text, _ := os.ReadFile(path)
	h.lines = strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(h.lines) > 2*historyLines {
		h.lines = h.lines[len(h.lines)-historyLines:]
		_ = os.WriteFile(path, []byte(strings.Join(h.lines, "\n")+"\n"), 0o600)
	}
	return h
}

// remember appends at once, so that a crash loses nothing and sessions side by side keep each other's lines.
func (h *history) remember(line string) {
	if strings.TrimSpace(line) == "" || h.Len() > 0 && h.At(0) == line {
		return
	}
	h.lines = append(h.lines, line)
	if h.path == "" || os.MkdirAll(filepath.Dir(h.path), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		file.Close()
	}
}

// Add ignores what the terminal offers, which includes abandoned lines. The editor calls remember instead.
func (h *history) Add(string) {}

func (h *history) Len() int { return len(h.lines) }

func (h *history) At(age int) string { return h.lines[len(h.lines)-1-age] }
