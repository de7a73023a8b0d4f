package textwrap

import (
	"math"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

// layout is one call of TextWrapper.wrap.
type layout struct {
	thread *o.Thread

	width, maxLines                                       int
	isWidthFloat                                          bool
	firstIndent, laterIndent, placeholder                 *o.Str
	isBreakingWords, isBreakingHyphens, isDroppingSpacing bool

	// pending holds the chunks not yet placed, and line those of the line being filled, whose length is used.
	pending, line []*o.Str
	used          int
	lines         *o.List
	// longWordHandler is a subclass's _handle_long_word, or nil.
	longWordHandler o.Value
}

func newLayout(t *o.Thread, wrapper o.Value, chunks []*o.Str) *layout {
	isSet := func(option string) bool { return t.Truth(t.GetAttr(wrapper, option)) }
	l := &layout{
		thread: t, pending: chunks, lines: o.NewList(nil), isBreakingWords: isSet("break_long_words"),
		isBreakingHyphens: isSet("break_on_hyphens"), isDroppingSpacing: isSet("drop_whitespace"),
	}
	l.readLimits(wrapper)
	return l
}

func (l *layout) readLimits(wrapper o.Value) {
	t := l.thread
	width, maxLines := t.GetAttr(wrapper, "width"), t.GetAttr(wrapper, "max_lines")
	if t.Test(o.Le, width, o.Int(0)) {
		panic(o.ValueError.Errorf("invalid width %s (must be > 0)", t.Repr(width)))
	}
	wholePart := func(v o.Value) int { return int(max(min(t.Real(v), math.MaxInt32), 0)) }
	l.width, l.isWidthFloat, l.maxLines = wholePart(width), !o.HasIndex(width), math.MaxInt
	l.firstIndent, l.laterIndent = asStr(t, t.GetAttr(wrapper, "initial_indent")), asStr(t, t.GetAttr(wrapper, "subsequent_indent"))
	if o.IsNone(maxLines) {
		return
	}
	indent := l.firstIndent
	if t.Test(o.Gt, maxLines, o.Int(1)) {
		indent = l.laterIndent
	}
	l.maxLines, l.placeholder = wholePart(maxLines), asStr(t, t.GetAttr(wrapper, "placeholder"))
	if indent.Len()+l.barePlaceholder().Len() > l.width {
		panic(o.ValueError.Errorf("placeholder too large for max width"))
	}
}

func (l *layout) barePlaceholder() *o.Str {
	return o.NewStr(strings.TrimLeftFunc(l.placeholder.String(), chars.IsSpace))
}

func (l *layout) push(chunk *o.Str) { l.line, l.used = append(l.line, chunk), l.used+chunk.Len() }

func (l *layout) pop() {
	last := len(l.line) - 1
	l.line, l.used = l.line[:last], l.used-l.line[last].Len()
}

func (l *layout) endsBlank() bool { return len(l.line) > 0 && isBlank(l.line[len(l.line)-1].String()) }

func (l *layout) isNextDropped() bool { return l.isDroppingSpacing && isBlank(l.pending[0].String()) }

func (l *layout) emit(indent *o.Str) {
	out := l.thread.NewBuilder()
	out.Grow(len(indent.String()) + l.used)
	out.Add(indent.String())
	for _, chunk := range l.line {
		out.Add(chunk.String())
	}
	l.lines.Append(l.thread, out.Str())
}

func (l *layout) addLine() {
	indent := l.firstIndent
	if len(l.lines.Items) > 0 {
		if indent = l.laterIndent; l.isNextDropped() {
			l.pending = l.pending[1:]
		}
	}
	room := l.width - indent.Len()
	l.line, l.used = l.line[:0], 0
	for ; len(l.pending) > 0 && l.used+l.pending[0].Len() <= room; l.pending = l.pending[1:] {
		l.push(l.pending[0])
	}
	if len(l.pending) > 0 && l.pending[0].Len() > room {
		l.placeLongWord(room)
	}
	if l.isDroppingSpacing && l.endsBlank() {
		l.pop()
	}
	isFinished := len(l.pending) == 0 || len(l.pending) == 1 && l.isNextDropped()
	switch {
	case len(l.line) == 0:
	case len(l.lines.Items)+1 < l.maxLines || isFinished && l.used <= room:
		l.emit(indent)
	default:
		l.truncate(indent, room)
	}
}

func (l *layout) placeLongWord(room int) {
	if t := l.thread; l.longWordHandler != nil {
		pending, line := listOf(l.pending), listOf(l.line)
		slices.Reverse(pending.Items)
		t.Call(l.longWordHandler, pending, line, o.Int(l.used), o.Int(room))
		l.pending, l.line, l.used = strsOf(t, pending), nil, 0
		slices.Reverse(l.pending)
		for _, chunk := range strsOf(t, line) {
			l.push(chunk)
		}
		return
	}
	word := l.pending[0]
	if !l.isBreakingWords {
		if len(l.line) == 0 {
			l.push(word)
			l.pending = l.pending[1:]
		}
		return
	}
	end := 1
	if room >= 1 {
		if end = max(room-l.used, 0); l.isWidthFloat {
			panic(o.TypeError.Errorf("slice indices must be integers or None or have an __index__ method"))
		}
	}
	head := word.Slice(0, min(end, word.Len()))
	if l.isBreakingHyphens && word.Len() > end {
		if hyphen := strings.LastIndexByte(head.String(), '-'); strings.Trim(head.String()[:hyphen+1], "-") != "" {
			head = o.NewStr(head.String()[:hyphen+1])
		}
	}
	l.push(head)
	l.pending[0] = word.Slice(head.Len(), word.Len())
}

// truncate ends the text with the placeholder, after as much of the line as leaves room for it.
func (l *layout) truncate(indent *o.Str, room int) {
	l.pending = nil
	for len(l.line) > 0 && (l.endsBlank() || l.used+l.placeholder.Len() > room) {
		l.pop()
	}
	if len(l.line) > 0 {
		l.push(l.placeholder)
		l.emit(indent)
		return
	}
	if last := len(l.lines.Items) - 1; last >= 0 {
		previous := o.NewStr(strings.TrimRightFunc(l.thread.Str(l.lines.Items[last]), chars.IsSpace))
		if previous.Len()+l.placeholder.Len() <= l.width {
			l.lines.Items[last] = l.thread.Concat(previous, l.placeholder)
			return
		}
	}
	l.push(l.barePlaceholder())
	l.emit(indent)
}
