package bridge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// replayed gives a call its recorded work. A miss warns, since a snippet may catch its error.
func (h *Host) replayed(call routedCall, live sandbox.Work) (sandbox.Work, error) {
	if call.Warn == nil {
		call.Warn = func(string) {}
	}
	readsDisk := strings.HasPrefix(call.Name, filePrefix) || call.capability == builtins.Files || call.capability == builtins.History
	if readsDisk && h.hasApplied.Load() {
		call.Warn("files are read live, since an apply has changed what the replay file describes")
		return live, nil
	}
	p := h.player
	p.mu.Lock()
	defer p.mu.Unlock()
	args := foldKeywords(call.Call)
	if chosen := p.choose(call, args); chosen >= 0 {
		recorded, err := p.answer(chosen)
		if err == nil && call.check != nil {
			recorded = call.check(recorded)
		}
		return recorded, err
	}
	miss := p.missing(call.Name, args)
	if !h.options.LiveOnMiss {
		call.Warn(miss)
		return nil, &sandbox.Exception{Type: "RuntimeError", Message: miss}
	}
	call.Warn("answered live, since " + miss)
	return live, nil
}

// choose takes the first unused line that fits the call, or else the last that does, or else -1.
func (p *player) choose(call routedCall, args json.RawMessage) int {
	fitting := p.tracks[question{call: call.Name, args: canonical(args), written: call.written}]
	if fitting == nil {
		if key, fits := p.bound(call.Call); fits {
			key.written = call.written
			fitting = p.tracks[key]
		}
	}
	last, next := -1, -1
	for _, t := range []*track{fitting, p.tracks[question{call: call.Name}]} {
		if t == nil {
			continue
		}
		for t.used < len(t.lines) && p.isUsed[t.lines[t.used]] {
			t.used++
		}
		if last = max(last, t.lines[len(t.lines)-1]); t.used < len(t.lines) && (next < 0 || t.lines[t.used] < next) {
			next = t.lines[t.used]
		}
	}
	if next < 0 {
		return last
	}
	p.isUsed[next] = true
	return next
}

func (p *player) bound(call sandbox.Call) (question, bool) {
	arguments, fits := p.table.Bind(call)
	return question{call: call.Name, args: canonicalMembers(arguments), isBound: true}, fits
}

// boundLine takes a trailing dict for keywords if it can be, since a line doesn't say.
func (p *player) boundLine(line recordedCall) (question, bool) {
	var args []json.RawMessage
	if json.Unmarshal(line.Args, &args) != nil {
		return question{}, false
	}
	if last := len(args) - 1; last >= 0 && args[last][0] == '{' {
		positional, _ := plainJSON(args[:last]) // They have just been parsed.
		if key, fits := p.bound(sandbox.Call{Name: line.Call, Args: positional, Keywords: args[last]}); fits {
			return key, true
		}
	}
	return p.bound(sandbox.Call{Name: line.Call, Args: line.Args})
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
		return canonicalMembers(members)
	default:
		return string(raw)
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func canonicalMembers(members map[string]json.RawMessage) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		parts = append(parts, fmt.Sprintf("%q:%s", key, canonical(members[key])))
	}
	return "{" + strings.Join(parts, ",") + "}"
}
