package gitcmd

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// A process is a running git. Whoever starts one must finish it.
type process struct {
	repository *Repository
	ctx        context.Context
	cancel     context.CancelFunc
	command    *exec.Cmd
	input      io.WriteCloser
	output     *bufio.Reader
	stderr     messageTail
}

func (r *Repository) start(ctx context.Context, c call) (*process, error) {
	p := &process{repository: r}
	p.ctx, p.cancel = context.WithTimeout(ctx, timeout)
	p.command = exec.CommandContext(p.ctx, "git", append([]string{
		"--no-optional-locks", "--no-pager",
		"-c", "core.fsmonitor=", // Before git 2.36, "false" names a program.
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "protocol.allow=never",
	}, c.args...)...)
	p.command.Dir, p.command.Env, p.command.Stderr = c.dir, append(r.environment(), c.variables...), &p.stderr
	// A child of a killed git can hold the pipes open.
	p.command.WaitDelay = 200 * time.Millisecond
	stdout, err := p.command.StdoutPipe()
	if err == nil {
		p.input, err = p.command.StdinPipe()
	}
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		defer p.cancel()
		return nil, r.failure(p.ctx, err, "")
	}
	context.AfterFunc(p.ctx, func() { _ = stdout.Close() })
	p.output = bufio.NewReaderSize(stdout, 64<<10)
	return p, nil
}

// send doesn't wait, since git may need its answers read before it takes more. A failure shows in the output.
func (p *process) send(text string, isLast bool) {
	go func() {
		if text != "" {
			_, _ = io.WriteString(p.input, text)
		}
		if isLast {
			_ = p.input.Close()
		}
	}()
}

// finish waits for git to end, or after a reader's error stops it.
func (p *process) finish(readErr error) error {
	defer p.cancel()
	if readErr == nil {
		_, readErr = p.output.WriteTo(io.Discard)
	}
	// Output that ends too soon is best explained by git's own failure.
	if readErr != nil && !errors.Is(readErr, io.ErrUnexpectedEOF) && p.ctx.Err() == nil {
		p.cancel()
		_ = p.command.Wait()
		if errors.Is(readErr, ErrEnough) {
			return nil
		}
		return readErr
	}
	err := p.command.Wait()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	if err = cmp.Or(err, readErr); err != nil {
		return p.repository.failure(p.ctx, err, string(p.stderr))
	}
	return nil
}

// A dialogue is a git that answers one question after another. It starts again after a failure.
type dialogue struct {
	repository *Repository
	call       call
	running    *process
}

// Start spares the first question the wait for git to start. A failure shows at that question.
func (d *dialogue) Start(ctx context.Context) {
	if d.running == nil {
		d.running, _ = d.repository.start(ctx, d.call)
	}
}

func (d *dialogue) ask(ctx context.Context, question string, read func(*bufio.Reader) error) (err error) {
	if d.running != nil && d.running.ctx.Err() != nil {
		d.Close()
	}
	if d.running == nil {
		if d.running, err = d.repository.start(ctx, d.call); err != nil {
			return err
		}
	}
	d.running.send(question, false)
	if err = read(d.running.output); err != nil {
		err, d.running = d.running.finish(err), nil
	}
	return err
}

// Close ends git, and doesn't wait for it.
func (d *dialogue) Close() {
	if ended := d.running; ended != nil {
		d.running = nil
		go func() { _ = ended.finish(ErrEnough) }()
	}
}
