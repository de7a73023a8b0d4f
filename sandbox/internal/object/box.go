package object

import "math"

// Putting a number in an interface allocates 8 bytes, which would dominate arithmetic. These
// functions cut them from a block instead. A live number keeps its block alive, so blocks are small.
const numbersPerBlock = 16

var (
	intTable   = wordsOf(Int(0)).table
	floatTable = wordsOf(Float(0)).table
)

// Int is Int(n) as a Value, for hot paths.
func (t *Thread) Int(n int64) Value {
	if uint64(n) < 256 {
		return Int(n) // Go keeps these in a table
	}
	return t.box(intTable, uint64(n))
}

// Float is Float(f) as a Value, for hot paths.
func (t *Thread) Float(f float64) Value { return t.box(floatTable, math.Float64bits(f)) }

func (t *Thread) box(table valueTable, bits uint64) Value {
	if len(t.numbers) == 0 {
		t.numbers = make([]uint64, numbersPerBlock)
	}
	last := len(t.numbers) - 1
	cell := &t.numbers[last]
	t.numbers = t.numbers[:last]
	*cell = bits
	return valueAt(table, cell)
}
