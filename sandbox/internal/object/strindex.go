package object

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A str that isn't ASCII finds a character by walking from an end, or else from an index. The index reaches
// no further than it has been needed, and a concatenation inherits it, so that a loop which makes a new
// str in each round never reads it all.

const (
	indexStride = 16
	// longestWalk is the distance from an end within which the index is not used.
	longestWalk = 4 * indexStride
)

// startsIn counts the characters that start in the first eight bytes: all but those of the form 10xxxxxx do.
func startsIn(data []byte) int {
	word := binary.LittleEndian.Uint64(data)
	return 8 - bits.OnesCount64(word&^(word<<1)&0x8080808080808080)
}

// CountCharacters is wtf8.Count for valid text, eight bytes at a time.
func CountCharacters(text string) (count int) {
	data := BytesOf(text, 0)
	for ; len(data) >= 8; data = data[8:] {
		count += startsIn(data)
	}
	for _, c := range data {
		if utf8.RuneStart(c) {
			count++
		}
	}
	return count
}

// skip returns the offset that is a count of characters after another.
func (s *Str) skip(offset, count int) int {
	data := BytesOf(s.text, 0)
	for ; count >= 8 && offset+8 <= len(data); offset += 8 {
		count -= startsIn(data[offset:])
	}
	for ; offset < len(data); offset++ {
		if utf8.RuneStart(data[offset]) {
			if count == 0 {
				break
			}
			count--
		}
	}
	return offset
}

// Offset returns the byte offset of a character, for 0 <= index <= Len, in constant amortised time.
func (s *Str) Offset(index int) int {
	length := s.Len()
	switch {
	case length == len(s.text):
		return index
	case length-index < min(index, longestWalk):
		offset := len(s.text)
		for length > index {
			if offset--; utf8.RuneStart(s.text[offset]) {
				length--
			}
		}
		return offset
	case index < longestWalk:
		return s.skip(0, index)
	}
	block := index / indexStride
	offsets := s.offsetsTo(block + 1)
	if offsets[block+1]-offsets[block] == indexStride {
		return offsets[block] + index%indexStride
	}
	return s.skip(offsets[block], index%indexStride)
}

// Index is the inverse of Offset.
func (s *Str) Index(offset int) int {
	length := s.Len()
	switch {
	case length == len(s.text):
		return offset
	case offset < longestWalk:
		return CountCharacters(s.text[:offset])
	case len(s.text)-offset < longestWalk:
		return length - CountCharacters(s.text[offset:])
	}
	// An index is less than its offset by at most the bytes that start no character.
	first, last := max(0, offset-(len(s.text)-length))/indexStride, min(offset, length)/indexStride
	offsets := s.offsetsTo(last)
	// In text that is alike all through, a guess in proportion is nearly right.
	guess := int(float64(offset) / float64(len(s.text)) * float64(length/indexStride))
	if guess-2 > first && guess+2 < last && offsets[guess-2] <= offset && offset < offsets[guess+2] {
		first, last = guess-2, guess+2
	}
	after, _ := slices.BinarySearch(offsets[first:last+1], offset+1)
	block := first + after - 1
	return block*indexStride + CountCharacters(s.text[offsets[block]:offset])
}

// offsetsTo returns the index, as far as a block at least, for block*indexStride <= Len.
func (s *Str) offsetsTo(block int) []int {
	if extra := s.extra.Load(); extra != nil && block < len(extra.offsets) {
		return extra.offsets
	}
	return s.extendIndex(block)
}

func (s *Str) extendIndex(block int) []int {
	extended := new(strExtra)
	if extra := s.extra.Load(); extra != nil {
		*extended = *extra
	}
	offsets := extended.offsets
	if extended.spare == 0 {
		// Like the spare bytes, the room after an index is for the latest result of += alone.
		offsets = slices.Clip(offsets)
	}
	wanted := min(max(block+1, 2*len(offsets)), s.Len()/indexStride+1)
	offsets = slices.Grow(offsets, max(0, wanted-len(offsets)))
	if len(offsets) == 0 {
		offsets = append(offsets, 0)
	}
	for len(offsets) < wanted {
		offsets = append(offsets, s.skip(offsets[len(offsets)-1], indexStride))
	}
	extended.offsets = offsets
	s.extra.Store(extended)
	return offsets
}
