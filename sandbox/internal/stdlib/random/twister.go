package random

import (
	"math/big"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const stateWords = 624

// twister is MT19937 (Matsumoto and Nishimura, 1998), with the seeding by array of 2002.
type twister struct {
	words    [stateWords]uint32
	position int
}

func (*twister) Type() *o.Type { return Class.AsType() }

// seed uses the magnitude of n, in words of 32 bits from the lowest.
func (g *twister) seed(n *big.Int) {
	key := n.FillBytes(make([]byte, 4*max((n.BitLen()+31)/32, 1)))
	slices.Reverse(key)
	w := &g.words
	spread := func(i int) uint32 { return w[i-1] ^ w[i-1]>>30 }
	w[0] = 19650218
	for i := 1; i < stateWords; i++ {
		w[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	stir := func(multiplier, addend uint32) {
		w[i] = w[i] ^ spread(i)*multiplier + addend
		if i++; i == stateWords {
			w[0], i = w[stateWords-1], 1
		}
	}
	for step := range max(stateWords, len(key)/4) {
		j := step % (len(key) / 4)
		stir(1664525, littleEndian.Uint32(key[4*j:])+uint32(j))
	}
	for range stateWords - 1 {
		stir(1566083941, -uint32(i))
	}
	w[0], g.position = 1<<31, stateWords
}

func (g *twister) next() uint32 {
	w := &g.words
	if g.position == stateWords {
		for i := range w {
			joined := w[i]&(1<<31) | w[(i+1)%stateWords]&(1<<31-1)
			w[i] = w[(i+397)%stateWords] ^ joined>>1 ^ joined&1*0x9908b0df
		}
		g.position = 0
	}
	y := w[g.position]
	g.position++
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

func (g *twister) float() float64 {
	high := uint64(g.next() >> 5)
	return float64(high<<26|uint64(g.next()>>6)) / (1 << 53)
}

// bits fills the lowest words first; the last takes the top bits of its draw.
func (g *twister) bits(count int) o.Value {
	if count <= 32 && count > 0 {
		return o.Int(g.next() >> (32 - count))
	}
	data := g.bytes(count)
	slices.Reverse(data)
	return o.NewBigInt(new(big.Int).SetBytes(data))
}

// bytes draws a number of so many bits, with its lowest byte first.
func (g *twister) bytes(bitCount int) []byte {
	size := (bitCount + 7) / 8
	data := make([]byte, 0, size+3)
	for ; bitCount > 0; bitCount -= 32 {
		data = littleEndian.AppendUint32(data, g.next()>>max(32-bitCount, 0))
	}
	return data[:size]
}

func (g *twister) state() *o.Tuple {
	items := make([]o.Value, 0, stateWords+1)
	for _, word := range g.words {
		items = append(items, o.Int(word))
	}
	return o.TupleOf(append(items, o.Int(g.position)))
}

func (g *twister) restore(t *o.Thread, state o.Value) {
	vector, ok := o.As[*o.Tuple](state)
	if !ok {
		panic(o.TypeError.Errorf("state vector must be a tuple"))
	}
	if len(vector.Items) != stateWords+1 {
		panic(o.ValueError.Errorf("state vector is the wrong size"))
	}
	restored := twister{position: t.Index(vector.Items[stateWords])}
	for i := range restored.words {
		word := t.Index(vector.Items[i])
		if word < 0 {
			panic(o.OverflowError.Errorf("can't convert negative value to unsigned int"))
		}
		restored.words[i] = uint32(word)
	}
	if restored.position < 0 || restored.position > stateWords {
		panic(o.ValueError.Errorf("invalid state"))
	}
	*g = restored
}
