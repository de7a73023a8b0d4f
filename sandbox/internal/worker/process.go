package worker

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope/periscope/sandbox/internal/launch"
)

const (
	// DefaultGrace is how long a worker has to stop by itself. It is generous, since a kill loses
	// the session's variables, and a loaded machine may need a second to collect a full heap.
	DefaultGrace = 2 * time.Second
	// patience, in graces, is how long starting, resetting or completing may take.
	patience = 15
	// maxPreamble bounds what a worker's program may print before the marker.
	maxPreamble = 1 << 20
	// maxReport bounds the frame of a Report.
	maxReport = 16 << 10
)

// Process is the host's end of one worker, which it does not trust.
// Kill and Close may be called at any time; the other methods one at a time.
type Process struct {
	setup Setup
	grace time.Duration
	child *child

	fromWorker *os.File
	frames     *bufio.Reader

	// sending guards toWorker, outgoing and hasWidePipe.
	sending     sync.Mutex
	toWorker    *os.File
	outgoing    []byte
	hasWidePipe bool

	// killedFor is the Cause, once the host has killed the worker.
	killedFor atomic.Uint32

	// ready is closed once report or startError is set.
	ready      chan struct{}
	report     Report
	startError error
}

// child is apart from Process so that its goroutine doesn't keep the pipes of a forgotten session open.
type child struct {
	*os.Process
	name   string
	stderr lastWords
	// reaped is closed once the process is gone, zombie and all, and state is set.
	reaped chan struct{}
	state  *os.ProcessState
}

// Start starts the program at path as a worker, or the running program if path is empty.
// It doesn't wait for the worker to be ready.
func Start(path string, setup Setup, grace time.Duration) (*Process, error) {
	started, err := launchProgram(path)
	if err != nil {
		return nil, err
	}
	c := &child{Process: started.Process, name: cmp.Or(path, os.Args[0]), reaped: make(chan struct{})}
	p := &Process{
		setup: setup, grace: grace, child: c, ready: make(chan struct{}),
		toWorker: started.Stdin, fromWorker: started.Stdout, frames: bufio.NewReader(started.Stdout),
	}
	go c.reap(started.Stderr, grace)
	go func() {
		p.startError = p.greet()
		close(p.ready)
	}()
	return p, nil
}

func launchProgram(name string) (*launch.Child, error) {
	if name == "" {
		return launch.StartOwn()
	}
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, err
	}
	return launch.Start(path, name)
}

// reap waits for the process to end, and then for its last words, unless it has passed their pipe on.
func (c *child) reap(stderr *os.File, grace time.Duration) {
	copied := make(chan struct{})
	go func() {
		_, _ = io.Copy(&c.stderr, stderr) // What could be read is all there is.
		close(copied)
	}()
	c.state, _ = c.Wait() // A loss can be explained without it.
	select {
	case <-copied:
	case <-time.After(grace):
	}
	stderr.Close()
	close(c.reaped)
}

func (p *Process) greet() error {
	setup, err := JSONMessage(KindSetup, p.setup)
	if err != nil {
		return err
	}
	defer newReferee(p, patience*p.grace).stop()
	if err := p.skipToMarker(); err != nil {
		loss := p.lose(err)
		if loss.Cause == Killed {
			return loss
		}
		return fmt.Errorf("%s did not answer as a worker: %w", p.child.name, loss)
	}
	ready, err := p.ask(setup, KindReady, maxReport)
	if err != nil {
		return err
	}
	if json.Unmarshal([]byte(ready.Text), &p.report) != nil {
		return p.lose(protocolError("a report that is not JSON"))
	}
	p.child.stderr.forget()
	return nil
}

func (p *Process) skipToMarker() error {
	var preamble []byte
	for !bytes.HasSuffix(preamble, []byte(Marker)) {
		next, err := p.frames.ReadByte()
		if err != nil {
			return err
		}
		if preamble = append(preamble, next); len(preamble) > maxPreamble {
			return protocolError("no marker in its first " + sizeText(maxPreamble))
		}
	}
	version, err := p.frames.ReadByte()
	if err == nil && version != Version {
		return protocolError(fmt.Sprintf("version %d, where the host has version %d", version, Version))
	}
	return err
}

// Ready waits for the worker to confine itself. It must succeed before any request is made.
func (p *Process) Ready(ctx context.Context) (Report, error) {
	select {
	case <-p.ready:
		return p.report, p.startError
	case <-ctx.Done():
		return Report{}, ctx.Err()
	}
}

// Reset drops the worker's variables. Its error is a *Loss.
func (p *Process) Reset() error {
	_, err := p.askForNames(Message{Kind: KindReset})
	return err
}

// Complete returns the names that extend prefix. Its error is a *Loss.
func (p *Process) Complete(prefix string) ([]string, error) {
	return p.askForNames(Message{Kind: KindComplete, Text: prefix})
}

func (p *Process) askForNames(request Message) ([]string, error) {
	defer newReferee(p, patience*p.grace).stop()
	answer, err := p.ask(request, KindNames, MaxArguments+frameSlack)
	return answer.Names, err
}

func (p *Process) ask(request Message, want Kind, maxSize int) (Message, error) {
	p.sending.Lock()
	err := p.send(request)
	p.sending.Unlock()
	if err != nil {
		return Message{}, p.loseEarlier(err)
	}
	answer, err := ReadFrame(p.frames, maxSize)
	if err == nil && answer.Kind != want {
		err = outOfTurn(answer.Kind)
	}
	if err != nil {
		return Message{}, p.lose(err)
	}
	return answer, nil
}

func outOfTurn(kind Kind) error {
	return protocolError(fmt.Sprintf("a message of kind %d, out of turn", kind))
}

// send needs p.sending to be held.
func (p *Process) send(m Message) error {
	if len(m.FileAnswer.Data) > batchSize {
		return p.sendData(m)
	}
	if p.outgoing = AppendFrame(p.outgoing, m); m.HasNext && len(p.outgoing) < batchSize {
		return nil
	}
	_, err := p.toWorker.Write(p.outgoing)
	p.outgoing = reuse(p.outgoing)
	return err
}

// lose makes sure that the worker is gone after err, and says why it is.
func (p *Process) lose(err error) *Loss {
	cause := Cause(p.killedFor.Load())
	p.Close()
	if fault, ok := errors.AsType[protocolError](err); ok {
		return &Loss{Cause: BrokeProtocol, Detail: "it sent " + string(fault)}
	}
	if cause != 0 {
		return &Loss{Cause: cause}
	}
	return p.child.stderr.explain(p.child.state)
}

// loseEarlier is lose for a request that could not be written.
func (p *Process) loseEarlier(err error) *Loss {
	loss := p.lose(err)
	// A worker that had to be killed for not reading is no better tried again.
	loss.IsEarlier = loss.Cause != Overran && loss.Cause != IgnoredCancel
	return loss
}

// kill leaves the pipes open for a while, so that the worker's last output can be read.
// They would not end by themselves if it had passed them on.
func (p *Process) kill(cause Cause) {
	if p.killedFor.CompareAndSwap(0, uint32(cause)) {
		_ = p.child.Kill() // It fails only if the worker is gone already.
		time.AfterFunc(p.grace, p.closePipes)
	}
}

// IsGone reports whether the worker has ended.
func (p *Process) IsGone() bool {
	select {
	case <-p.child.reaped:
		return true
	default:
		return false
	}
}

// Kill kills the worker, waits until it is gone, and reports whether it was alive.
func (p *Process) Kill() bool {
	if p.IsGone() {
		return false
	}
	p.kill(Killed)
	<-p.child.reaped
	return true
}

// Close kills the worker, and frees all that the host holds of it.
func (p *Process) Close() {
	p.killedFor.CompareAndSwap(0, uint32(Killed))
	_ = p.child.Kill()
	p.closePipes()
	<-p.child.reaped
}

func (p *Process) closePipes() {
	p.toWorker.Close()
	p.fromWorker.Close()
}
