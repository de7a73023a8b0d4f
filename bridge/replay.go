package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/periscope/periscope/bridge/internal/jsonlines"
	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/sandbox"
)

// recordedCall is one line of a recording. docs/replay.md fixes its format.
type recordedCall struct {
	Call   string             `json:"call"`
	Args   json.RawMessage    `json:"args,omitempty"`
	Result json.RawMessage    `json:"result,omitempty"`
	Error  *sandbox.Exception `json:"error,omitempty"`
	// Finished is the place of a search or tool call, from 1, in the order that those ended.
	Finished int `json:"finished,omitempty"`
	// CancelledMS is how long a tool call had run when it was cancelled.
	CancelledMS int64 `json:"cancelled_ms,omitempty"`
	// Written sums up the session's own writes that a file builtin's answer shows.
	Written string `json:"written,omitempty"`
}

// player answers calls from a recording.
type player struct {
	mu     sync.Mutex
	table  *builtins.Table
	lines  []recordedCall
	isUsed []bool
	// tracks holds the lines for each question. One without args stands for any.
	tracks map[question]*track
	// order is nil unless the file says in which order searches ended.
	order   *replayOrder
	layouts []recordedCall
	// doubts are warnings about the file, until a snippet's result has taken them.
	doubts []string
}

type question struct {
	call, args, written string
	// isBound marks args that are by name, as the builtin takes them.
	isBound bool
}

// track is the lines that answer one question, as indexes, and how many are used up.
type track struct {
	lines []int
	used  int
}

func newPlayer(source io.Reader, names []string, table *builtins.Table) (*player, error) {
	p := &player{table: table, tracks: map[question]*track{}}
	torn, err := jsonlines.Read(source, func(number int, raw []byte) error {
		if err := p.add(raw); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		// Only a doubt, since the line may be for a function of the program that recorded it.
		if name := p.lines[len(p.lines)-1].Call; !isNamed(names, name) {
			names = append(names, name)
			p.doubts = append(p.doubts, fmt.Sprintf("line %d of the replay file is for %q, which is no builtin", number, name))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if torn > 0 {
		p.doubts = append(p.doubts, fmt.Sprintf("line %d of the replay file, its last, was cut short and is left out", torn))
	}
	p.order = newReplayOrder(p.lines)
	return p, nil
}

func (p *player) takeDoubts() (doubts []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	doubts, p.doubts = p.doubts, nil
	return doubts
}

func (p *player) add(raw []byte) error {
	line, err := parseRecordedCall(raw)
	if err != nil {
		return err
	}
	keys := []question{{call: line.Call, args: canonical(line.Args)}}
	if key, fits := p.boundLine(line); fits {
		keys = append(keys, key)
	}
	for _, key := range keys {
		if line.Args != nil {
			key.written = line.Written
		}
		if p.tracks[key] == nil {
			p.tracks[key] = &track{}
		}
		p.tracks[key].lines = append(p.tracks[key].lines, len(p.lines))
	}
	p.lines, p.isUsed = append(p.lines, line), append(p.isUsed, false)
	if line.Call == layoutCall {
		p.layouts = append(p.layouts, line)
	}
	return nil
}

func parseRecordedCall(raw []byte) (recordedCall, error) {
	var line recordedCall
	if !utf8.Valid(raw) || bytes.IndexByte(raw, 0) >= 0 {
		return line, errors.New("not UTF-8 text; save the file as UTF-8")
	}
	var mismatch *json.UnmarshalTypeError
	err := json.Unmarshal(raw, &line)
	if string(line.Args) == "null" {
		line.Args = nil
	}
	if string(line.Result) == "null" && line.Error != nil {
		line.Result = nil
	}
	switch {
	case errors.As(err, &mismatch) && mismatch.Field != "":
		return line, fmt.Errorf("%q can't be a JSON %s", mismatch.Field, mismatch.Value)
	case errors.As(err, &mismatch):
		return line, errors.New("each line must be one JSON object")
	case err != nil:
		return line, fmt.Errorf("each line must be one JSON object: %w", err)
	case line.Call == "" && bytes.Contains(raw, []byte(`"periscope_journal"`)):
		return line, errors.New("it starts a journal, which is for --resume, rerun and report; --record writes what --replay takes")
	case line.Call == "":
		return line, errors.New(`"call" is missing`)
	case line.Args != nil && line.Args[0] != '[':
		return line, errors.New(`"args" must be a list`)
	case (line.Result == nil) == (line.Error == nil):
		return line, errors.New(`it needs either "result" or "error"`)
	case line.Error != nil && line.Error.Type == "":
		return line, errors.New(`"error" needs a "type"`)
	}
	return line, nil
}

func (p *player) answer(chosen int) (sandbox.Work, error) {
	line := p.lines[chosen]
	if line.Error != nil && line.CancelledMS > 0 {
		return awaitCancelling(line), nil
	}
	if line.Error != nil && line.Finished <= 0 {
		return nil, line.Error
	}
	awaitTurn := p.order.enter(chosen)
	return func(ctx context.Context) (json.RawMessage, error) {
		if awaitTurn(ctx); line.Error != nil {
			return nil, line.Error
		}
		return line.Result, nil
	}, nil
}

func (p *player) missing(name string, args json.RawMessage) string {
	message := "the replay file has no line for " + spell(name, args)
	if slices.ContainsFunc(p.lines, func(line recordedCall) bool { return line.Call == name && bytes.Equal(line.Args, args) }) {
		return message + " after the writes that this session has made there"
	}
	if i := slices.IndexFunc(p.lines, func(line recordedCall) bool { return line.Call == name }); i >= 0 {
		message += fmt.Sprintf("; its first for %s has the args %s", name, p.lines[i].Args)
	}
	return message
}

func spell(name string, args json.RawMessage) string {
	return fmt.Sprintf("%s(%s)", name, args[1:len(args)-1])
}
