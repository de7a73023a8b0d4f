package codec

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// sequence is one to four bytes, with the first as the highest.
type sequence uint32

func sequenceOf(data string) (s sequence) {
	for i := range len(data) {
		s = s<<8 | sequence(data[i])
	}
	return s
}

func (s sequence) bytes() []byte {
	all := []byte{byte(s >> 24), byte(s >> 16), byte(s >> 8), byte(s)}
	for len(all) > 1 && all[0] == 0 {
		all = all[1:]
	}
	return all
}

// spans holds pairs of a first and a last sequence.
type spans []sequence

func (all spans) has(s sequence) bool {
	for pair := range slices.Chunk(all, 2) {
		if pair[0] <= s && s <= pair[1] {
			return true
		}
	}
	return false
}

// multibyte is an East Asian encoding: one of the library's, whose tables are those of the web, and how Python's differs.
type multibyte struct {
	name, aliases string
	base          encoding.Encoding
	// size counts the bytes of the character that data starts with, which is not ASCII.
	size func(data string) int
	// lacks says what only the library reads.
	lacks func(sequence) bool
	reads map[sequence]rune
	// writes has the characters that are not written as the first sequence that reads as them.
	writes map[rune]sequence
	// isLeftOut says what Python reads by tables that the library hasn't, and isUnwritten what it may write by them.
	isLeftOut   func(sequence) bool
	isUnwritten func(rune) bool
	// hasQuadruples means that every character has a sequence, of four bytes if need be.
	hasQuadruples bool
}

// multibyteTables is a multibyte, worked out for each sequence of up to three bytes.
type multibyteTables struct {
	multibyte
	toRune     map[sequence]rune
	toSequence map[rune]sequence
}

func (m multibyte) tables() *multibyteTables {
	tables, reader := &multibyteTables{m, map[sequence]rune{}, map[rune]sequence{}}, m.base.NewDecoder()
	add := func(first, last sequence) {
		for s := first; s <= last; s++ {
			data := s.bytes()
			if m.size(string(data)) != len(data) || m.isLeftOut != nil && m.isLeftOut(s) || m.lacks != nil && m.lacks(s) {
				continue
			}
			r, ok := m.reads[s]
			if !ok {
				r, ok = readOne(reader, data)
			}
			if !ok {
				continue
			}
			if tables.toRune[s] = r; tables.toSequence[r] == 0 {
				tables.toSequence[r] = s
			}
		}
	}
	add(0x80, 0xff)
	add(0x8100, 0xffff)
	add(0x8fa100, 0x8fffff)
	for r, s := range m.writes {
		tables.toSequence[r] = s
	}
	return tables
}

func readOne(reader *encoding.Decoder, data []byte) (r rune, ok bool) {
	var room [4 * utf8.UTFMax]byte
	length, _, _ := reader.Transform(room[:], data, true) // What it can't read, it replaces.
	r, size := utf8.DecodeRune(room[:length])
	return r, size == length && r != utf8.RuneError
}

// replacementInGB18030 is the one sequence that really stands for U+FFFD.
const replacementInGB18030 = 0x8431a437

func (m *multibyteTables) read(data string) (r rune, ok bool) {
	s := sequenceOf(data)
	if r, ok = m.toRune[s]; ok {
		return r, true
	}
	if m.isLeftOut != nil && m.isLeftOut(s) {
		panic(o.Unsupported(fmt.Sprintf("the sequence %#x of the encoding '%s'", s, m.name)))
	}
	if len(data) == 4 {
		r, ok = readOne(m.base.NewDecoder(), []byte(data))
	}
	return r, ok || s == replacementInGB18030
}

func (m *multibyteTables) decode(d *decoder) string {
	for i := 0; i < len(d.data); {
		d.thread.Tick()
		if i += copyASCII(d.out, d.data[i:]); i == len(d.data) {
			break
		}
		end := i + m.size(d.data[i:])
		if end > len(d.data) {
			i = d.fail(m.name, i, len(d.data), "incomplete multibyte sequence")
		} else if r, ok := m.read(d.data[i:end]); ok {
			d.out.AddRune(r)
			i = end
		} else {
			i = d.fail(m.name, i, i+1, "illegal multibyte sequence")
		}
	}
	return d.out.String()
}

// written returns nil for a character that the encoding lacks.
func (m *multibyteTables) written(r rune) []byte {
	switch s, ok := m.toSequence[r]; {
	case r < utf8.RuneSelf:
		return []byte{byte(r)}
	case ok:
		return s.bytes()
	case m.isUnwritten != nil && m.isUnwritten(r):
		panic(o.Unsupported(fmt.Sprintf("the character %U in the encoding '%s'", r, m.name)))
	case m.hasQuadruples && utf8.ValidRune(r):
		data, _ := m.base.NewEncoder().Bytes([]byte(string(r)))
		return data
	}
	return nil
}

func (m *multibyteTables) encode(e *encoder) string {
	return e.each(repertoire{
		encoding: m.name, reason: "illegal multibyte sequence", unitSize: 1, failsSingly: true,
		has:       func(r rune) bool { return m.written(r) != nil },
		write:     func(r rune) { e.out.Add(string(m.written(r))) },
		writeMany: func(text string) int { return copyASCII(e.out, text) },
	})
}

func (m *multibyteTables) wholeLength(data string) (length int) {
	for length < len(data) {
		if data[length] < utf8.RuneSelf {
			length++
			continue
		}
		end := length + m.size(data[length:])
		if end > len(data) {
			break
		}
		if _, ok := m.read(data[length:end]); ok {
			length = end
		} else {
			length++
		}
	}
	return length
}
