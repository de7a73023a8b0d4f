package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// spinner is a sign of life on standard error, while something is slow and silent.
type spinner struct {
	mu      sync.Mutex
	timer   *time.Timer
	isShown bool
	// isMidLine is set while output has left the cursor on a line that the spinner would wipe.
	isMidLine bool
}

// isAsking keeps the spinner off a question to the user.
var isAsking atomic.Bool

const (
	spinnerDelay = 400 * time.Millisecond
	spinnerStep  = 100 * time.Millisecond
	clearLine    = "\r\x1b[K"
)

// startSpinner returns nil, which does nothing, unless standard error is a terminal.
func startSpinner(activity string) *spinner {
	if !takesEscapes(os.Stderr) {
		return nil
	}
	s, start := &spinner{}, time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timer = time.AfterFunc(spinnerDelay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.timer == nil {
			return
		}
		if frames, elapsed := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"), time.Since(start); !s.isMidLine && !isAsking.Load() {
			frame := frames[int(elapsed/spinnerStep)%len(frames)]
			fmt.Fprintf(os.Stderr, "%s%c %s %.0fs (Ctrl-C stops it)", clearLine, frame, activity, elapsed.Seconds())
			s.isShown = true
		}
		s.timer.Reset(spinnerStep)
	})
	return s
}

func (s *spinner) hide() {
	if s.isShown {
		fmt.Fprint(os.Stderr, clearLine)
		s.isShown = false
	}
}

// stop leaves the cursor at the start of an empty line.
func (s *spinner) stop() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hide()
	if s.isMidLine {
		fmt.Fprintln(os.Stderr)
	}
	s.timer, s.isMidLine = nil, false
}

// yieldTo returns a writer that takes the spinner off the screen before it writes to out.
func (s *spinner) yieldTo(out io.Writer) io.Writer {
	if s == nil {
		return out
	}
	return spinnerWriter{s, out}
}

type spinnerWriter struct {
	*spinner
	out io.Writer
}

func (w spinnerWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(text) > 0 {
		w.hide()
		w.isMidLine = text[len(text)-1] != '\n'
	}
	if w.timer != nil {
		w.timer.Reset(spinnerDelay)
	}
	return w.out.Write(text)
}
