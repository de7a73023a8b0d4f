package pickle

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// input takes from a file only what belongs to the pickle, so that another may follow it.
type input struct {
	t *o.Thread
	// read and readLine are nil when unread is all there is.
	read, readLine   o.Value
	unread           string
	encoding, errors string
	fixesImports     bool
}

func truncated() *o.Exception { return unpicklingError.Errorf("pickle data was truncated") }

// has reports whether count bytes are there, after reading those that were missing.
func (in *input) has(count int) bool {
	if missing := count - len(in.unread); missing > 0 && in.read != nil {
		in.t.Reserve(count, 1)
		in.unread += o.BytesLike(in.t.Call(in.read, o.Int(missing)))
	}
	return len(in.unread) >= count
}

func (in *input) take(count int) (data string) {
	if !in.has(count) {
		panic(truncated())
	}
	data, in.unread = in.unread[:count], in.unread[count:]
	return data
}

func (in *input) line() string {
	if !strings.Contains(in.unread, "\n") && in.readLine != nil {
		in.unread += o.BytesLike(in.t.Call(in.readLine))
	}
	text, rest, ok := strings.Cut(in.unread, "\n")
	if !ok {
		panic(truncated())
	}
	in.unread = rest
	return text
}

// number reads an unsigned little-endian number.
func (in *input) number(size int) int {
	var padded [8]byte
	copy(padded[:], in.take(size))
	return int(min(binary.LittleEndian.Uint64(padded[:]), math.MaxInt))
}

// counted returns a copy, so that one short string doesn't keep the whole pickle alive.
func (in *input) counted(size int) string { return strings.Clone(in.take(in.number(size))) }

func (in *input) str(data, encoding, errors string) o.Value {
	if encoding == "utf-8" && utf8.ValidString(data) {
		return o.NewStr(data)
	}
	return o.NewStr(codec.Decode(in.t, data, encoding, errors))
}

// olderStr reads a str of Python 2.
func (in *input) olderStr(data string) o.Value {
	if in.encoding == "bytes" {
		return o.Bytes(data)
	}
	return in.str(data, in.encoding, in.errors)
}

func (in *input) quotedStr() o.Value {
	text := in.line()
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] != '\'' && text[0] != '"' {
		panic(unpicklingError.Errorf("the STRING opcode argument must be quoted"))
	}
	return in.olderStr(codec.Encode(in.t, codec.Decode(in.t, text[1:len(text)-1], "unicode-escape", "strict"), "latin1", "strict"))
}

func (in *input) decimal() o.Value {
	text := in.line()
	if text == "00" || text == "01" {
		return o.Bool(text == "01")
	}
	return numbers.ToInt(in.t, o.Bytes(strings.TrimSuffix(text, "L")))
}

func fromTwosComplement(data string) o.Value {
	o.CheckIntBits(8 * int64(len(data)-1))
	bigEndian := []byte(data)
	slices.Reverse(bigEndian)
	n := new(big.Int).SetBytes(bigEndian)
	if data != "" && bigEndian[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return o.NewBigInt(n)
}

// constant reads the value that an opcode stands for alone, or returns nil for any other opcode.
func (in *input) constant(code byte) o.Value {
	switch code {
	case opNone:
		return o.None
	case opNewTrue, opNewFalse:
		return o.Bool(code == opNewTrue)
	case opInt, opLong:
		return in.decimal()
	case opBinInt1:
		return o.Int(in.number(1))
	case opBinInt2:
		return in.t.Int(int64(in.number(2)))
	case opBinInt:
		return in.t.Int(int64(int32(in.number(4))))
	case opLong1:
		return fromTwosComplement(in.counted(1))
	case opLong4:
		return fromTwosComplement(in.counted(4))
	case opFloat:
		return o.Float(numbers.ToFloat(in.t, o.Bytes(in.line())))
	case opBinFloat:
		return in.t.Float(math.Float64frombits(binary.BigEndian.Uint64([]byte(in.take(8)))))
	case opString:
		return in.quotedStr()
	case opShortBinString:
		return in.olderStr(in.counted(1))
	case opBinString:
		return in.olderStr(in.counted(4))
	case opUnicode:
		return in.str(in.line(), "raw-unicode-escape", "strict")
	case opShortBinUnicode:
		return in.str(in.counted(1), "utf-8", "surrogatepass")
	case opBinUnicode:
		return in.str(in.counted(4), "utf-8", "surrogatepass")
	case opBinUnicode8:
		return in.str(in.counted(8), "utf-8", "surrogatepass")
	case opShortBinBytes:
		return o.Bytes(in.counted(1))
	case opBinBytes:
		return o.Bytes(in.counted(4))
	case opBinBytes8:
		return o.Bytes(in.counted(8))
	case opByteArray8:
		return &o.ByteArray{Data: []byte(in.counted(8))}
	case opEmptyTuple:
		return o.EmptyTuple
	case opEmptyList:
		return o.NewList(nil)
	case opEmptyDict:
		return o.NewDict()
	case opEmptySet:
		return o.NewSet()
	}
	return nil
}
