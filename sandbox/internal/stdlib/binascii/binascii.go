// Package binascii is Python's binascii module.
package binascii

import (
	"encoding/base64"
	"encoding/hex"
	"hash/crc32"
	"math"
	"math/big"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
)

// Error is binascii.Error.
var Error = o.NewClass("binascii.Error", o.ValueError)

var incompleteClass = o.NewClass("binascii.Incomplete", o.ExceptionClass)

func init() { o.RegisterModule("binascii", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Classes(Error, incompleteClass)
	m.Unsupported("a2b_uu", "b2a_uu", "b2a_qp")
	for _, name := range []string{"hexlify", "b2a_hex"} {
		m.Func(name+"(data, sep=?, bytes_per_sep=1)", func(t *o.Thread, a []o.Value) o.Value {
			return o.Bytes(text.Hex(t, o.BytesLike(a[0]), a[1], a[2]))
		})
	}
	for _, name := range []string{"unhexlify", "a2b_hex"} {
		m.Func(name+"(hexstr, /)", func(_ *o.Thread, a []o.Value) o.Value { return o.Bytes(DecodeHex(encoded(a[0]))) })
	}
	m.Func("b2a_base64(data, /, *, newline=True)", func(t *o.Thread, a []o.Value) o.Value {
		line := EncodeBase64(t, o.BytesLike(a[0]))
		if t.Truth(a[1]) {
			line += "\n"
		}
		return o.Bytes(line)
	})
	m.Func("a2b_base64(data, /, *, strict_mode=False)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bytes(DecodeBase64(t, encoded(a[0]), t.Truth(a[1])))
	})
	m.Func("a2b_qp(data, header=False)", func(t *o.Thread, a []o.Value) o.Value {
		return o.Bytes(decodeQuotedPrintable(t, encoded(a[0]), t.Truth(a[1])))
	})
	m.Func("crc32(data, crc=0, /)", CRC32)
	m.Func("crc_hqx(data, crc, /)", crcHQX)
}

// Encoded reads bytes, or a str that is all ASCII. wanted is for the error.
func Encoded(v o.Value, wanted string) string {
	if data, ok := o.AsBytes(v); ok {
		return data
	}
	s, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("argument should be %s or ASCII string, not '%s'", wanted, o.TypeName(v)))
	}
	if !chars.IsASCII(s.String()) {
		panic(o.ValueError.Errorf("string argument should contain only ASCII characters"))
	}
	return s.String()
}

func encoded(v o.Value) string { return Encoded(v, "bytes, buffer") }

// DecodeHex is unhexlify.
func DecodeHex(digits string) string {
	if len(digits)%2 != 0 {
		panic(Error.Errorf("Odd-length string"))
	}
	data, err := hex.DecodeString(digits)
	if err != nil {
		panic(Error.Errorf("Non-hexadecimal digit found"))
	}
	return string(data)
}

// EncodeBase64 is b2a_base64 without the newline.
func EncodeBase64(t *o.Thread, data string) string {
	t.Reserve(len(data)/3+1, 4)
	return base64.StdEncoding.EncodeToString([]byte(data))
}

func isBase64Digit(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '+' || c == '/' }

// DecodeBase64 is a2b_base64. Unless it is strict, it skips foreign bytes and stops after full padding.
func DecodeBase64(t *o.Thread, input string, isStrict bool) string {
	// Go skips line breaks, which a strict reading refuses.
	if data, err := base64.StdEncoding.AppendDecode(nil, o.BytesOf(input, 0)); err == nil && base64.StdEncoding.EncodedLen(len(data)) == len(input) {
		return o.TextOf(data)
	}
	forbid := func(message string) {
		if isStrict {
			panic(Error.New(o.NewStr(message)))
		}
	}
	digits, padding, isPadded := make([]byte, 0, len(input)), 0, false
	for i := 0; i < len(input) && !isPadded; i++ {
		t.Tick()
		switch c, group := input[i], len(digits)%4; {
		case isBase64Digit(c):
			if padding > 0 {
				forbid("Discontinuous padding not allowed")
			}
			digits, padding = append(digits, c), 0
		case c != '=':
			forbid("Only base64 data is allowed")
		case i == 0:
			forbid("Leading padding not allowed")
		case group == 0:
			forbid("Excess padding not allowed")
		default:
			padding++
			if isPadded = group >= 2 && group+padding >= 4; isPadded && i+1 < len(input) {
				forbid("Excess data after padding")
			}
		}
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, digits)
	if err != nil {
		panic(Error.Errorf("Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits)))
	}
	if len(digits)%4 != 0 && !isPadded {
		panic(Error.Errorf("Incorrect padding"))
	}
	return string(data)
}

func decodeQuotedPrintable(t *o.Thread, input string, isHeader bool) string {
	if isHeader {
		input = strings.ReplaceAll(input, "_", " ")
	}
	out := t.NewBuilder()
	for {
		t.Tick()
		plain, rest, _ := strings.Cut(input, "=")
		if out.Add(plain); rest == "" {
			return out.String()
		}
		if rest[0] == '\n' || rest[0] == '\r' {
			_, input, _ = strings.Cut(rest, "\n")
		} else if c, err := hex.DecodeString(rest[:min(len(rest), 2)]); err == nil {
			out.AddByte(c[0])
			input = rest[2:]
		} else {
			out.AddByte('=')
			input = strings.TrimPrefix(rest, "=")
		}
	}
}

// Checksum reads the low 32 bits of an integer, which is where a checksum starts from.
func Checksum(t *o.Thread, v o.Value) uint32 {
	return uint32(new(big.Int).And(o.BigOf(t.IndexValue(v)), big.NewInt(math.MaxUint32)).Uint64())
}

// CRC32 is crc32(data, value).
func CRC32(t *o.Thread, a []o.Value) o.Value {
	data := o.BytesLike(a[0])
	return o.Int(crc32.Update(Checksum(t, a[1]), crc32.IEEETable, []byte(data)))
}

func crcHQX(t *o.Thread, a []o.Value) o.Value {
	const polynomial = 0x1021
	data, sum := o.BytesLike(a[0]), uint16(Checksum(t, a[1]))
	for i := range len(data) {
		t.Tick()
		sum ^= uint16(data[i]) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*polynomial
		}
	}
	return o.Int(sum)
}
