// Package array is Python's array module.
package array

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/memory"
)

const typeCodes = "bBuwhHiIlLqQfd"

var class = o.NewClass("array.array").Sequence()

func init() {
	o.RegisterModule("array", func(_ *o.Thread, m *o.Module) {
		m.Classes(class)
		m.Set("ArrayType", class)
		m.Set("typecodes", o.NewStr(typeCodes))
		m.Func("_array_reconstructor(arraytype, typecode, mformat_code, items, /)", reconstruct)
	})
	class.Define(define)
}

type array struct {
	format memory.Format
	data   []byte
}

func (*array) Type() *o.Type               { return class.AsType() }
func (r *array) Memory() ([]byte, bool)    { return r.data, true }
func (r *array) ItemFormat() memory.Format { return r.format }
func (r *array) ItemCount() int            { return len(r.data) / r.format.Size() }

func (r *array) typeCode() *o.Str { return o.RuneStr(rune(r.format)) }

// span is the bytes of the items from start up to stop.
func (r *array) span(start, stop int) []byte {
	return r.data[start*r.format.Size() : stop*r.format.Size()]
}

func (r *array) at(t *o.Thread, index int) o.Value { return r.format.Load(t, r.span(index, index+1)) }

// replace puts whole items in the place of those from start up to stop.
func (r *array) replace(t *o.Thread, start, stop int, items []byte) {
	if size := len(r.data) + len(items); size > cap(r.data) {
		t.Reserve(size, 1)
	}
	r.data = slices.Replace(r.data, start*r.format.Size(), stop*r.format.Size(), items...)
}

func (r *array) add(t *o.Thread, items []byte) { r.replace(t, r.ItemCount(), r.ItemCount(), items) }

// encode may run Python, so call it before looking at the array's length.
func (r *array) encode(t *o.Thread, v o.Value, room *[8]byte) []byte {
	bits, fits := r.format.Encode(t, v)
	if !fits {
		panic(outOfRange(r.format, t.ClampedIndex(v) < 0))
	}
	r.format.Store(room[:], bits)
	return room[:r.format.Size()]
}

func outOfRange(format memory.Format, isNegative bool) *o.Exception {
	name := map[memory.Format]string{
		'b': "signed char", 'B': "unsigned byte integer", 'h': "signed short integer", 'H': "unsigned short", 'i': "signed integer", 'I': "unsigned int",
	}[format]
	switch {
	case isNegative && !format.IsSigned() && format.Size() >= 4:
		return o.OverflowError.Errorf("can't convert negative value to unsigned int")
	case format == 'q' || format == 'Q':
		return o.OverflowError.Errorf("int too big to convert")
	case name == "":
		return o.OverflowError.Errorf("Python int too large to convert to C long")
	case isNegative:
		return o.OverflowError.Errorf("%s is less than minimum", name)
	}
	return o.OverflowError.Errorf("%s is greater than maximum", name)
}

func (r *array) addEach(t *o.Thread, items o.Value) {
	var room [8]byte
	for item := range t.Each(items) {
		r.add(t, r.encode(t, item, &room))
	}
}

func (r *array) addBytes(t *o.Thread, source o.Value) {
	data := o.BytesLike(source)
	if len(data)%r.format.Size() != 0 {
		panic(o.ValueError.Errorf("bytes length not a multiple of item size"))
	}
	r.add(t, o.BytesOf(data, 0))
}

func (r *array) list(t *o.Thread) *o.List {
	t.Reserve(r.ItemCount(), o.ValueSize)
	items := make([]o.Value, r.ItemCount())
	for i := range items {
		t.Tick()
		items[i] = r.at(t, i)
	}
	return o.NewList(items)
}

func (r *array) text(t *o.Thread) o.Value { return t.CallMethod(o.EmptyStr, "join", r.list(t)) }

func (r *array) swapBytes() {
	for item := range slices.Chunk(r.data, r.format.Size()) {
		slices.Reverse(item)
	}
}

func empty(typeCode o.Value) *array {
	code, ok := o.As[*o.Str](typeCode)
	if !ok || code.Len() != 1 {
		panic(o.TypeError.Errorf("array() argument 1 must be a unicode character, not %s", o.TypeName(typeCode)))
	}
	if !strings.Contains(typeCodes, code.String()) {
		panic(o.ValueError.Errorf("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)"))
	}
	return &array{format: memory.Format(code.String()[0])}
}

func construct(t *o.Thread, made *o.Class, args []o.Value, names []string) o.Value {
	switch args = args[:len(args)-len(names)]; {
	case len(names) > 0 && made.Inherits("__init__", class):
		panic(o.TypeError.Errorf("array.array() takes no keyword arguments"))
	case len(args) == 0:
		panic(o.TypeError.Errorf("array() takes at least 1 argument (0 given)"))
	case len(args) > 2:
		panic(o.TypeError.Errorf("array() takes at most 2 arguments (%d given)", len(args)))
	}
	r := empty(args[0])
	switch {
	case len(args) == 1:
	case o.IsInstance(args[1], o.BytesClass) || o.IsInstance(args[1], o.ByteArrayClass):
		r.addBytes(t, args[1])
	case o.IsInstance(args[1], o.StrClass) && !r.format.IsText():
		panic(o.TypeError.Errorf("cannot use a str to initialize an array with typecode '%c'", r.format))
	default:
		r.addEach(t, args[1])
	}
	return r
}

// machineFormats gives the format for each pair of the codes in CPython's pickles. An odd code is big-endian,
// but for 1, which is a signed byte. The space stands for UTF-16, which only Windows writes.
const machineFormats = "BHhIiQqfd w"

func machineCode(format memory.Format) int {
	if format == 'b' {
		return 1
	}
	return 2 * strings.Index(machineFormats, strings.NewReplacer("l", "q", "L", "Q", "u", "w").Replace(string(rune(format))))
}

func reconstruct(t *o.Thread, a []o.Value) o.Value {
	arrayType, typeCode, code, items := a[0], a[1], t.Index(a[2]), a[3]
	if code < 0 || code/2 >= len(machineFormats) || machineFormats[code/2] == ' ' {
		panic(o.ValueError.Errorf("third argument must be a valid machine format code."))
	}
	stored := &array{format: memory.Format(machineFormats[code/2])}
	if stored.addBytes(t, items); code == 1 {
		stored.format = 'b'
	} else if code%2 == 1 {
		stored.swapBytes()
	}
	return t.Call(class.Lookup("__new__"), arrayType, typeCode, stored)
}
