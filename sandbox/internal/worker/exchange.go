package worker

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Handler is the host's side of one snippet. Its methods are called one at a time.
type Handler interface {
	// Inputs is a JSON object of the variables to set first, or nil.
	Inputs() json.RawMessage
	// Taping is nil unless the snippet's tape is wanted.
	Taping() *engine.Taping
	// Start begins a call, whose answers go to reply. Its error describes a call that no interpreter makes.
	Start(call engine.Call, reply func(engine.Reply)) error
	// CancelCalls makes every unfinished call send its final reply promptly.
	CancelCalls()
	CancelCall(id int)
	Write(text string, isStderr bool)
	// FileLayout is nil if there is no file system.
	FileLayout() *vfs.Layout
	// CallFile answers a file call. Its error describes one that no interpreter makes.
	CallFile(request vfs.Request) (vfs.Answer, error)
}

// exchange is one snippet's traffic with a worker. The caller's goroutine does the reading.
type exchange struct {
	process *Process
	handler Handler
	referee *referee
	// mayWait is set by the first call whose time doesn't count. Until then no wait is believed.
	mayWait bool
	// isOver keeps late replies and cancels from the next snippet. process.sending guards it.
	isOver bool
}

// Run runs one snippet. Its error is a *Loss.
func (p *Process) Run(ctx context.Context, source string, handler Handler) (Outcome, error) {
	layout, taping, allowed := handler.FileLayout(), handler.Taping(), p.setup.Engine.Limits.Time
	if taping != nil && taping.Repeat != nil {
		allowed *= engine.RepeatPatience
	}
	x := &exchange{process: p, handler: handler, referee: newReferee(p, allowed)}
	defer x.end()

	// The lock keeps a cancel from overtaking the source.
	p.sending.Lock()
	defer context.AfterFunc(ctx, x.cancel)()
	err := p.send(Message{Kind: KindRun, Text: source, Layout: layout, Inputs: handler.Inputs(), Taping: taping})
	p.sending.Unlock()
	if err != nil {
		return Outcome{}, p.loseEarlier(err)
	}

	outcome, err := x.read()
	if err != nil {
		return Outcome{}, p.lose(err)
	}
	return outcome, nil
}

func (x *exchange) read() (Outcome, error) {
	setup := &x.process.setup
	// A call's arguments, or else the tape, warnings, value, data, message and traceback.
	maxFrame := MaxArguments + 4*setup.MaxOutput + frameSlack
	for {
		m, err := ReadFrame(x.process.frames, maxFrame)
		if err != nil {
			return Outcome{}, err
		}
		switch m.Kind {
		case KindDone:
			return m.Outcome, m.Outcome.check(setup.MaxOutput)
		case KindStdout, KindStderr:
			x.referee.pause() // The text may be streamed to a slow reader.
			x.handler.Write(m.Text, m.Kind == KindStderr)
			x.referee.resume()
		case KindCall:
			x.mayWait = x.mayWait || slices.ContainsFunc(setup.Engine.Functions, func(f engine.Function) bool {
				return f.Name == m.Call.Name && f.Kind != engine.Timed || f.Kind == engine.Group && strings.HasPrefix(m.Call.Name, f.Name+".")
			})
			if err := x.handler.Start(m.Call, x.reply); err != nil {
				return Outcome{}, protocolError(err.Error())
			}
		case KindFileCall:
			m.FileCall.TimeLeft = min(m.FileCall.TimeLeft, setup.Engine.Limits.Time)
			answer, err := x.handler.CallFile(m.FileCall)
			if err != nil {
				return Outcome{}, protocolError(err.Error())
			}
			x.send(Message{Kind: KindFileAnswer, FileAnswer: answer, HasNext: m.HasNext})
		case KindCancelCalls:
			x.handler.CancelCalls()
		case KindCancelCall:
			x.handler.CancelCall(m.Call.ID)
		case KindWaited:
			if x.mayWait {
				x.referee.setWaited(min(max(m.Waited, 0), setup.Engine.Limits.Wait))
			}
		default:
			return Outcome{}, outOfTurn(m.Kind)
		}
	}
}

func (x *exchange) reply(reply engine.Reply) { x.send(Message{Kind: KindReply, Reply: reply}) }

func (x *exchange) cancel() {
	x.referee.cancel()
	x.send(Message{Kind: KindCancel})
}

func (x *exchange) send(m Message) {
	x.process.sending.Lock()
	defer x.process.sending.Unlock()
	if !x.isOver {
		_ = x.process.send(m) // The reader finds out that the worker is gone.
	}
}

// end stops the referee last, since a reply may be stuck on a worker that no longer reads.
func (x *exchange) end() {
	x.process.sending.Lock()
	x.isOver = true
	x.process.sending.Unlock()
	x.referee.stop()
}
