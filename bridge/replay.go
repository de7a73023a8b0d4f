package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/periscope/periscope/bridge/internal/jsonlines"
	"github.com/periscope/periscope/facts/view"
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
}

// player answers calls from a recording.
type player struct {
	mu    sync.Mutex
	lines []recordedCall
	// tracks holds the lines for each question. One without args stands for any.
	tracks map[question]*track
	// order is nil unless the file says in which order searches ended.
	order   *replayOrder
	layouts []recordedCall
	// doubts are warnings about the file, until a snippet's result has taken them.
	doubts []string
}

type question struct{ call, args string }

// track is the lines that answer one question, as indexes, and how many are used up.
type track struct {
	lines []int
	used  int
}

func newPlayer(source io.Reader, names []string) (*player, error) {
	p := &player{tracks: map[question]*track{}}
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
	key := question{line.Call, canonical(line.Args)}
	if p.tracks[key] == nil {
		p.tracks[key] = &track{}
	}
	p.tracks[key].lines = append(p.tracks[key].lines, len(p.lines))
	p.lines = append(p.lines, line)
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

// answer takes the first unused line that fits the call, or else the last that does.
func (p *player) answer(call sandbox.Call) (sandbox.Work, error) {
	args := foldKeywords(call)
	p.mu.Lock()
	defer p.mu.Unlock()
	var next *track
	chosen := -1
	for _, key := range []question{{call.Name, canonical(args)}, {call.Name, ""}} {
		t := p.tracks[key]
		if t == nil {
			continue
		}
		chosen = max(chosen, t.lines[len(t.lines)-1])
		if t.used < len(t.lines) && (next == nil || t.lines[t.used] < next.lines[next.used]) {
			next = t
		}
	}
	if next != nil {
		chosen = next.lines[next.used]
		next.used++
	}
	if chosen < 0 {
		return nil, p.missing(call.Name, args)
	}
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

func (p *player) missing(name string, args json.RawMessage) error {
	message := fmt.Sprintf("the replay file has no line for %s(%s)", name, args[1:len(args)-1])
	if i := slices.IndexFunc(p.lines, func(line recordedCall) bool { return line.Call == name }); i >= 0 {
		message += fmt.Sprintf("; its first for %s has the args %s", name, p.lines[i].Args)
	}
	return &sandbox.Exception{Type: "RuntimeError", Message: message}
}

// foldKeywords gives a call's arguments as one list, with its keywords in a trailing dict.
func foldKeywords(call sandbox.Call) json.RawMessage {
	var args []json.RawMessage
	_ = json.Unmarshal(call.Args, &args) // The binding has checked them.
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = string(arg)
	}
	inside := func(object string) string { return strings.TrimSpace(object[1 : len(object)-1]) }
	if keywords := string(bytes.TrimSpace(call.Keywords)); strings.HasPrefix(keywords, "{") && inside(keywords) != "" {
		if last := len(parts) - 1; last >= 0 && parts[last][0] == '{' {
			if options := inside(parts[last]); options != "" {
				keywords = "{" + options + "," + keywords[1:]
			}
			parts = parts[:last]
		}
		parts = append(parts, keywords)
	}
	return json.RawMessage("[" + strings.Join(parts, ",") + "]")
}

// canonical spells valid JSON in one way, whatever its spacing, escapes and key order.
func canonical(raw json.RawMessage) string {
	if len(raw) == 0 {
		return ""
	}
	var parts []string
	switch raw[0] {
	case '"':
		var text view.Text
		_ = text.UnmarshalJSON(raw)
		return fmt.Sprintf("%q", text)
	case '[':
		var items []json.RawMessage
		_ = json.Unmarshal(raw, &items)
		for _, item := range items {
			parts = append(parts, canonical(item))
		}
	case '{':
		var members map[string]json.RawMessage
		_ = json.Unmarshal(raw, &members)
		for _, key := range slices.Sorted(maps.Keys(members)) {
			parts = append(parts, fmt.Sprintf("%q:%s", key, canonical(members[key])))
		}
	default:
		return string(raw)
	}
	return string(raw[0]) + strings.Join(parts, ",") + string(raw[len(raw)-1])
}
