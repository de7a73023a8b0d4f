package structs

import (
	"math"
	"math/big"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// field is one code of a format, with its count. For s and p, that is one item of count bytes.
type field struct {
	code                byte
	offset, size, count int
}

// layout is a parsed format, and the value of a Struct. Native formats are those of 64-bit Linux.
type layout struct {
	format                string
	isNative, isBigEndian bool
	fields                []field
	size, items           int
}

func (*layout) Type() *o.Type { return structClass.AsType() }

func (l *layout) sizeOf(code byte) int {
	has := func(codes string) bool { return strings.IndexByte(codes, code) >= 0 }
	switch {
	case has("xcbB?sp"):
		return 1
	case has("hHe"):
		return 2
	case has("qQd") || l.isNative && has("lLnNP"):
		return 8
	case has("iIlLf"):
		return 4
	}
	panic(errorClass.Errorf("bad char in struct format"))
}

func parse(t *o.Thread, v o.Value) *layout {
	l := &layout{isNative: true}
	switch v := o.Unwrap(v).(type) {
	case *o.Str:
		l.format = o.BytesLike(t.CallMethod(v, "encode", o.NewStr("ascii")))
	case o.Bytes:
		l.format = string(v)
	default:
		panic(o.TypeError.Errorf("Struct() argument 1 must be a str or bytes object, not %s", o.TypeName(v)))
	}
	rest := l.format
	if strings.Contains(rest, "\x00") {
		panic(errorClass.Errorf("embedded null character"))
	}
	if rest != "" && strings.IndexByte("@=<>!", rest[0]) >= 0 {
		l.isNative, l.isBigEndian, rest = rest[0] == '@', rest[0] == '>' || rest[0] == '!', rest[1:]
	}
	const spaces = " \t\n\r\v\f"
	for rest = strings.TrimLeft(rest, spaces); rest != ""; rest = strings.TrimLeft(rest[1:], spaces) {
		t.Tick()
		count := 1
		if rest[0]-'0' < 10 {
			for count = 0; rest != "" && rest[0]-'0' < 10; rest = rest[1:] {
				count = addProduct(int(rest[0]-'0'), count, 10)
			}
		}
		if rest == "" {
			panic(errorClass.Errorf("repeat count given without format specifier"))
		}
		l.add(t, rest[0], count)
	}
	return l
}

func addProduct(base, count, size int) int {
	if count > (math.MaxInt-base)/size {
		panic(errorClass.Errorf("total struct size too long"))
	}
	return base + count*size
}

func (l *layout) add(t *o.Thread, code byte, count int) {
	f := field{code: code, offset: l.size, size: l.sizeOf(code), count: count}
	if l.isNative {
		f.offset = addProduct(f.offset, -f.offset&(f.size-1), 1)
	}
	l.size = addProduct(f.offset, count, f.size)
	switch code {
	case 'x':
		return
	case 's', 'p':
		f.size, f.count = count, 1
	}
	t.Reserve(len(l.fields), 32)
	l.fields, l.items = append(l.fields, f), addProduct(l.items, f.count, 1)
}

// shift is the place in a number of its byte i.
func (l *layout) shift(i, size int) int {
	if l.isBigEndian {
		return 8 * (size - 1 - i)
	}
	return 8 * i
}

func (l *layout) pack(t *o.Thread, function string, values []o.Value) []byte {
	if len(values) != l.items {
		panic(errorClass.Errorf("%s expected %d items for packing (got %d)", function, l.items, len(values)))
	}
	t.Reserve(l.size, 1)
	out := make([]byte, l.size)
	for _, f := range l.fields {
		for i := range f.count {
			t.Tick()
			l.packItem(t, f.code, out[f.offset+i*f.size:][:f.size], values[0])
			values = values[1:]
		}
	}
	return out
}

func (l *layout) packItem(t *o.Thread, code byte, out []byte, v o.Value) {
	var number uint64
	switch code {
	case 's', 'p':
		data, ok := o.AsBytes(v)
		if !ok {
			panic(errorClass.Errorf("argument for '%c' must be a bytes object", code))
		}
		if code == 'p' && len(out) > 0 {
			out[0] = byte(min(copy(out[1:], data), math.MaxUint8))
		} else {
			copy(out, data)
		}
		return
	case 'c':
		data, ok := o.As[o.Bytes](v)
		if !ok || len(data) != 1 {
			panic(errorClass.Errorf("char format requires a bytes object of length 1"))
		}
		number = uint64(data[0])
	case '?':
		if t.Truth(v) {
			number = 1
		}
	case 'e', 'f', 'd':
		number = l.floatBits(t, code, v)
	default:
		number = integerBits(t, code, len(out), v)
	}
	for i := range out {
		out[i] = byte(number >> l.shift(i, len(out)))
	}
}

func isSigned(code byte) bool { return code >= 'a' }

func integerBits(t *o.Thread, code byte, size int, v o.Value) uint64 {
	if !o.HasIndex(v) {
		panic(errorClass.Errorf("required argument is not an integer"))
	}
	least, most := int64(0), uint64(math.MaxUint64)>>(64-8*size)
	if isSigned(code) {
		least, most = -1<<(8*size-1), most>>1
	} else if code == 'P' {
		least = math.MinInt64
	}
	switch n := t.IndexValue(v).(type) {
	case o.Int:
		if int64(n) >= least && (n < 0 || uint64(n) <= most) {
			return uint64(n)
		}
	case *o.BigInt:
		if n.Big().IsUint64() && n.Big().Uint64() <= most {
			return n.Big().Uint64()
		}
	}
	if code == 'P' {
		panic(errorClass.Errorf("int too large to convert"))
	}
	panic(errorClass.Errorf("'%c' format requires %d <= number <= %d", code, least, most))
}

func (l *layout) floatBits(t *o.Thread, code byte, v o.Value) (number uint64) {
	f, isFloat := v.(o.Float)
	if !isFloat && t.Try(func() { f = o.Float(t.Real(v)) }) != nil {
		panic(errorClass.Errorf("required argument is not a float"))
	}
	isTooLarge := false
	switch code {
	case 'd':
		number = math.Float64bits(float64(f))
	case 'f':
		number, isTooLarge = uint64(math.Float32bits(float32(f))), !l.isNative && math.IsInf(float64(float32(f)), 0)
	default:
		number = halfBits(float64(f))
		isTooLarge = number&^halfSign == halfInfinity
	}
	switch {
	case !isTooLarge || math.IsInf(float64(f), 0):
		return number
	case o.AsInt(v) != nil:
		panic(errorClass.Errorf("int too large to convert"))
	}
	panic(o.OverflowError.Errorf("float too large to pack with %c format", code))
}

// A half float has a sign, five bits of exponent and ten of fraction.
const (
	halfSign     = 0x8000
	halfInfinity = 0x7c00
	halfNaN      = 0x7e00
)

func halfBits(f float64) uint64 {
	sign, size := math.Float64bits(f)>>48&halfSign, math.Abs(f)
	if math.IsNaN(f) {
		return sign | halfNaN
	}
	size = min(size, 1<<16)
	// The leading bit, and any carry from rounding, add themselves to the exponent.
	exponent := max(math.Ilogb(size), -14)
	return sign | min(uint64(exponent+14)<<10+uint64(math.RoundToEven(math.Ldexp(size, 10-exponent))), halfInfinity)
}

func fromHalf(number uint64) float64 {
	size := number &^ halfSign
	exponent := max(int(size>>10), 1)
	f := math.Ldexp(float64(int(size)-(exponent-1)<<10), exponent-25)
	if size == halfInfinity {
		f = math.Inf(1)
	} else if size > halfInfinity {
		f = math.NaN()
	}
	return math.Copysign(f, float64(int16(number)))
}

func (l *layout) unpack(t *o.Thread, data string) o.Value {
	t.Reserve(l.items, o.ValueSize)
	tuple := o.MakeTuple(l.items)
	values := tuple.Items[:0]
	for _, f := range l.fields {
		for i := range f.count {
			t.Tick()
			values = append(values, l.unpackItem(f.code, data[f.offset+i*f.size:][:f.size]))
		}
	}
	return tuple
}

func (l *layout) unpackItem(code byte, data string) o.Value {
	if code == 'p' && data != "" {
		return o.Bytes(strings.Clone(data[1:min(1+int(data[0]), len(data))]))
	} else if code == 'p' || code == 's' || code == 'c' {
		return o.Bytes(strings.Clone(data))
	}
	var number uint64
	for i := range len(data) {
		number |= uint64(data[i]) << l.shift(i, len(data))
	}
	switch spare := 64 - 8*len(data); {
	case code == '?':
		return o.Bool(number != 0)
	case code == 'e':
		return o.Float(fromHalf(number))
	case code == 'f':
		return o.Float(math.Float32frombits(uint32(number)))
	case code == 'd':
		return o.Float(math.Float64frombits(number))
	case isSigned(code):
		return o.Int(int64(number<<spare) >> spare)
	case number <= math.MaxInt64:
		return o.Int(number)
	}
	return o.NewBigInt(new(big.Int).SetUint64(number))
}

// recentLayouts holds short formats that the module's functions were given.
type recentLayouts struct{ byFormat map[string]*layout }

// recall is parse, for a layout that won't be changed.
func recall(t *o.Thread, v o.Value) *layout {
	const longestFormat, mostFormats = 64, 100
	format, ok := v.(*o.Str)
	if !ok || len(format.String()) > longestFormat || t.IsPlain {
		return parse(t, v)
	}
	recent := o.State[recentLayouts](t)
	l := recent.byFormat[format.String()]
	if l == nil {
		if l = parse(t, v); len(recent.byFormat)%mostFormats == 0 {
			recent.byFormat = map[string]*layout{}
		}
		recent.byFormat[format.String()] = l
	}
	return l
}
