package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// screen is the user's side of a terminal that periscope runs in.
type screen struct {
	t    *testing.T
	keys *os.File

	mu    sync.Mutex
	shown string
}

func inTerminal(t *testing.T, kind string, args ...string) *screen {
	keys, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	require.NoError(t, unix.IoctlSetPointerInt(int(keys.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keys.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	defer terminal.Close()
	command := program(t, t.TempDir(), "periscope", args...)
	command.Env = append(command.Env, "TERM="+kind)
	command.Stdin, command.Stdout, command.Stderr = terminal, terminal, terminal
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	s := &screen{t: t, keys: keys}
	go func() {
		defer keys.Close()
		for buffer := make([]byte, 1<<16); ; {
			n, err := keys.Read(buffer)
			if err != nil {
				return
			}
			s.mu.Lock()
			s.shown += string(buffer[:n])
			s.mu.Unlock()
		}
	}()
	return s
}

// after waits for text to be shown, and then types.
func (s *screen) after(text, typed string) {
	s.t.Helper()
	require.Eventually(s.t, func() (isShown bool) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if _, rest, isShown := strings.Cut(s.shown, text); isShown {
			s.shown = rest
			return true
		}
		return false
	}, 30*time.Second, 5*time.Millisecond, text)
	_, err := s.keys.WriteString(typed)
	require.NoError(s.t, err)
}

func TestREPLRunsAllOfALongLine(t *testing.T) {
	s := inTerminal(t, "xterm", "repl")
	s.after(">>> ", "len('"+strings.Repeat("aé", 3000)+"') + 1\r")
	s.after("6001", "import time; print(6 * 7); time.sleep(0.5)\r")
	s.after("42", "len('"+strings.Repeat("a", 6000)+"') + 2\r")
	s.after("6002", "")

	s = inTerminal(t, "dumb", "repl")
	s.after(">>> ", "x = 1"+strings.Repeat(" ", 5000)+"+ 1\n")
	s.after("the entry is not run", "x\n")
	s.after("NameError", "")
}

func TestTheUserApprovesAtTheTerminal(t *testing.T) {
	s := inTerminal(t, "xterm", "repl", "--tools", mailServer(t))
	s.after(">>> ", "await mail.send(to='a')\r")
	s.after(`Allow mail.send {"to":"a"}? [y/N] `, "y\r")
	s.after("'sent'", "")
	s.after(">>> ", "await mail.send(to='b')\r")
	s.after("[y/N] ", "\r")
	s.after("the user declined", "")
	s.after(">>> ", "await asyncio.wait_for(mail.send(), 0.3)\r")
	s.after("TimeoutError", "")
	s.after(">>> ", "6 * 7\r")
	s.after("42", "")
}
