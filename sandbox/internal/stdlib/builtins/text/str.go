package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func defineStr(c *o.Class) {
	strKind.defineShared(c)
	defineFormat(c)
	o.Constructor(c, "str(object=?, encoding=?, errors=?)", newStr)
	c.SetShortcut(o.OfOne((*o.Thread).StrValue))
	o.Method(c, "__str__()", func(_ *o.Thread, s *o.Str, _ []o.Value) o.Value { return s })
	o.Method(c, "__iter__()", func(_ *o.Thread, s *o.Str, _ []o.Value) o.Value { return s.Iter() })
	o.Method(c, "__repr__()", func(t *o.Thread, s *o.Str, _ []o.Value) o.Value { return o.NewStr(Quote(t, s.String())) })
	o.Method(c, "encode(encoding=?, errors=?)", func(t *o.Thread, s *o.Str, a []o.Value) o.Value {
		encoding, errors := codec.Arguments("encode", a[0], a[1])
		return o.Bytes(codec.Encode(t, s.String(), encoding, errors))
	})
	o.StaticMethod(c, "maketrans(x, y=?, z=?, /)", makeStrTable)
	strKind.transform(c, "translate(table, /)", translateStr)
}

func newStr(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
	if a[0] != nil && a[1] == nil && a[2] == nil {
		return t.StrValue(a[0])
	}
	encoding, errors := codec.Arguments("str", a[1], a[2])
	if a[0] == nil {
		return o.EmptyStr
	}
	data, ok := o.AsBytes(a[0])
	switch {
	case ok:
		return o.NewStr(codec.Decode(t, data, encoding, errors))
	case o.IsInstance(a[0], o.StrClass):
		panic(o.TypeError.Errorf("decoding str is not supported"))
	}
	panic(o.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", o.TypeName(a[0])))
}

// Quote is the repr of a str.
func Quote(t *o.Thread, text string) string { return strKind.quote(t, text) }

func (k kind) quote(t *o.Thread, text string) string {
	quote := byte('\'')
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	out := t.NewBuilder()
	out.Grow(len(text) + 2)
	out.AddByte(quote)
	plain := 0
	for i := 0; i < len(text); {
		if c := text[i]; c >= ' ' && c < 0x7f && c != '\'' && c != '\\' {
			i++
			continue
		}
		t.Tick()
		r, size := k.first(text[i:])
		// A bytearray escapes its single quotes even within double ones.
		isPlain := r == '\'' && quote == '"' && k != byteArrayKind || r >= utf8.RuneSelf && k == strKind && chars.IsPrintable(r)
		if !isPlain {
			out.Add(text[plain:i])
			out.Add(codec.Escape(r))
			plain = i + size
		}
		i += size
	}
	out.Add(text[plain:])
	out.AddByte(quote)
	return out.String()
}

func makeStrTable(t *o.Thread, a []o.Value) o.Value {
	table := o.NewDict()
	if a[1] == nil {
		source, ok := a[0].(*o.Dict)
		if !ok {
			panic(o.TypeError.Errorf("if you give only one argument to maketrans it must be a dict"))
		}
		for key, value := range source.All() {
			if s, isStr := o.As[*o.Str](key); isStr && s.Len() == 1 {
				key = o.Int(firstRune(s.String()))
			} else if isStr {
				panic(o.ValueError.Errorf("string keys in translate table must be of length 1"))
			} else if o.AsInt(key) == nil {
				panic(o.TypeError.Errorf("keys in translate table must be strings or integers"))
			}
			table.Set(t, key, value)
		}
		return table
	}
	to, deleted := o.Text(a[1], "maketrans() argument 2"), ""
	if a[2] != nil {
		deleted = o.Text(a[2], "maketrans() argument 3")
	}
	from, ok := strKind.operand(a[0])
	if !ok {
		panic(o.TypeError.Errorf("first maketrans argument must be a string if there is a second argument"))
	}
	if strKind.count(from) != strKind.count(to) {
		panic(o.ValueError.Errorf("the first two maketrans arguments must have equal length"))
	}
	for _, r := range wtf8.All(from) {
		t.Tick()
		replacement, size := strKind.first(to)
		table.Set(t, o.Int(r), o.Int(replacement))
		to = to[size:]
	}
	for _, r := range wtf8.All(deleted) {
		t.Tick()
		table.Set(t, o.Int(r), o.None)
	}
	return table
}

// quickTable holds, for each ASCII character that has been met, what one byte it becomes, if any.
type quickTable [256]struct {
	to, size byte
	isKnown  bool
	_        byte // An entry of four bytes is found without a multiplication.
}

// apply translates up to the first byte that the table doesn't know, or a full buffer.
func (q *quickTable) apply(out *o.Builder, text string) (done int) {
	var buffer [256]byte
	size := 0
	piece := o.BytesOf(text[:min(len(text), len(buffer))], 0)
	done = len(piece)
	for i, c := range piece {
		entry := q[c]
		if !entry.isKnown {
			done = i
			break
		}
		buffer[byte(size)] = entry.to
		size += int(entry.size)
	}
	out.AddBytes(buffer[:size])
	return done
}

func translateStr(t *o.Thread, text string, a []o.Value) string {
	var quick quickTable
	var known [utf8.RuneSelf]*o.Str
	out := t.NewBuilder()
	out.Grow(len(text))
	for text != "" {
		if t.Tick(); quick[text[0]].isKnown {
			text = text[quick.apply(out, text):]
			continue
		}
		r, size := wtf8.Decode(text)
		if text = text[size:]; r >= utf8.RuneSelf {
			out.Add(translation(t, a[0], r).String())
			continue
		}
		if known[r] == nil {
			known[r] = translation(t, a[0], r)
		}
		to := known[r].String()
		if out.Add(to); len(to) == 1 {
			quick[r].to, quick[r].size = to[0], 1
		}
		quick[r].isKnown = len(to) <= 1
	}
	return out.String()
}

func translation(t *o.Thread, table o.Value, r rune) *o.Str {
	var found o.Value
	if dict, ok := table.(*o.Dict); ok {
		found = dict.Get(t, t.Int(int64(r)))
	} else {
		t.Catch(o.LookupError, func() { found = t.GetItem(table, o.Int(r)) })
	}
	switch s, isStr := o.As[*o.Str](found); {
	case found == nil:
		return o.RuneStr(r)
	case isStr:
		return s
	case o.IsNone(found):
		return o.EmptyStr
	case o.AsInt(found) == nil:
		panic(o.TypeError.Errorf("character mapping must return integer, None or str"))
	}
	code := t.ClampedIndex(found)
	if code < 0 || code > unicode.MaxRune {
		panic(o.ValueError.Errorf("character mapping must be in range(0x110000)"))
	}
	return o.RuneStr(rune(code))
}
