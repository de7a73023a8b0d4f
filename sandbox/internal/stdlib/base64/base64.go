// Package base64 is Python's base64 module.
package base64

import (
	"encoding/base32"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/binascii"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
)

func init() { o.RegisterModule("base64", load) }

const (
	standardDigits = "+/"
	urlDigits      = "-_"
	// lineSize is how many bytes make one of MIME's lines of 76 characters.
	lineSize = 57
)

func load(_ *o.Thread, m *o.Module) {
	define := func(signature string, run func(t *o.Thread, a []o.Value) string) {
		m.Func("def "+signature, func(t *o.Thread, a []o.Value) o.Value { return o.Bytes(run(t, a)) })
	}
	define("b64encode(s, altchars=None)", func(t *o.Thread, a []o.Value) string {
		return translate(binascii.EncodeBase64(t, o.BytesLike(a[0])), standardDigits, lastDigits(t, a[1], o.BytesLike))
	})
	define("b64decode(s, altchars=None, validate=False)", func(t *o.Thread, a []o.Value) string {
		return binascii.DecodeBase64(t, translate(encoded(a[0]), lastDigits(t, a[1], encoded), standardDigits), t.Truth(a[2]))
	})
	for _, variant := range [][2]string{{"standard", standardDigits}, {"urlsafe", urlDigits}} {
		define(variant[0]+"_b64encode(s)", func(t *o.Thread, a []o.Value) string {
			return translate(binascii.EncodeBase64(t, o.BytesLike(a[0])), standardDigits, variant[1])
		})
		define(variant[0]+"_b64decode(s)", func(t *o.Thread, a []o.Value) string {
			return binascii.DecodeBase64(t, translate(encoded(a[0]), variant[1], standardDigits), false)
		})
	}
	define("encodebytes(s)", func(t *o.Thread, a []o.Value) string { return encodeLines(t, onlyBytes(a[0])) })
	define("decodebytes(s)", func(t *o.Thread, a []o.Value) string { return binascii.DecodeBase64(t, onlyBytes(a[0]), false) })
	m.Func("def encode(input, output)", func(t *o.Thread, a []o.Value) o.Value {
		t.CallMethod(a[1], "write", o.Bytes(encodeLines(t, o.BytesLike(t.CallMethod(a[0], "read")))))
		return o.None
	})
	m.Func("def decode(input, output)", func(t *o.Thread, a []o.Value) o.Value {
		for line := t.CallMethod(a[0], "readline"); t.Truth(line); line = t.CallMethod(a[0], "readline") {
			t.CallMethod(a[1], "write", o.Bytes(binascii.DecodeBase64(t, encoded(line), false)))
		}
		return o.None
	})

	define("b32encode(s)", func(t *o.Thread, a []o.Value) string { return encode32(t, base32.StdEncoding, a[0]) })
	define("b32hexencode(s)", func(t *o.Thread, a []o.Value) string { return encode32(t, base32.HexEncoding, a[0]) })
	define("b32decode(s, casefold=False, map01=None)", func(t *o.Thread, a []o.Value) string {
		input := encoded(a[0])
		if !o.IsNone(a[2]) {
			input = translate(input, "01", "O"+sized(t, encoded(a[2]), 1))
		}
		return decode32(base32.StdEncoding, upperIf(t.Truth(a[1]), input))
	})
	define("b32hexdecode(s, casefold=False)", func(t *o.Thread, a []o.Value) string {
		return decode32(base32.HexEncoding, upperIf(t.Truth(a[1]), encoded(a[0])))
	})
	define("b16encode(s)", func(t *o.Thread, a []o.Value) string {
		return strings.ToUpper(text.Hex(t, o.BytesLike(a[0]), nil, o.Int(1)))
	})
	define("b16decode(s, casefold=False)", func(t *o.Thread, a []o.Value) string {
		digits := upperIf(t.Truth(a[1]), encoded(a[0]))
		if strings.TrimLeft(digits, "0123456789ABCDEF") != "" {
			panic(binascii.Error.Errorf("Non-base16 digit found"))
		}
		return binascii.DecodeHex(digits)
	})

	define("b85encode(b, pad=False)", func(t *o.Thread, a []o.Value) string { return encode85(t, viewed(a[0]), gitDigits, t.Truth(a[1])) })
	define("b85decode(b)", func(t *o.Thread, a []o.Value) string { return decode85(t, encoded(a[0]), gitDigits, "base85") })
	define("z85encode(s)", func(t *o.Thread, a []o.Value) string { return encode85(t, viewed(a[0]), zeroMQDigits, false) })
	define("z85decode(s)", func(t *o.Thread, a []o.Value) string { return decode85(t, encoded(a[0]), zeroMQDigits, "z85") })
	define("a85encode(b, *, foldspaces=False, wrapcol=0, pad=False, adobe=False)", encodeASCII85)
	define("a85decode(b, *, foldspaces=False, adobe=False, ignorechars=b' \t\n\r\v')", decodeASCII85)
}

// Three ways to read an argument, which differ in their errors as CPython's functions do.

func encoded(v o.Value) string { return binascii.Encoded(v, "a bytes-like object") }

func onlyBytes(v o.Value) string { return bytesOr(v, "expected bytes-like object, not %s") }

func viewed(v o.Value) string {
	return bytesOr(v, "memoryview: a bytes-like object is required, not '%s'")
}

func bytesOr(v o.Value, complaint string) string {
	data, ok := o.AsBytes(v)
	if !ok {
		panic(o.TypeError.Errorf(complaint, o.TypeName(v)))
	}
	return data
}

func sized(t *o.Thread, digits string, size int) string {
	if len(digits) != size {
		panic(o.AssertionError.New(o.NewStr(t.Repr(o.Bytes(digits)))))
	}
	return digits
}

func lastDigits(t *o.Thread, altchars o.Value, read func(o.Value) string) string {
	if o.IsNone(altchars) {
		return standardDigits
	}
	return sized(t, read(altchars), 2)
}

func translate(input, from, to string) string {
	if from == to {
		return input
	}
	var change [256]byte
	for i := range len(from) {
		change[from[i]] = from[i] ^ to[i]
	}
	out := []byte(input)
	for i, c := range out {
		out[i] ^= change[c]
	}
	return string(out)
}

func upperIf(isWanted bool, input string) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if !isWanted {
		return input
	}
	return translate(input, letters, strings.ToUpper(letters))
}

func encodeLines(t *o.Thread, data string) string {
	out := t.NewBuilder()
	for ; data != ""; data = data[min(len(data), lineSize):] {
		t.Tick()
		out.Add(binascii.EncodeBase64(t, data[:min(len(data), lineSize)]))
		out.AddByte('\n')
	}
	return out.String()
}

func encode32(t *o.Thread, encoding *base32.Encoding, v o.Value) string {
	data := viewed(v)
	t.Reserve(len(data)/5+1, 8)
	return encoding.EncodeToString([]byte(data))
}

func decode32(encoding *base32.Encoding, input string) string {
	digits := strings.TrimRight(input, "=")
	if len(input)%8 == 0 {
		// The library would skip line ends, and take 0xff for padding.
		data, err := encoding.WithPadding(base32.NoPadding).DecodeString(digits)
		if err != nil || strings.ContainsAny(digits, "\r\n") || !chars.IsASCII(digits) {
			panic(binascii.Error.Errorf("Non-base32 digit found"))
		}
		if encoding.EncodedLen(len(data)) == len(input) && (8*len(data)+4)/5 == len(digits) {
			return string(data)
		}
	}
	panic(binascii.Error.Errorf("Incorrect padding"))
}
