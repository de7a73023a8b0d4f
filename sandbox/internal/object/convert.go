package object

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Collection is a native value that gives its length, and so its truth, without a lookup of __len__.
type Collection interface {
	Value
	ItemCount() int
}

// ItemCount is Len.
func (s *Set) ItemCount() int { return s.length }

// Truth is bool(v).
func (t *Thread) Truth(v Value) bool {
	switch v := v.(type) {
	case Bool:
		return bool(v)
	case noneType:
		return false
	case Int:
		return v != 0
	case *Str:
		return v.text != ""
	case *List:
		return len(v.Items) > 0
	case *Tuple:
		return len(v.Items) > 0
	case *Dict:
		return v.Len() > 0
	case Float:
		return v != 0
	case Collection:
		return v.ItemCount() > 0
	}
	if result := t.CallSpecial(v, "__bool__"); result != nil {
		truth, ok := result.(Bool)
		if !ok {
			panic(TypeError.Errorf("__bool__ should return bool, returned %s", TypeName(result)))
		}
		return bool(truth)
	}
	return ClassOf(v).Lookup("__len__") == nil || t.Len(v) > 0
}

// Len is len(v).
func (t *Thread) Len(v Value) int {
	switch v := v.(type) {
	case *Str:
		return v.Len()
	case *List:
		return len(v.Items)
	case *Tuple:
		return len(v.Items)
	case *Dict:
		return v.Len()
	case Bytes:
		return len(v)
	case Collection:
		return v.ItemCount()
	case *Instance:
		if v.class.hasDictItems {
			return t.Len(v.Payload)
		}
	}
	result := t.CallSpecial(v, "__len__")
	if result == nil {
		panic(TypeError.Errorf("object of type '%s' has no len()", TypeName(v)))
	}
	result = t.IndexValue(result)
	if t.ClampedIndex(result) < 0 {
		panic(ValueError.Errorf("__len__() should return >= 0"))
	}
	length, ok := result.(Int)
	if !ok {
		panic(OverflowError.Errorf("cannot fit 'int' into an index-sized integer"))
	}
	return int(length)
}

// AsInt returns an Int or a *BigInt for an instance of int, bool included, or else nil.
func AsInt(v Value) Value {
	switch v := Unwrap(v).(type) {
	case Int, *BigInt:
		return v
	case Bool:
		return Int(v.Int())
	}
	return nil
}

// BigOf returns an Int or a *BigInt as a big.Int, which must not be changed.
func BigOf(integer Value) *big.Int {
	if small, ok := integer.(Int); ok {
		return big.NewInt(int64(small))
	}
	return integer.(*BigInt).Big()
}

// HasIndex reports whether v can serve as an integer.
func HasIndex(v Value) bool { return AsInt(v) != nil || ClassOf(v).Lookup("__index__") != nil }

// IndexValue is operator.index: an Int or a *BigInt.
func (t *Thread) IndexValue(v Value) Value {
	if integer := AsInt(v); integer != nil {
		return integer
	}
	result := t.CallSpecial(v, "__index__")
	if result == nil {
		panic(TypeError.Errorf("'%s' object cannot be interpreted as an integer", TypeName(v)))
	}
	integer := AsInt(result)
	if integer == nil {
		panic(TypeError.Errorf("__index__ returned non-int (type %s)", TypeName(result)))
	}
	return integer
}

// Index reads an integer argument.
func (t *Thread) Index(v Value) int {
	small, ok := v.(Int)
	if !ok {
		if small, ok = t.IndexValue(v).(Int); !ok {
			panic(OverflowError.Errorf("Python int too large to convert to C ssize_t"))
		}
	}
	return int(small)
}

// Real reads a float argument: a float, an int, or anything with __float__ or __index__.
func (t *Thread) Real(v Value) float64 {
	switch v := v.(type) {
	case Int:
		return float64(v)
	case *BigInt:
		f, _ := new(big.Float).SetInt(v.Big()).Float64()
		if math.IsInf(f, 0) {
			panic(OverflowError.Errorf("int too large to convert to float"))
		}
		return f
	}
	if f, ok := As[Float](v); ok {
		return float64(f)
	}
	if result := t.CallSpecial(v, "__float__"); result != nil {
		f, ok := As[Float](result)
		if !ok {
			panic(TypeError.Errorf("%s.__float__ returned non-float (type %s)", TypeName(v), TypeName(result)))
		}
		return float64(f)
	}
	if !HasIndex(v) {
		panic(TypeError.Errorf("must be real number, not %s", TypeName(v)))
	}
	return t.Real(t.IndexValue(v))
}

// Text reads a str argument. what starts the error's message, as "replace() argument 1" does.
func Text(v Value, what string) string {
	s, ok := As[*Str](v)
	if !ok {
		name := TypeName(v)
		if v == None {
			name = "None"
		}
		panic(TypeError.Errorf("%s must be str, not %s", what, name))
	}
	return s.text
}

// AsBytes returns the content of a bytes or, as a copy, of a Buffer.
func AsBytes(v Value) (content string, ok bool) {
	switch v := Unwrap(v).(type) {
	case Bytes:
		return string(v), true
	case Buffer:
		data, _ := v.Memory()
		return string(data), true
	}
	return "", false
}

// BytesLike reads a bytes or Buffer argument.
func BytesLike(v Value) string {
	content, ok := AsBytes(v)
	if !ok {
		panic(TypeError.Errorf("a bytes-like object is required, not '%s'", TypeName(v)))
	}
	return content
}

// Repr is repr(v).
func (t *Thread) Repr(v Value) string {
	if small, ok := v.(Int); ok {
		return strconv.FormatInt(int64(small), 10)
	}
	return Unwrap(t.textFrom(v, "__repr__", " while getting the repr of an object")).(*Str).text
}

// Str is str(v), as Go text.
func (t *Thread) Str(v Value) string {
	switch v := v.(type) {
	case *Str:
		return v.text
	case Int:
		return strconv.FormatInt(int64(v), 10)
	}
	return Unwrap(t.StrValue(v)).(*Str).text
}

// StrValue is str(v), which may be an instance of a subclass.
func (t *Thread) StrValue(v Value) Value {
	switch n := v.(type) {
	case *Str:
		return v
	case Int:
		return CopyStr(strconv.AppendInt(make([]byte, 0, 20), int64(n), 10))
	}
	return t.textFrom(v, "__str__", " while getting the str of an object")
}

func (t *Thread) textFrom(v Value, method, where string) Value {
	// The call counts the level; this only gives the error its words.
	t.Enter(where)
	t.Leave()
	result := t.CallSpecial(v, method)
	if _, ok := As[*Str](result); !ok {
		panic(TypeError.Errorf("%s returned non-string (type %s)", method, TypeName(result)))
	}
	return result
}

// ASCII is ascii(v).
func (t *Thread) ASCII(v Value) string {
	text := t.Repr(v)
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	escaped := t.NewBuilder()
	for _, r := range wtf8.All(text) {
		if t.Tick(); r < utf8.RuneSelf {
			escaped.AddByte(byte(r))
		} else {
			escaped.Add(EscapeRune(r))
		}
	}
	return escaped.String()
}

// Format is format(v, spec).
func (t *Thread) Format(v Value, spec *Str) string {
	if spec.text == "" {
		switch v.(type) {
		case *Str, Int:
			return t.Str(v)
		}
	}
	return t.FormatValue(v, spec).text
}

// FormatValue is format(v, spec), by way of __format__.
func (t *Thread) FormatValue(v Value, spec *Str) *Str {
	result := t.CallSpecial(v, "__format__", spec)
	text, ok := As[*Str](result)
	if !ok {
		panic(TypeError.Errorf("__format__ must return a str, not %s", TypeName(result)))
	}
	return text
}

// ReprOnce returns build(), or placeholder if v's repr is already being built, as with a list that holds itself.
func (t *Thread) ReprOnce(v Value, placeholder string, build func() string) *Str {
	if slices.Contains(t.inRepr, v) {
		return NewStr(placeholder)
	}
	t.inRepr = append(t.inRepr, v)
	text := build()
	last := len(t.inRepr) - 1
	t.inRepr[last], t.inRepr = nil, t.inRepr[:last]
	return NewStr(text)
}
