package pprint

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

// line is a value shown on one line.
type line struct {
	text                    string
	isReadable, isRecursive bool
}

func (l line) tuple() *o.Tuple {
	return o.NewTuple(o.NewStr(l.text), o.Bool(l.isReadable), o.Bool(l.isRecursive))
}

func recursion(t *o.Thread, v o.Value) string {
	return fmt.Sprintf("<Recursion on %s with id=%d>", o.ClassOf(v).Name, t.ID(v))
}

// looksLike reports whether v is of a class, and has kept its repr.
func looksLike(v o.Value, class *o.Class) bool {
	return o.ClassOf(v) == class || o.IsInstance(v, class) && o.ClassOf(v).Inherits("__repr__", class)
}

// format is safeRepr, or a subclass's own version of it.
func (p *printer) format(v o.Value, level int) line {
	if !p.hasOwnFormat {
		return p.safeRepr(v, level)
	}
	t, depth := p.t, o.None
	if p.depth != 0 {
		depth = o.Int(p.depth)
	}
	parts := t.Collect(t.CallMethod(p.self, "format", v, p.open.Copy(), depth, o.Int(level)))
	parts = t.Unpack(o.TupleOf(parts), 3)
	return line{o.Text(parts[0], "the text from format()"), t.Truth(parts[1]), t.Truth(parts[2])}
}

func (p *printer) safeRepr(v o.Value, level int) line {
	t := p.t
	switch t.Tick(); {
	case looksLike(v, o.DictClass):
		return p.containerLine(v, "{", "}", level)
	case looksLike(v, o.ListClass):
		return p.containerLine(v, "[", "]", level)
	case looksLike(v, o.TupleClass) && t.Len(v) == 1:
		return p.containerLine(v, "(", ",)", level)
	case looksLike(v, o.TupleClass):
		return p.containerLine(v, "(", ")", level)
	case p.groupsDigits && looksLike(v, o.IntClass):
		return line{text: t.Format(v, o.NewStr("_d")), isReadable: true}
	}
	text := t.Repr(v)
	return line{text: text, isReadable: text != "" && !strings.HasPrefix(text, "<")}
}

func (p *printer) containerLine(v o.Value, opening, closing string, level int) line {
	switch {
	case !p.t.Truth(v):
		return line{text: opening + closing, isReadable: true}
	case p.depth != 0 && level >= p.depth:
		return line{text: opening + "..." + closing, isRecursive: p.isOpen(v)}
	case p.isOpen(v):
		return line{text: recursion(p.t, v), isRecursive: true}
	}
	whole, text, separator := line{isReadable: true}, p.t.NewBuilder(), opening
	add := func(item o.Value, nextSeparator string) {
		part := p.format(item, level+1)
		text.Add(separator)
		text.Add(part.text)
		whole.isReadable, whole.isRecursive = whole.isReadable && part.isReadable, whole.isRecursive || part.isRecursive
		separator = nextSeparator
	}
	p.inside(v, func() {
		if opening == "{" {
			for _, item := range p.dictItems(v) {
				key, value := p.split(item)
				add(key, ": ")
				add(value, ", ")
			}
			return
		}
		for item := range p.t.Each(v) {
			add(item, ", ")
		}
	})
	text.Add(closing)
	whole.text = text.String()
	return whole
}

func (p *printer) split(pair o.Value) (key, value o.Value) {
	parts := p.t.Unpack(pair, 2)
	return parts[0], parts[1]
}

func (p *printer) dictItems(dict o.Value) []o.Value {
	items := p.t.Collect(p.t.CallMethod(dict, "items"))
	if !p.sortsDicts {
		return items
	}
	keys := make([]o.Value, len(items))
	for i, item := range items {
		keys[i], _ = p.split(item)
	}
	return sortSafely(p.t, items, keys)
}

var safeKeyClass = o.NewClass("pprint._safe_key").Final()

// safeKey orders anything: what < refuses goes by its class's name, then by identity.
type safeKey struct{ value o.Value }

func (*safeKey) Type() *o.Type { return safeKeyClass.AsType() }

func (k *safeKey) fallback(t *o.Thread) o.Value {
	return o.NewTuple(t.StrValue(o.ClassOf(k.value)), t.ID(k.value))
}

func init() {
	safeKeyClass.Define(func(c *o.Class) {
		o.Method(c, "__lt__(other, /)", func(t *o.Thread, k *safeKey, a []o.Value) (isLess o.Value) {
			other := a[0].(*safeKey)
			if t.Catch(o.TypeError, func() { isLess = t.Compare(o.Lt, k.value, other.value) }) != nil {
				return t.Compare(o.Lt, k.fallback(t), other.fallback(t))
			}
			return isLess
		})
	})
}

func sortSafely(t *o.Thread, items, keys []o.Value) (sorted []o.Value) {
	if t.Catch(o.TypeError, func() { sorted = containers.Leading(t, items, keys, len(items), false) }) == nil {
		return sorted
	}
	safeKeys := make([]o.Value, len(keys))
	for i, key := range keys {
		safeKeys[i] = &safeKey{key}
	}
	return containers.Leading(t, items, safeKeys, len(items), false)
}
