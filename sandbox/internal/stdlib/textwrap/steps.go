package textwrap

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// defineSteps adds the private methods that wrap is made of, since subclasses override them.
func defineSteps(c *o.Class) {
	o.Method(c, "def _munge_whitespace(text)", plainSpacing)
	o.Method(c, "def _split(text)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return split(t, text.Subject(a[0]), t.GetAttr(self, "break_on_hyphens") == o.True)
	})
	o.Method(c, "def _split_chunks(text)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.CallMethod(self, "_split", t.CallMethod(self, "_munge_whitespace", a[0]))
	})
	o.Method(c, "def _fix_sentence_endings(chunks)", func(t *o.Thread, _ o.Value, a []o.Value) o.Value {
		chunks := strsOf(t, a[0])
		widenSentenceEnds(chunks)
		refill(t, a[0], chunks)
		return o.None
	})
	o.Method(c, "def _wrap_chunks(chunks)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		l := newLayout(t, self, strsOf(t, a[0]))
		if !o.ClassOf(self).Keeps("_handle_long_word", c) {
			l.longWordHandler = t.GetAttr(self, "_handle_long_word")
		}
		for len(l.pending) > 0 {
			t.Tick()
			l.addLine()
		}
		return l.lines
	})
	o.Method(c, "def _handle_long_word(reversed_chunks, cur_line, cur_len, width)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		chunks, line, used, width := a[0], a[1], t.Index(a[2]), t.Index(a[3])
		l := newLayout(t, self, []*o.Str{asStr(t, t.CallMethod(chunks, "pop"))})
		l.line, l.used = strsOf(t, line), used
		l.placeLongWord(width)
		refill(t, line, l.line)
		t.CallMethod(chunks, "extend", listOf(l.pending))
		return o.None
	})
}

func wrap(t *o.Thread, self o.Value, a []o.Value) o.Value {
	text.RefuseOverrides(t, self, "wordsep_re", "wordsep_simple_re", "sentence_end_re", "unicode_whitespace_trans")
	chunks := t.CallMethod(self, "_split_chunks", a[0])
	if t.Truth(t.GetAttr(self, "fix_sentence_endings")) {
		t.CallMethod(self, "_fix_sentence_endings", chunks)
	}
	return t.CallMethod(self, "_wrap_chunks", chunks)
}

func plainSpacing(t *o.Thread, self o.Value, a []o.Value) o.Value {
	source := text.Receiver(t, a[0], "expandtabs")
	if t.Truth(t.GetAttr(self, "expand_tabs")) {
		source = text.ExpandTabs(t, source, t.GetAttr(self, "tabsize"))
	}
	if t.Truth(t.GetAttr(self, "replace_whitespace")) {
		source = wtf8.Map(func(r rune) rune {
			if isBreakingSpace(r) {
				return ' '
			}
			return r
		}, source)
	}
	return o.NewStr(source)
}

func strsOf(t *o.Thread, list o.Value) (chunks []*o.Str) {
	for chunk := range t.Each(list) {
		t.Reserve(len(chunks), o.ValueSize)
		chunks = append(chunks, asStr(t, chunk))
	}
	return chunks
}

func listOf(chunks []*o.Str) *o.List {
	items := make([]o.Value, len(chunks))
	for i, chunk := range chunks {
		items[i] = chunk
	}
	return o.NewList(items)
}

func refill(t *o.Thread, list o.Value, chunks []*o.Str) {
	t.CallMethod(list, "clear")
	t.CallMethod(list, "extend", listOf(chunks))
}

func asStr(t *o.Thread, v o.Value) *o.Str {
	s, ok := o.As[*o.Str](v)
	if !ok {
		t.Len(v)
		panic(o.TypeError.Errorf("expected str, got %s", o.TypeName(v)))
	}
	return s
}

func widenSentenceEnds(chunks []*o.Str) {
	for i := 1; i < len(chunks); i++ {
		word := chunks[i-1].String()
		if strings.HasSuffix(word, `"`) || strings.HasSuffix(word, "'") {
			word = word[:len(word)-1]
		}
		if n := len(word); chunks[i].String() == " " && n >= 2 && strings.Contains(".!?", word[n-1:]) && word[n-2]-'a' < 26 {
			chunks[i] = o.NewStr("  ")
		}
	}
}
