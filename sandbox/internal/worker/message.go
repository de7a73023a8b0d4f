// Package worker is the process boundary: framing, confinement and the hard limits.
//
// Serve is the worker's end, and Process the host's. After the marker each sends the other
// frames: a 4-byte little-endian length, then a Message.
package worker

import (
	"encoding/json"
	"time"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

const (
	// Marker ends whatever the worker's program printed while starting. Version follows it, as one byte.
	Marker = "\x00periscope worker\x00"
	// Version changes whenever a Message does.
	Version = 3

	// MaxArguments bounds the JSON of one call.
	MaxArguments = 16 << 20
	// MaxResult bounds the JSON of one reply.
	MaxResult = 64 << 20
	// MaxWarning bounds the text of one warning.
	MaxWarning = 4 << 10
	// maxList bounds a list of warnings or completions.
	maxList = 2000
	// frameSlack is room for a frame's small fields.
	frameSlack = 1 << 20
)

// Kind says what a Message is, and which of its fields count.
type Kind uint8

// From the host.
const (
	KindSetup    Kind = iota + 1 // Text: a Setup, as JSON. Answered by KindReady
	KindRun                      // Text: the source; Layout; Inputs; Taping. Answered by KindDone
	KindReset                    // Answered by an empty KindNames
	KindComplete                 // Text: the prefix. Answered by KindNames
	KindReply                    // Reply
	KindCancel
	KindFileAnswer // FileAnswer
)

// From the worker.
const (
	KindReady  Kind = iota + 64 // Text: a Report, as JSON
	KindStdout                  // Text
	KindStderr                  // Text
	KindCall                    // Call
	KindCancelCalls
	KindWaited     // Waited
	KindDone       // Outcome
	KindNames      // Names
	KindFileCall   // FileCall, HasNext. Answered by KindFileAnswer
	KindCancelCall // Call.ID
)

// Message is the content of one frame. Only a call's JSON can nest.
type Message struct {
	Kind   Kind
	Text   string
	Inputs json.RawMessage
	Taping *engine.Taping
	Call   engine.Call
	Reply  engine.Reply
	// Waited is the snippet's time so far that the time limit doesn't count.
	Waited  time.Duration
	Outcome Outcome
	Names   []string
	// Layout is nil if there is no file system.
	Layout     *vfs.Layout
	FileCall   vfs.Request
	FileAnswer vfs.Answer
	// HasNext says that another file call follows at once, so the answer to this one may wait for that.
	HasNext bool
}

// Setup is all that a worker is told about its session.
type Setup struct {
	Engine    engine.Config
	MaxOutput int
}

// Report is what a worker found when it confined itself.
type Report struct {
	Layers []Layer
	// Warnings name the layers that this system should have, and doesn't.
	Warnings []string
}

// Layer is one layer of containment.
type Layer struct {
	Name     string `json:"name"`
	IsActive bool   `json:"is_active"`
	Detail   string `json:"detail"`
}

// walk visits the fields of m's kind in their order on the wire, to read or write them.
func (m *Message) walk(c *codec) {
	switch m.Kind {
	case KindRun:
		c.text(&m.Text)
		c.json(&m.Inputs)
		if optional(c, &m.Layout) {
			c.layout(m.Layout)
		}
		if optional(c, &m.Taping) && optional(c, &m.Taping.Repeat) {
			c.tape(m.Taping.Repeat)
		}
	case KindFileCall:
		c.fileRequest(&m.FileCall)
		c.flag(&m.HasNext)
	case KindFileAnswer:
		c.fileAnswer(&m.FileAnswer)
	case KindCancelCall:
		number(c, &m.Call.ID)
	case KindSetup, KindComplete, KindReady, KindStdout, KindStderr:
		c.text(&m.Text)
	case KindReset, KindCancel, KindCancelCalls:
	case KindCall:
		number(c, &m.Call.ID)
		c.text(&m.Call.Name)
		c.json(&m.Call.Args)
		c.json(&m.Call.Keywords)
	case KindReply:
		number(c, &m.Reply.ID)
		c.flag(&m.Reply.IsAccepted)
		c.json(&m.Reply.Result)
		if optional(c, &m.Reply.Error) {
			c.text(&m.Reply.Error.Type)
			c.text(&m.Reply.Error.Message)
		}
	case KindWaited:
		number(c, &m.Waited)
	case KindDone:
		m.Outcome.walk(c)
	case KindNames:
		c.list(&m.Names)
	default:
		c.fail("its kind is unknown")
	}
}

func (o *Outcome) walk(c *codec) {
	c.text((*string)(&o.Status))
	c.flag(&o.IsTruncated)
	c.list(&o.Warnings)
	if optional(c, &o.Value) {
		c.text(o.Value)
	}
	c.json(&o.Data)
	if optional(c, &o.Tape) {
		c.tape(o.Tape)
	}
	if optional(c, &o.Error) {
		c.text(&o.Error.Type)
		c.text(&o.Error.Message)
		number(c, &o.Error.Line)
		c.text(&o.Error.Traceback)
	}
}

// JSONMessage returns a KindSetup or KindReady. Each is sent once, so its speed is no matter.
func JSONMessage[T Setup | Report](kind Kind, content T) (Message, error) {
	text, err := json.Marshal(content)
	return Message{Kind: kind, Text: string(text)}, err
}
