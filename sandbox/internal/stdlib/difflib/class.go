package difflib

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var matcherClass = o.NewClass("difflib.SequenceMatcher").WithDict()

func init() { matcherClass.Define(defineMatcher) }

// matcher is a SequenceMatcher. Its methods call each other through Python, so that a subclass can override them.
type matcher struct {
	o.Attributes
	index      *index
	comparison *comparison
}

func (*matcher) Type() *o.Type { return matcherClass.AsType() }

func comparisonOf(t *o.Thread, self o.Value) *comparison {
	m := o.Unwrap(self).(*matcher)
	if m.index == nil {
		panic(o.AttributeError.Errorf("'%s' object has no attribute 'b2j'", o.TypeName(self)))
	}
	if m.comparison == nil {
		m.comparison = m.index.against(t, t.GetAttr(self, "a"))
	}
	return m.comparison
}

// setSequence reports false if the sequence is the one already there.
func setSequence(t *o.Thread, self o.Value, name string, sequence o.Value) bool {
	if current := t.LookupAttr(self, name); current != nil && o.Is(current, sequence) {
		return false
	}
	t.SetAttr(self, name, sequence)
	t.SetAttr(self, "matching_blocks", o.None)
	t.SetAttr(self, "opcodes", o.None)
	o.Unwrap(self).(*matcher).comparison = nil
	return true
}

func defineMatcher(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &matcher{} })
	o.Method(c, "def __init__(isjunk=None, a='', b='', autojunk=True)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		isJunk, first, second, autoJunk := a[0], a[1], a[2], a[3]
		for i, name := range []string{"isjunk", "a", "b", "autojunk"} {
			t.SetAttr(self, name, [...]o.Value{isJunk, o.None, o.None, autoJunk}[i])
		}
		return t.CallMethod(self, "set_seqs", first, second)
	})
	o.Method(c, "def set_seqs(a, b)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.CallMethod(self, "set_seq1", a[0])
		t.CallMethod(self, "set_seq2", a[1])
		return o.None
	})
	o.Method(c, "def set_seq1(a)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		setSequence(t, self, "a", a[0])
		return o.None
	})
	o.Method(c, "def set_seq2(b)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if setSequence(t, self, "b", a[0]) {
			o.Unwrap(self).(*matcher).index = newIndex(t, a[0], t.GetAttr(self, "isjunk"), t.Truth(t.GetAttr(self, "autojunk")))
		}
		return o.None
	})
	o.Method(c, "def find_longest_match(alo=0, ahi=None, blo=0, bhi=None)", findLongestMatch)
	cached(c, "matching_blocks", func(t *o.Thread, self o.Value) o.Value { return listOf(t, blocksOf(t, self), blockValue) })
	cached(c, "opcodes", func(t *o.Thread, self o.Value) o.Value {
		return listOf(t, editsBetween(readAll(t, t.CallMethod(self, "get_matching_blocks"), readBlock)), editValue)
	})
	o.Method(c, "def get_grouped_opcodes(n=3)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		context := a[0]
		return lazily(t, func(out *o.List) {
			for _, group := range hunks(readAll(t, t.CallMethod(self, "get_opcodes"), readEdit), contextSize(t, context)) {
				out.Append(t, listOf(t, group, editValue))
			}
		})
	})
	defineRatios(c)
	defineIndexAttributes(c)
}

// cached defines get_NAME, which keeps its result in the attribute NAME.
func cached(c *o.Class, name string, compute func(t *o.Thread, self o.Value) o.Value) {
	o.Method(c, "def get_"+name+"()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if o.IsNone(t.LookupAttr(self, name)) {
			t.SetAttr(self, name, compute(t, self))
		}
		return t.GetAttr(self, name)
	})
}

// requireSequence raises for a set, a dict or a file, which could be compared here by iterating it.
func requireSequence(t *o.Thread, v o.Value) {
	if t.Len(v) > 0 {
		t.GetItem(v, o.Int(0))
	}
}

// orderedComparison is for the methods that depend on positions.
func orderedComparison(t *o.Thread, self o.Value) *comparison {
	c := comparisonOf(t, self)
	requireSequence(t, t.GetAttr(self, "a"))
	return c
}

func lengthsOf(t *o.Thread, self o.Value) (a, b int) {
	return t.Len(t.GetAttr(self, "a")), t.Len(t.GetAttr(self, "b"))
}

func blocksOf(t *o.Thread, self o.Value) []block {
	aLength, bLength := lengthsOf(t, self)
	if o.ClassOf(self).Keeps("find_longest_match", matcherClass) {
		return orderedComparison(t, self).blocks()
	}
	return matchingBlocks(t, aLength, bLength, func(r region) block {
		return readBlock(t, t.CallMethod(self, "find_longest_match", o.Int(r.aStart), o.Int(r.aEnd), o.Int(r.bStart), o.Int(r.bEnd)))
	})
}

func findLongestMatch(t *o.Thread, self o.Value, a []o.Value) o.Value {
	alo, ahi, blo, bhi := a[0], a[1], a[2], a[3]
	c := orderedComparison(t, self)
	r := region{t.Index(alo), len(c.a), t.Index(blo), len(c.b)}
	if !o.IsNone(ahi) {
		r.aEnd = t.Index(ahi)
	}
	if !o.IsNone(bhi) {
		r.bEnd = min(max(t.Index(bhi), 0), len(c.b))
	}
	if r.aStart < 0 || r.bStart < 0 {
		panic(o.Unsupported("a negative bound in find_longest_match()"))
	} else if r.aEnd > len(c.a) && r.aStart < r.aEnd {
		t.GetItem(t.GetAttr(self, "a"), o.Int(len(c.a)))
		r.aEnd = len(c.a)
	}
	return blockValue(t, c.longest(r))
}

func defineRatios(c *o.Class) {
	o.Method(c, "def ratio()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		a, b := lengthsOf(t, self)
		if o.ClassOf(self) == matcherClass && !t.HasPatched(matcherClass) && o.IsNone(t.LookupAttr(self, "matching_blocks")) {
			return o.Float(orderedComparison(t, self).ratio())
		}
		return o.Float(similarity(matchedCount(readAll(t, t.CallMethod(self, "get_matching_blocks"), readBlock)), a+b))
	})
	o.Method(c, "def quick_ratio()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.Float(comparisonOf(t, self).quickRatio())
	})
	o.Method(c, "def real_quick_ratio()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.Float(lengthRatio(lengthsOf(t, self)))
	})
}

func defineIndexAttributes(c *o.Class) {
	for i, name := range []string{"bjunk", "bpopular"} {
		o.Getter(c, name, func(t *o.Thread, self o.Value) o.Value {
			x, elements := comparisonOf(t, self), o.NewSet()
			for element, symbol := range x.symbols.All() {
				if [...][]bool{x.isJunk, x.isPopular}[i][symbol.(o.Int)] {
					elements.Add(t, element)
				}
			}
			return elements
		})
	}
	o.Getter(c, "b2j", func(t *o.Thread, self o.Value) o.Value {
		x, positions := comparisonOf(t, self), o.NewDict()
		for element, value := range x.symbols.All() {
			if symbol := value.(o.Int); !x.isJunk[symbol] && !x.isPopular[symbol] {
				positions.Set(t, element, listOf(t, x.positions[symbol], func(_ *o.Thread, j int32) o.Value { return o.Int(j) }))
			}
		}
		return positions
	})
}

func listOf[T any](t *o.Thread, items []T, convert func(*o.Thread, T) o.Value) *o.List {
	list := o.NewList(nil)
	for _, item := range items {
		list.Append(t, convert(t, item))
	}
	return list
}

func readAll[T any](t *o.Thread, iterable o.Value, read func(*o.Thread, o.Value) T) (items []T) {
	for item := range t.Each(iterable) {
		t.Reserve(len(items), 64)
		items = append(items, read(t, item))
	}
	return items
}

// matchType holds an interpreter's difflib.Match.
type matchType struct{ class o.Value }

func matchClass(t *o.Thread) o.Value {
	known := o.State[matchType](t)
	if known.class == nil {
		known.class = t.Invoke(t.GetAttr(t.Env.Import("collections"), "namedtuple"), nil,
			[]o.Value{o.NewStr("Match"), o.NewStr("a b size"), o.NewStr("difflib")}, []string{"module"})
	}
	return known.class
}

func blockValue(t *o.Thread, m block) o.Value {
	return t.Call(matchClass(t), o.Int(m.a), o.Int(m.b), o.Int(m.size))
}

func editValue(_ *o.Thread, e edit) o.Value {
	return o.NewTuple(o.NewStr(e.tag), o.Int(e.aStart), o.Int(e.aEnd), o.Int(e.bStart), o.Int(e.bEnd))
}

func readBlock(t *o.Thread, v o.Value) block {
	parts := o.NewTuple(t.Unpack(v, 3)...).Items
	return block{t.Index(parts[0]), t.Index(parts[1]), t.Index(parts[2])}
}

func readEdit(t *o.Thread, v o.Value) edit {
	parts := o.NewTuple(t.Unpack(v, 5)...).Items
	return edit{t.Str(parts[0]), region{t.Index(parts[1]), t.Index(parts[2]), t.Index(parts[3]), t.Index(parts[4])}}
}
