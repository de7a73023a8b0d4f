package base64

import (
	"math"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	gitDigits    = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	zeroMQDigits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
	asciiDigits  = "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstu"
)

// encode85 writes each four bytes as five digits. Unless padded, a short last group has as many digits fewer.
func encode85(t *o.Thread, data, digits string, isPadded bool) string {
	t.Reserve(len(data)/4+1, 5)
	out := make([]byte, 0, (len(data)/4+1)*5)
	for ; data != ""; data = data[min(len(data), 4):] {
		t.Tick()
		var group [4]byte
		size := copy(group[:], data)
		word := uint32(group[0])<<24 | uint32(group[1])<<16 | uint32(group[2])<<8 | uint32(group[3])
		for place := uint32(85 * 85 * 85 * 85); place > 0; place /= 85 {
			out = append(out, digits[word/place%85])
		}
		if !isPadded {
			out = out[:len(out)-4+size]
		}
	}
	return string(out)
}

// group85 gathers up to five digits.
type group85 struct {
	word  uint64
	count int
}

func (g *group85) add(digit int) { g.word, g.count = g.word*85+uint64(digit), g.count+1 }

// flush writes the bytes of the group, and reports false if they overflow.
func (g *group85) flush(out *o.Builder) bool {
	size := g.count - 1
	for g.count > 0 && g.count < 5 {
		g.add(84)
	}
	word := g.word
	for i := range size {
		out.AddByte(byte(word >> (24 - 8*i)))
	}
	*g = group85{}
	return word <= math.MaxUint32
}

func decode85(t *o.Thread, input, digits, name string) string {
	out := t.NewBuilder()
	var group group85
	for i := range len(input) {
		t.Tick()
		digit := strings.IndexByte(digits, input[i])
		if digit < 0 {
			panic(o.ValueError.Errorf("bad %s character at position %d", name, i))
		}
		if group.add(digit); (group.count == 5 || i == len(input)-1) && !group.flush(out) {
			panic(o.ValueError.Errorf("%s overflow in hunk starting at byte %d", name, i-i%5))
		}
	}
	return out.String()
}

const adobeStart, adobeEnd = "<~", "~>"

func encodeASCII85(t *o.Thread, a []o.Value) string {
	foldSpaces, wrapColumn, pad, adobe := a[1], a[2], a[3], a[4]
	data, isFoldingSpaces, isPadded, isAdobe := viewed(a[0]), t.Truth(foldSpaces), t.Truth(pad), t.Truth(adobe)
	out, end, width := t.NewBuilder(), "", math.MaxInt
	if isAdobe {
		out.Add(adobeStart)
		end = adobeEnd
	}
	for digits := encode85(t, data, asciiDigits, isPadded); digits != ""; digits = digits[min(len(digits), 5):] {
		t.Tick()
		switch group := digits[:min(len(digits), 5)]; {
		case group == "!!!!!":
			out.AddByte('z')
		case group == "+<VdL" && isFoldingSpaces:
			out.AddByte('y')
		default:
			out.Add(group)
		}
	}
	if t.Truth(wrapColumn) {
		width = max(t.Index(wrapColumn), len(end), 1)
	}
	wrapped, rest := t.NewBuilder(), out.String()
	for len(rest)+len(end) > width {
		t.Tick()
		line := rest[:min(len(rest), width)]
		wrapped.Add(line)
		wrapped.AddByte('\n')
		rest = rest[len(line):]
	}
	wrapped.Add(rest + end)
	return wrapped.String()
}

func decodeASCII85(t *o.Thread, a []o.Value) string {
	data, foldSpaces, adobe, ignored := a[0], a[1], a[2], a[3]
	input, isFoldingSpaces := encoded(data), t.Truth(foldSpaces)
	if t.Truth(adobe) {
		if !strings.HasSuffix(input, adobeEnd) {
			panic(o.ValueError.Errorf("Ascii85 encoded byte sequences must end with b'~>'"))
		}
		if input = strings.TrimSuffix(input, adobeEnd); input == "<" {
			return ""
		}
		input = strings.TrimPrefix(input, adobeStart)
	}
	out := t.NewBuilder()
	var group group85
	flush := func() {
		if !group.flush(out) {
			panic(o.ValueError.Errorf("Ascii85 overflow"))
		}
	}
	for i := range len(input) {
		t.Tick()
		switch c := input[i]; {
		case c >= '!' && c <= 'u':
			if group.add(int(c - '!')); group.count == 5 {
				flush()
			}
		case group.count > 0 && (c == 'z' || c == 'y' && isFoldingSpaces):
			panic(o.ValueError.Errorf("%c inside Ascii85 5-tuple", c))
		case c == 'z':
			out.Add("\x00\x00\x00\x00")
		case c == 'y' && isFoldingSpaces:
			out.Add("    ")
		case !t.Contains(ignored, o.Int(c)):
			panic(o.ValueError.Errorf("Non-Ascii85 digit found: %c", c))
		}
	}
	flush()
	return out.String()
}
