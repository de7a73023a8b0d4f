package re

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	patternClass = o.NewClass("re.Pattern").Final()
	matchesClass = o.NewIteratorClass("callable_iterator")
)

func init() { patternClass.Define(definePattern) }

// pattern is a re.Pattern. It belongs to one interpreter.
type pattern struct {
	*syntaxTree
	source  o.Value
	isBytes bool
	// program is made for the first search, since modules compile many patterns that they never use.
	program      *program
	machine      *machine
	lastTemplate *template
}

func (*pattern) Type() *o.Type { return patternClass.AsType() }

func newPattern(t *o.Thread, source o.Value, tree *syntaxTree, isBytes bool) *pattern {
	return &pattern{syntaxTree: tree, source: source, isBytes: isBytes, machine: &o.State[state](t).machine}
}

// operation is a method of Pattern that is also a function of the module.
type operation struct {
	name string
	run  func(t *o.Thread, c cursor) o.Value
}

func operations() []operation {
	once := func(m mode) func(*o.Thread, cursor) o.Value {
		return func(t *o.Thread, c cursor) o.Value { return o.OrNone(c.nextMatch(t, m)) }
	}
	return []operation{
		{"search", once(0)}, {"match", once(atStart)}, {"fullmatch", once(atStart | toEnd)}, {"findall", findAll},
		{"finditer", func(t *o.Thread, c cursor) o.Value {
			return o.NewIterator(matchesClass, func() o.Value { return c.nextMatch(t, 0) })
		}},
	}
}

// groupOr returns a group's text, or fallback if it took no part.
func (s *search) groupOr(found spans, group int, fallback o.Value) o.Value {
	if found[2*group] < 0 {
		return fallback
	}
	if live, ok := o.As[*o.ByteArray](s.subject); ok {
		// A match shows what a bytearray holds now.
		return o.Bytes(live.Data[min(found[2*group], len(live.Data)):min(found[2*group+1], len(live.Data))])
	}
	return s.text.like(s.text.content[found[2*group]:found[2*group+1]])
}

func (s *search) groupsOr(found spans, fallback o.Value) *o.Tuple {
	groups := o.MakeTuple(s.pattern.groupCount())
	for i := range groups.Items {
		groups.Items[i] = s.groupOr(found, i+1, fallback)
	}
	return groups
}

func findAll(t *o.Thread, c cursor) o.Value {
	list, empty := o.NewList(nil), c.text.like("")
	for found := c.next(t, 0); found != nil; found = c.next(t, 0) {
		if count := c.pattern.groupCount(); count <= 1 {
			list.Append(t, c.groupOr(found, count, empty))
		} else {
			t.Reserve(len(list.Items), count*o.ValueSize)
			list.Append(t, c.groupsOr(found, empty))
		}
	}
	return list
}

// eachUpTo visits at most limit matches, or all if it is 0, each with the text since the one before.
// It returns the text after the last, and their count.
func (c *cursor) eachUpTo(t *o.Thread, limit int, visit func(before string, found spans)) (rest string, count int) {
	end := 0
	for ; limit == 0 || count < limit; count++ {
		found := c.next(t, 0)
		if found == nil {
			break
		}
		before := c.text.content[end:found[0]]
		end = found[1]
		visit(before, found)
	}
	return c.text.content[end:], count
}

func (p *pattern) split(t *o.Thread, subject, limit o.Value) o.Value {
	most := t.Index(limit)
	c, list := p.cursor(t, subject, nil, nil), o.NewList(nil)
	rest, _ := c.eachUpTo(t, most, func(before string, found spans) {
		list.Append(t, c.text.like(before))
		for group := range p.groupCount() {
			list.Append(t, c.groupOr(found, group+1, o.None))
		}
	})
	list.Append(t, c.text.like(rest))
	return list
}

// substitute is sub, or subn if that is the name.
func (p *pattern) substitute(t *o.Thread, name string, replacement, subject, limit o.Value) o.Value {
	most := t.Index(limit)
	var filled *template
	if _, isText := replacement.(*o.Str); isText || !o.IsCallable(replacement) {
		filled = p.template(t, replacement)
	}
	c, result, pieces := p.cursor(t, subject, nil, nil), t.NewBuilder(), 0
	rest, count := c.eachUpTo(t, most, func(before string, found spans) {
		if result.Add(before); before != "" {
			pieces++
		}
		if filled != nil {
			filled.expand(result, &c.search, found, pieces)
		} else {
			m := newMatch(&c.search, found)
			if piece := t.Call(replacement, m); !o.IsNone(piece) {
				result.Add(c.piece(piece, pieces))
			}
		}
		pieces++
	})
	if count > 0 {
		result.Add(rest)
		rest = result.String()
	}
	if name == "subn" {
		return o.NewTuple(c.text.like(rest), o.Int(count))
	}
	return c.text.like(rest)
}

// piece checks that a replacement suits the text. CPython joins pieces, hence the words of the errors.
func (s *search) piece(v o.Value, index int) string {
	x, ok := textOf(v)
	switch {
	case ok && x.isBytes() == s.text.isBytes():
		return x.content
	case s.text.isBytes():
		panic(o.TypeError.Errorf("sequence item %d: expected a bytes-like object, %s found", index, o.TypeName(v)))
	}
	panic(o.TypeError.Errorf("sequence item %d: expected str instance, %s found", index, o.TypeName(v)))
}

func definePattern(c *o.Class) {
	defineCommon(c)
	const window = "(string, pos=?, endpos=?)"
	for _, op := range operations() {
		o.Method(c, op.name+window, func(t *o.Thread, p *pattern, a []o.Value) o.Value {
			return op.run(t, p.cursor(t, a[0], a[1], a[2]))
		})
	}
	o.Method(c, "scanner"+window, func(t *o.Thread, p *pattern, a []o.Value) o.Value {
		return &stepper{p.cursor(t, a[0], a[1], a[2])}
	})
	o.Method(c, "split(string, maxsplit=0)", func(t *o.Thread, p *pattern, a []o.Value) o.Value { return p.split(t, a[0], a[1]) })
	for _, name := range []string{"sub", "subn"} {
		o.Method(c, name+"(repl, string, count=0)", func(t *o.Thread, p *pattern, a []o.Value) o.Value {
			return p.substitute(t, name, a[0], a[1], a[2])
		})
	}
	o.Getter(c, "pattern", func(_ *o.Thread, p *pattern) o.Value { return p.source })
	o.Method(c, "__reduce__()", func(t *o.Thread, p *pattern, _ []o.Value) o.Value {
		return o.NewTuple(t.GetAttr(t.Env.Import("re"), "_compile"), o.NewTuple(p.source, o.Int(p.flags)))
	})
	o.Getter(c, "flags", func(_ *o.Thread, p *pattern) o.Value { return o.Int(p.flags) })
	o.Getter(c, "groups", func(_ *o.Thread, p *pattern) o.Value { return o.Int(p.groupCount()) })
	o.Getter(c, "groupindex", func(_ *o.Thread, p *pattern) o.Value {
		index := p.byName(func(group int) o.Value { return o.Int(group) })
		if index.Len() == 0 {
			return index
		}
		return &o.MappingProxy{Mapping: index}
	})
	o.Method(c, "__repr__()", func(t *o.Thread, p *pattern, _ []o.Value) o.Value {
		flags := ""
		if shown := p.flags &^ flagUnicode; shown != 0 {
			flags = ", " + strings.Join(flagNames(shown, "re.", flagsByValue()), "|")
		}
		return o.NewStr(fmt.Sprintf("re.compile(%.200s%s)", t.Repr(p.source), flags))
	})
	o.Method(c, "__hash__()", func(t *o.Thread, p *pattern, _ []o.Value) o.Value { return o.Int(t.Hash(p.source) ^ int64(p.flags)) })
	o.Method(c, "__eq__(other, /)", func(t *o.Thread, p *pattern, a []o.Value) o.Value {
		other, ok := a[0].(*pattern)
		if !ok {
			return o.NotImplemented
		}
		return o.Bool(p.flags == other.flags && t.Equal(p.source, other.source))
	})
}

// byName maps the name of each named group to a value.
func (p *pattern) byName(valueOf func(group int) o.Value) *o.Dict {
	dict := o.NewDictSized(len(p.names))
	for group := range p.groups {
		if name, ok := p.names[group]; ok {
			dict.SetString(name, valueOf(group))
		}
	}
	return dict
}

// defineCommon defines what Pattern and Match share.
func defineCommon(c *o.Class) {
	o.Method(c, "__copy__()", o.ReturnSelf)
	o.Method(c, "__deepcopy__(memo, /)", o.ReturnSelf)
	generics.Subscriptable(c)
}
