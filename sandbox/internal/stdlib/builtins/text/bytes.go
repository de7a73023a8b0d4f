package text

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/memory"
)

var (
	bytesIteratorClass     = o.NewIteratorClass("bytes_iterator")
	byteArrayIteratorClass = o.NewIteratorClass("bytearray_iterator")
)

// byteIterator sees a bytearray's changes.
type byteIterator struct {
	class    *o.Class
	source   o.Value
	position int
}

func (i *byteIterator) Type() *o.Type  { return i.class.AsType() }
func (i *byteIterator) Remaining() int { return max(0, len(content(i.source))-i.position) }

func (i *byteIterator) Next(t *o.Thread) o.Value {
	data, isBytes := i.source.(o.Bytes)
	if !isBytes {
		data = o.Bytes(content(i.source))
	}
	if i.position < len(data) {
		i.position++
		return t.Int(int64(data[i.position-1]))
	}
	i.source = o.Bytes("")
	return nil
}

func defineBytes(c *o.Class) {
	bytesKind.defineBinary(c, bytesIteratorClass)
	o.Constructor(c, "bytes(source=?, encoding=?, errors=?)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if a[0] != nil && a[1] == nil && a[2] == nil {
			if converted := callBytesMethod(t, a[0]); converted != nil {
				return converted
			}
		}
		return o.Bytes(bytesKind.construct(t, a))
	})
	o.Method(c, "__bytes__()", func(_ *o.Thread, self o.Bytes, _ []o.Value) o.Value { return self })
	for _, name := range []string{"__repr__()", "__str__()"} {
		o.Method(c, name, func(t *o.Thread, self o.Bytes, _ []o.Value) o.Value {
			return o.NewStr("b" + bytesKind.quote(t, string(self)))
		})
	}
}

// callBytesMethod returns nil if v has no __bytes__.
func callBytesMethod(t *o.Thread, v o.Value) o.Value {
	result := t.CallSpecial(v, "__bytes__")
	if result != nil && !o.IsInstance(result, o.BytesClass) {
		panic(o.TypeError.Errorf("__bytes__ returned non-bytes (type %s)", o.TypeName(result)))
	}
	return result
}

// construct reads the arguments of bytes() and bytearray().
func (k kind) construct(t *o.Thread, a []o.Value) string {
	source, name := a[0], [...]string{bytesKind: "bytes", byteArrayKind: "bytearray"}[k]
	encoding, errors := codec.Arguments(name, a[1], a[2])
	s, isStr := o.As[*o.Str](source)
	switch {
	case isStr && a[1] == nil:
		panic(o.TypeError.Errorf("string argument without an encoding"))
	case isStr:
		return codec.Encode(t, s.String(), encoding, errors)
	case a[1] != nil:
		panic(o.TypeError.Errorf("encoding without a string argument"))
	case a[2] != nil:
		panic(o.TypeError.Errorf("errors without a string argument"))
	case source == nil:
		return ""
	}
	var count int
	if o.HasIndex(source) && t.Catch(o.TypeError, func() { count = sizedIndex(t, source, o.OverflowError) }) == nil {
		if count < 0 {
			panic(o.ValueError.Errorf("negative count"))
		}
		t.Reserve(count, 1)
		return o.TextOf(make([]byte, count))
	}
	if o.ClassOf(source).IsHeap() && !o.IsNone(o.ClassOf(source).Lookup("__buffer__")) {
		source = t.Call(memory.ViewClass, source)
	}
	if !o.IsIterable(source) {
		panic(o.TypeError.Errorf("cannot convert '%s' object to %s", o.TypeName(source), name))
	}
	return k.collect(t, source)
}

// collect copies a bytes-like object, or an iterable of byte values.
func (k kind) collect(t *o.Thread, source o.Value) string {
	if data, ok := o.AsBytes(source); ok {
		return data
	}
	out := t.NewBuilder()
	for item := range t.Each(source) {
		if k == byteArrayKind {
			out.AddByte(byteValue(t, item))
		} else if n := t.ClampedIndex(item); n >= 0 && n <= 0xff {
			out.AddByte(byte(n))
		} else {
			panic(o.ValueError.Errorf("bytes must be in range(0, 256)"))
		}
	}
	return out.String()
}

func byteValue(t *o.Thread, v o.Value) byte {
	n := t.ClampedIndex(v)
	if n < 0 || n > 0xff {
		panic(o.ValueError.Errorf("byte must be in range(0, 256)"))
	}
	return byte(n)
}

func (k kind) defineBinary(c, iteratorClass *o.Class) {
	k.defineShared(c)
	o.Method(c, "__iter__()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		return &byteIterator{class: iteratorClass, source: self}
	})
	o.Method(c, "decode(encoding=?, errors=?)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		encoding, errors := codec.Arguments("decode", a[0], a[1])
		return o.NewStr(codec.Decode(t, o.BytesLike(self), encoding, errors))
	})
	o.Method(c, "hex(sep=?, bytes_per_sep=1)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		encoded := Hex(t, content(self), a[0], a[1])
		if !chars.IsASCII(encoded) {
			panic(o.ValueError.Errorf("sep must be ASCII."))
		}
		return o.NewStr(encoded)
	})
	o.ClassMethod(c, "fromhex(string, /)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		data := k.new(fromHex(t, o.Text(a[0], "fromhex() argument")))
		if class == c {
			return data
		}
		return t.Call(class, data)
	})
	o.StaticMethod(c, "maketrans(frm, to, /)", func(_ *o.Thread, a []o.Value) o.Value {
		from, to := o.BytesLike(a[0]), o.BytesLike(a[1])
		if len(from) != len(to) {
			panic(o.ValueError.Errorf("maketrans arguments must have same length"))
		}
		table := identityTable()
		for i := range len(from) {
			table[from[i]] = to[i]
		}
		return o.Bytes(table[:])
	})
	k.transform(c, "translate(table, /, delete=b'')", translateBytes)
}

func identityTable() (table [256]byte) {
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

func translateBytes(_ *o.Thread, data string, a []o.Value) string {
	table := identityTable()
	if !o.IsNone(a[0]) {
		given := o.BytesLike(a[0])
		if len(given) != len(table) {
			panic(o.ValueError.Errorf("translation table must be 256 characters long"))
		}
		copy(table[:], given)
	}
	var isDeleted [256]bool
	for _, c := range []byte(o.BytesLike(a[1])) {
		isDeleted[c] = true
	}
	out := make([]byte, 0, len(data))
	for _, c := range []byte(data) {
		if !isDeleted[c] {
			out = append(out, table[c])
		}
	}
	return o.TextOf(out)
}

// Hex is bytes.hex. separator may be nil.
func Hex(t *o.Thread, data string, separator, groupSize o.Value) string {
	group := shortInt(t, groupSize)
	var between byte
	if separator == nil {
		group = 0
	} else {
		between = hexSeparator(t, separator)
	}
	t.Reserve(len(data), 2)
	if group == 0 {
		return o.TextOf(hex.AppendEncode(nil, []byte(data)))
	}
	t.Reserve(len(data), 3)
	// A positive size counts groups from the right.
	size := max(group, -group)
	next := size
	if group > 0 {
		next = (len(data)-1)%size + 1
	}
	out := make([]byte, 0, 2*len(data)+len(data)/size)
	for ; len(data) > next; data, next = data[next:], size {
		t.Tick()
		out = append(hex.AppendEncode(out, []byte(data[:next])), between)
	}
	return o.TextOf(hex.AppendEncode(out, []byte(data)))
}

func hexSeparator(t *o.Thread, v o.Value) byte {
	if t.Len(v) != 1 {
		panic(o.ValueError.Errorf("sep must be length 1."))
	}
	if data, ok := o.As[o.Bytes](v); ok && data != "" {
		return data[0]
	}
	text, ok := strKind.operand(v)
	if !ok {
		panic(o.TypeError.Errorf("sep must be str or bytes."))
	}
	if firstRune(text) > 0xff {
		panic(o.ValueError.Errorf("sep must be ASCII."))
	}
	return byte(firstRune(text))
}

func fromHex(t *o.Thread, text string) string {
	if plain, err := hex.AppendDecode(nil, o.BytesOf(text, 0)); err == nil {
		return o.TextOf(plain)
	}
	fail := func(position int) *o.Exception {
		return o.ValueError.Errorf("non-hexadecimal number found in fromhex() arg at position %d", position)
	}
	if at := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }); at >= 0 {
		panic(fail(at))
	}
	digit := func(at int) byte {
		value, err := strconv.ParseUint(text[at:min(at+1, len(text))], 16, 8)
		if err != nil {
			panic(fail(at))
		}
		return byte(value)
	}
	out := make([]byte, 0, len(text)/2)
	for at := bytesKind.span(text, true); at < len(text); at += 2 + bytesKind.span(text[at+2:], true) {
		t.Tick()
		out = append(out, digit(at)<<4|digit(at+1))
	}
	return o.TextOf(out)
}
