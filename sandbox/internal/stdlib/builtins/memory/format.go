// Package memory is memoryview, and the formats of the items that it shares with array.
package memory

import (
	"encoding/binary"
	"math"
	"math/big"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Format is the struct module's code for an item, laid out as on 64-bit little-endian Linux.
type Format byte

// Size counts an item's bytes. It is 0 for an unknown code.
func (f Format) Size() int {
	switch f {
	case 'c', 'b', 'B', '?':
		return 1
	case 'h', 'H':
		return 2
	case 'i', 'I', 'f', 'u', 'w':
		return 4
	case 'l', 'L', 'q', 'Q', 'n', 'N', 'P', 'd':
		return 8
	}
	return 0
}

// IsText reports whether items are characters.
func (f Format) IsText() bool { return f == 'u' || f == 'w' }

// IsSigned reports whether items are integers that may be negative.
func (f Format) IsSigned() bool { return strings.IndexByte("bhilqn", byte(f)) >= 0 }

// Load reads the item that data starts with.
func (f Format) Load(t *o.Thread, data []byte) o.Value {
	var padded [8]byte
	copy(padded[:], data[:f.Size()])
	bits := binary.LittleEndian.Uint64(padded[:])
	switch unused := 64 - 8*f.Size(); {
	case f == 'd':
		return t.Float(math.Float64frombits(bits))
	case f == 'f':
		return t.Float(float64(math.Float32frombits(uint32(bits))))
	case f == '?':
		return o.Bool(bits != 0)
	case f == 'c':
		return o.Bytes(data[:1])
	case f.IsText() && bits > unicode.MaxRune:
		panic(o.ValueError.Errorf("character U+%x is not in range [U+0000; U+10ffff]", bits))
	case f.IsText():
		return o.RuneStr(rune(bits))
	case f.IsSigned():
		return t.Int(int64(bits) << unused >> unused)
	case bits > math.MaxInt64:
		return o.NewBigInt(new(big.Int).SetUint64(bits))
	}
	return t.Int(int64(bits))
}

// Encode returns the bits of an item, and whether it fits. It may run Python, and raises TypeError.
func (f Format) Encode(t *o.Thread, v o.Value) (bits uint64, fits bool) {
	switch f {
	case 'd':
		return math.Float64bits(t.Real(v)), true
	case 'f':
		return uint64(math.Float32bits(float32(t.Real(v)))), true
	case '?':
		return uint64(o.Bool(t.Truth(v)).Int()), true
	case 'c':
		data, ok := o.As[o.Bytes](v)
		if !ok {
			panic(o.TypeError.Errorf("item must be bytes, not %s", o.TypeName(v)))
		}
		return uint64((data + "\x00")[0]), len(data) == 1
	case 'u', 'w':
		text, ok := o.As[*o.Str](v)
		if !ok || text.Len() != 1 {
			panic(o.TypeError.Errorf("array item must be unicode character"))
		}
		r, _ := wtf8.Decode(text.String())
		return uint64(r), true
	}
	integer, unused := t.IndexValue(v), 64-8*f.Size()
	switch n, isSmall := integer.(o.Int); {
	case !isSmall:
		return o.BigOf(integer).Uint64(), o.BigOf(integer).IsUint64() && unused == 0 && !f.IsSigned()
	case f.IsSigned():
		return uint64(n), n<<unused>>unused == n
	default:
		return uint64(n), n >= 0 && uint64(n)<<unused>>unused == uint64(n)
	}
}

// Store writes an encoded item at the start of data.
func (f Format) Store(data []byte, bits uint64) {
	for i := range f.Size() {
		data[i] = byte(bits >> (8 * i))
	}
}
