// Package text attaches their methods to str, bytes and bytearray. All three are worked on as Go
// strings, so that most methods are written once.
package text

import (
	"math"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// kind is which of the three types a method belongs to.
type kind uint8

const (
	strKind kind = iota
	bytesKind
	byteArrayKind
)

func init() {
	o.StrClass.Define(defineStr)
	o.BytesClass.Define(defineBytes)
	o.ByteArrayClass.Define(defineByteArray)
}

func (k kind) defineShared(c *o.Class) {
	k.defineSequence(c)
	k.defineSearch(c)
	k.defineSplit(c)
	k.definePadding(c)
	k.defineCase(c)
	k.definePredicates(c)
	k.definePercent(c)
}

// content is what a value of one of the three types holds. A bytearray's is only a view.
func content(v o.Value) string {
	if s, ok := v.(*o.Str); ok {
		return s.String()
	}
	switch v := o.Unwrap(v).(type) {
	case o.Bytes:
		return string(v)
	case *o.ByteArray:
		return o.TextOf(v.Data)
	case *o.Str:
		return v.String()
	case o.Buffer:
		data, _ := v.Memory()
		return o.TextOf(data)
	}
	panic(o.TypeError.Errorf("'%s' object holds no text", o.TypeName(v)))
}

// operand returns the content of a value that mixes with the kind.
func (k kind) operand(v o.Value) (text string, ok bool) {
	switch v := o.Unwrap(v).(type) {
	case *o.Str:
		return v.String(), k == strKind
	case o.Bytes:
		return string(v), k != strKind
	case o.Buffer:
		data, _ := v.Memory()
		if k == bytesKind {
			// A result may share it, and bytes never change.
			return string(data), true
		}
		return o.TextOf(data), k != strKind
	}
	return "", false
}

// argument reads an operand. what starts str's error.
func (k kind) argument(v o.Value, what string) string {
	if k == strKind {
		return o.Text(v, what)
	}
	return o.BytesLike(v)
}

func (k kind) new(text string) o.Value {
	switch k {
	case strKind:
		return o.NewStr(text)
	case bytesKind:
		return o.Bytes(text)
	}
	return &o.ByteArray{Data: []byte(text)}
}

// part is new, for text that was cut from a whole.
func (k kind) part(text string, wholeSize int) o.Value {
	switch k {
	case strKind:
		return o.PartStr(text, wholeSize)
	case bytesKind:
		return o.Bytes(o.Part(text, wholeSize))
	}
	return k.new(text)
}

// result is new, except that an unchanged str is its own result.
func (k kind) result(self o.Value, text string) o.Value {
	whole := content(self)
	if _, isStr := self.(*o.Str); isStr && o.SameBytes(text, whole) {
		return self
	}
	if o.IsWithin(text, whole) {
		return k.part(text, len(whole))
	}
	if k == strKind {
		return o.OwnStr(text)
	}
	return k.new(text)
}

// transform defines a method whose result has the receiver's type.
func (k kind) transform(c *o.Class, signature string, run func(t *o.Thread, text string, a []o.Value) string) *o.Builtin {
	return o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return k.result(self, run(t, content(self), a))
	})
}

// count counts characters or bytes.
func (k kind) count(text string) int {
	if k == strKind {
		return o.CountCharacters(text)
	}
	return len(text)
}

// first returns the first character or byte of text, which is not empty.
func (k kind) first(text string) (r rune, size int) {
	if text[0] < utf8.RuneSelf || k != strKind {
		return rune(text[0]), 1
	}
	return chars.Decode(text)
}

func (k kind) last(text string) (r rune, size int) {
	if c := text[len(text)-1]; c < utf8.RuneSelf || k != strKind {
		return rune(c), 1
	}
	return wtf8.DecodeLast(text)
}

func length(self o.Value) int {
	if s, ok := o.As[*o.Str](self); ok {
		return s.Len()
	}
	return len(content(self))
}

// shortInt reads an argument that CPython holds in a C int.
func shortInt(t *o.Thread, v o.Value) int {
	n := t.ClampedIndex(v)
	if n < math.MinInt32 || n > math.MaxInt32 {
		panic(o.OverflowError.Errorf("Python int too large to convert to C int"))
	}
	return n
}

// sizedIndex reads an index or a count, and raises class if it is huge.
func sizedIndex(t *o.Thread, v o.Value, class *o.Class) int {
	n, ok := t.IndexValue(v).(o.Int)
	if !ok {
		panic(class.Errorf("cannot fit '%s' into an index-sized integer", o.TypeName(v)))
	}
	return int(n)
}

func (k kind) position(t *o.Thread, self, key o.Value) int {
	if !o.HasIndex(key) {
		panic(o.TypeError.Errorf([...]string{
			"string indices must be integers, not '%s'",
			"byte indices must be integers or slices, not %s",
			"bytearray indices must be integers or slices, not %s",
		}[k], o.TypeName(key)))
	}
	index := sizedIndex(t, key, o.IndexError)
	size := length(self)
	if index < 0 {
		index += size
	}
	if index < 0 || index >= size {
		panic(o.IndexError.Errorf("%sindex out of range", [...]string{"string ", "", "bytearray "}[k]))
	}
	return index
}

func (k kind) item(t *o.Thread, self o.Value, a []o.Value) o.Value {
	s, isStr := o.As[*o.Str](self)
	slice, isSlice := a[0].(*o.Slice)
	if !isSlice {
		index := k.position(t, self, a[0])
		if isStr {
			return s.At(index)
		}
		return o.Int(content(self)[index])
	}
	b := slice.Unpack(t)
	b = b.Adjust(length(self))
	text := content(self)
	switch {
	case b.Count == 0:
		return k.new("")
	case b.Step == 1 && isStr:
		return s.Slice(b.Start, b.Stop)
	case b.Step == 1:
		return k.part(text[b.Start:b.Stop], len(text))
	case isStr && !s.IsASCII():
		return stepThrough(t, s, b)
	}
	return k.new(o.TextOf(o.Select(o.BytesOf(text, 0), b)))
}

func (k kind) concat(t *o.Thread, self o.Value, a []o.Value) o.Value {
	right, ok := k.operand(a[0])
	switch {
	case !ok && k == strKind:
		panic(o.TypeError.Errorf(`can only concatenate str (not "%s") to str`, o.TypeName(a[0])))
	case !ok:
		panic(cannotConcat(self, a[0]))
	}
	left := content(self)
	t.Reserve(len(left)+len(right), 1)
	return k.new(left + right)
}

func cannotConcat(left, right o.Value) *o.Exception {
	return o.TypeError.Errorf("can't concat %s to %s", o.TypeName(right), o.TypeName(left))
}

func (k kind) repeat(t *o.Thread, self, times o.Value) string {
	if !o.HasIndex(times) {
		panic(o.TypeError.Errorf("can't multiply sequence by non-int of type '%s'", o.TypeName(times)))
	}
	count := max(sizedIndex(t, times, o.OverflowError), 0)
	text := content(self)
	if text != "" && k != byteArrayKind && count > math.MaxInt/length(self) {
		panic(o.OverflowError.Errorf("repeated %s too long", [...]string{"string is", "bytes are"}[k]))
	}
	t.Reserve(count, len(text))
	return strings.Repeat(text, count)
}

func (k kind) defineSequence(c *o.Class) {
	o.Method(c, "__len__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Int(int64(length(self))) })
	o.Method(c, "__getitem__(key, /)", k.item)
	o.Method(c, "__add__(value, /)", k.concat)
	for _, name := range []string{"__mul__", "__rmul__"} {
		o.Method(c, name+"(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			return k.result(self, k.repeat(t, self, a[0]))
		})
	}
	o.DefineComparisons(c, func(_ *o.Thread, op o.Comparison, self, other o.Value) o.Value {
		right, ok := k.operand(other)
		if !ok || k == bytesKind && !o.IsInstance(other, o.BytesClass) {
			return o.NotImplemented
		}
		return o.Bool(o.Holds(op, content(self), right))
	})
	if k != byteArrayKind {
		o.Method(c, "__hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Int(t.Hash(o.Unwrap(self))) })
		o.Method(c, "__getnewargs__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value { return o.NewTuple(k.new(content(self))) })
	}
}
