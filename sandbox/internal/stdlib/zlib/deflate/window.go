package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	shortestMatch = 3
	longestMatch  = 258
	// fullView is how much input must be in sight to choose a match without waiting for more.
	fullView = longestMatch + shortestMatch + 1
	wordSize = 8
)

// window holds recent and coming input, and chains the places where three bytes hash alike.
type window struct {
	// text has two halves of size bytes, and padding so that it can be read by words.
	text []byte
	size int
	// input has not been copied to text yet.
	input string
	// position is the next byte to encode, and ahead counts the bytes from there on.
	position, ahead int
	// unindexed counts the bytes before position that wait for their successors, to be hashed.
	unindexed int
	// latest is indexed by hash, earlier by position. 0 ends a chain, so nothing matches the very first byte.
	latest, earlier []uint16
	hashShift       uint
}

func newWindow(windowBits, hashBits int) window {
	size := 1 << windowBits
	return window{
		text: make([]byte, 2*size+wordSize), size: size,
		latest: make([]uint16, 1<<hashBits), earlier: make([]uint16, size),
		hashShift: uint(hashBits+shortestMatch-1) / shortestMatch,
	}
}

func (w *window) maxDistance() int { return w.size - fullView }

// index adds a position to its chain, and returns the one before it.
func (w *window) index(at int) int {
	three, shift := w.text[at:at+shortestMatch], w.hashShift&7
	hash := ((int(three[0])<<shift^int(three[1]))<<shift ^ int(three[2])) & (len(w.latest) - 1)
	previous := w.latest[hash]
	w.earlier[at&(w.size-1)], w.latest[hash] = previous, uint16(at)
	return int(previous)
}

// take copies input to the end of what is in sight.
func (w *window) take() int {
	count := copy(w.text[w.position+w.ahead:2*w.size], w.input)
	w.input = w.input[count:]
	return count
}

// slide drops the older half of the text.
func (e *Encoder) slide() {
	copy(e.text, e.text[e.size:e.position+e.ahead])
	e.position -= e.size
	e.blockStart -= e.size
	size := uint16(e.size)
	for _, links := range [...][]uint16{e.latest, e.earlier} {
		for i, link := range links {
			links[i] = max(link, size) - size
		}
	}
}

func (e *Encoder) refill() {
	for {
		e.limits.Tick()
		if e.position >= e.size+e.maxDistance() {
			e.slide()
		}
		if e.input == "" {
			return
		}
		e.ahead += e.take()
		for ; e.unindexed > 0 && e.unindexed+e.ahead >= shortestMatch; e.unindexed-- {
			e.index(e.position - e.unindexed)
		}
		if e.ahead >= fullView || e.input == "" {
			return
		}
	}
}

// commonLength counts the equal bytes at two places, up to longestMatch.
func commonLength(text []byte, a, b int) int {
	for length := 0; length < longestMatch; length += wordSize {
		if difference := binary.LittleEndian.Uint64(text[a+length:]) ^ binary.LittleEndian.Uint64(text[b+length:]); difference != 0 {
			return min(length+bits.TrailingZeros64(difference)/8, longestMatch)
		}
	}
	return longestMatch
}
