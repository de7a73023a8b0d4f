package hashlib

import (
	"encoding/binary"
	"hash"
	"math/bits"
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// word tells BLAKE2s, with 32 bits, from BLAKE2b.
type word interface{ uint32 | uint64 }

func wordSize[W word]() int { return bits.Len64(uint64(^W(0))) / 8 }

// blake2 follows RFC 7693. x/crypto's has no salt, no personalisation and few of BLAKE2s's sizes.
type blake2[W word] struct {
	initial, chain [8]W
	key            string
	size           int
	isLastNode     bool
	// block is compressed only once more input comes, since the last one is marked.
	block  [128]byte
	filled int
	count  uint64
}

func (b *blake2[W]) Size() int      { return b.size }
func (b *blake2[W]) BlockSize() int { return 16 * wordSize[W]() }

func (b *blake2[W]) Clone() (hash.Cloner, error) {
	twin := *b
	return &twin, nil
}

func (b *blake2[W]) Reset() {
	b.chain, b.block, b.filled, b.count = b.initial, [128]byte{}, 0, 0
	if copy(b.block[:], b.key) > 0 {
		b.filled = b.BlockSize()
	}
}

func (b *blake2[W]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if b.filled == b.BlockSize() {
			b.compress(false)
		}
		taken := copy(b.block[b.filled:b.BlockSize()], rest)
		b.filled, rest = b.filled+taken, rest[taken:]
	}
	return len(data), nil
}

func (b *blake2[W]) Sum(out []byte) []byte {
	final, size := *b, wordSize[W]()
	clear(final.block[final.filled:])
	final.compress(true)
	for i := range b.size {
		out = append(out, byte(final.chain[i/size]>>(i%size*8)))
	}
	return out
}

func readWord[W word](data []byte, index int) W {
	if wordSize[W]() == 4 {
		return W(binary.LittleEndian.Uint32(data[4*index:]))
	}
	return W(binary.LittleEndian.Uint64(data[8*index:]))
}

// initialWords are those of SHA-512, or their high halves.
func initialWords[W word]() (words [8]W) {
	for i, constant := range [8]uint64{
		0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
		0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
	} {
		words[i] = W(constant >> (64 - 8*wordSize[W]()))
	}
	return words
}

// schedule gives the order of the sixteen words in each round, as hexadecimal digits.
var schedule = [10]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

func (b *blake2[W]) compress(isLast bool) {
	width, rounds, rotations := 8*wordSize[W](), 12, [4]int{32, 24, 16, 63}
	if width == 32 {
		rounds, rotations = 10, [4]int{16, 12, 8, 7}
	}
	b.count, b.filled = b.count+uint64(b.filled), 0
	var v [16]W
	words := initialWords[W]()
	copy(v[:], b.chain[:])
	copy(v[8:], words[:])
	v[12] ^= W(b.count)
	v[13] ^= W(b.count >> width)
	if isLast {
		if v[14] = ^v[14]; b.isLastNode {
			v[15] = ^v[15]
		}
	}
	rotate := func(x W, by int) W { return x>>by | x<<(width-by) }
	for round := range rounds {
		order := schedule[round%len(schedule)]
		for lane := range 8 {
			// The first four lanes are columns, and the others diagonals.
			slant := lane / 4
			p, q, r, s := &v[lane%4], &v[4+(lane+slant)%4], &v[8+(lane+2*slant)%4], &v[12+(lane+3*slant)%4]
			for half := range 2 {
				*p += *q + readWord[W](b.block[:], int(order>>60))
				*s = rotate(*s^*p, rotations[2*half])
				*r += *s
				*q = rotate(*q^*r, rotations[2*half+1])
				order <<= 4
			}
		}
	}
	for i := range b.chain {
		b.chain[i] ^= v[i] ^ v[i+8]
	}
}

func defineBlake2[W word](c *o.Class) {
	defineDigest(c)
	size := wordSize[W]()
	c.Set("SALT_SIZE", o.Int(2*size))
	c.Set("PERSON_SIZE", o.Int(2*size))
	c.Set("MAX_KEY_SIZE", o.Int(8*size))
	c.Set("MAX_DIGEST_SIZE", o.Int(8*size))
	signature := c.Name + "(data=?, /, *, digest_size=" + strconv.Itoa(8*size) + ", key=b'', salt=b'', person=b'', " +
		"fanout=1, depth=1, leaf_size=0, node_offset=0, node_depth=0, inner_size=0, last_node=False, usedforsecurity=True)"
	o.Constructor(c, signature, func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		return (&digest{c, c.Name, newBlake2[W](t, a)}).update(t, a[0])
	})
}

func newBlake2[W word](t *o.Thread, a []o.Value) *blake2[W] {
	digestSize, key, salt, person, fanout, depth := a[1], a[2], a[3], a[4], a[5], a[6]
	leafSize, nodeOffset, nodeDepth, innerSize, lastNode := a[7], a[8], a[9], a[10], a[11]
	size := wordSize[W]()
	// parameters is the block that the specification mixes into the first state.
	parameters := make([]byte, 0, 8*size)
	number := func(v o.Value, name string, least, most, length int, unit string) int {
		n := t.Index(v)
		if n < least || n > most {
			panic(o.ValueError.Errorf("%s must be between %d and %d%s", name, least, most, unit))
		}
		parameters = append(parameters, binary.LittleEndian.AppendUint64(nil, uint64(n))[:length]...)
		return n
	}
	text := func(v o.Value, name string, most int) string {
		data := o.BytesLike(v)
		if len(data) > most {
			panic(o.ValueError.Errorf("maximum %s length is %d bytes", name, most))
		}
		return data
	}
	b := &blake2[W]{size: number(digestSize, "digest_size", 1, 8*size, 1, " bytes"), key: text(key, "key", 8*size), isLastNode: t.Truth(lastNode)}
	parameters = append(parameters, byte(len(b.key)))
	number(fanout, "fanout", 0, 255, 1, "")
	number(depth, "depth", 1, 255, 1, "")
	number(leafSize, "leaf_size", 0, 1<<32-1, 4, "")
	offsetLength := 4 + size/2
	number(nodeOffset, "node_offset", 0, 1<<min(8*offsetLength, 62)-1, offsetLength, "")
	number(nodeDepth, "node_depth", 0, 255, 1, "")
	number(innerSize, "inner_size", 0, 8*size, 1, "")
	parameters = parameters[:8*size]
	copy(parameters[4*size:], text(salt, "salt", 2*size))
	copy(parameters[6*size:], text(person, "person", 2*size))
	for i, initial := range initialWords[W]() {
		b.initial[i] = initial ^ readWord[W](parameters, i)
	}
	b.Reset()
	return b
}
