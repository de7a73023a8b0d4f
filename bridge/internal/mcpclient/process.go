package mcpclient

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// process is a server that speaks on its standard streams. Reading it gives its messages.
type process struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	stdout  *os.File
	lines   *bufio.Scanner
	unread  []byte
	stderr  lastWords
	exited  chan struct{}
}

// inherited lists the host's variables that a server gets: what programs need to run, and nothing that holds a key.
const inherited = "HOME LANG LC_ALL LOGNAME PATH SHELL TERM TMPDIR TZ USER SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS " +
	"APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE"

func startProcess(e entry) (_ *process, err error) {
	p := &process{command: exec.Command(e.Command, e.Args...), exited: make(chan struct{})}
	p.command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return !slices.Contains(strings.Fields(inherited), strings.ToUpper(name))
	})
	for name, value := range e.Env {
		p.command.Env = append(p.command.Env, name+"="+value)
	}
	p.command.Dir, p.command.Stderr, p.command.WaitDelay = e.Cwd, &p.stderr, closePatience/4
	if p.stdin, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	// Not StdoutPipe, which Wait closes while the last answer may still be in it.
	var childEnd *os.File
	if p.stdout, childEnd, err = os.Pipe(); err != nil {
		return nil, err
	}
	defer childEnd.Close()
	p.command.Stdout, p.lines = childEnd, bufio.NewScanner(p.stdout)
	p.lines.Buffer(nil, maxMessage)
	isolate(p.command)
	if err := p.command.Start(); err != nil {
		p.stdout.Close()
		return nil, err
	}
	go func() {
		_ = p.command.Wait() // ProcessState has it.
		killGroup(p.command.Process)
		close(p.exited)
	}()
	return p, nil
}

// Read skips the lines that are no message: many servers log to standard output.
func (p *process) Read(buffer []byte) (int, error) {
	for len(p.unread) == 0 {
		if !p.lines.Scan() {
			if err := p.lines.Err(); err != nil {
				return 0, err
			}
			return 0, io.EOF
		}
		var message struct{ JSONRPC string }
		if line := bytes.TrimSpace(p.lines.Bytes()); json.Unmarshal(line, &message) == nil && message.JSONRPC != "" {
			p.unread = slices.Concat(line, []byte("\n"))
		}
	}
	n := copy(buffer, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

func (p *process) Close() error { return p.stdout.Close() }

func (p *process) hasExitedIn(patience time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(patience):
		return false
	}
}

// stop ends the input, then asks the server to end, and then kills it with all that it started.
func (p *process) stop() {
	defer p.stdout.Close()
	p.stdin.Close()
	if p.hasExitedIn(closePatience) {
		return
	}
	if terminateGroup(p.command.Process); !p.hasExitedIn(closePatience) {
		killGroup(p.command.Process)
		<-p.exited
	}
}

func (p *process) explain(err error) error {
	if p.hasExitedIn(closePatience / 2) {
		err = fmt.Errorf("%w (%v)", err, p.command.ProcessState)
	}
	if words := p.stderr.String(); words != "" {
		err = fmt.Errorf("%w; it said: %s", err, words)
	}
	return err
}

// lastWords keeps the last whole lines of standard error. Half a line could be half a secret, which no redactor finds.
type lastWords struct {
	mu    sync.Mutex
	text  []byte
	isCut bool
}

const maxLastWords = 2 << 10

func (w *lastWords) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.text = append(w.text, text...); len(w.text) > maxLastWords {
		w.text, w.isCut = bytes.Clone(w.text[len(w.text)-maxLastWords:]), true
	}
	return len(text), nil
}

func (w *lastWords) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	text := string(w.text)
	if w.isCut {
		_, text, _ = strings.Cut(text, "\n")
	}
	return strings.TrimSpace(text)
}
