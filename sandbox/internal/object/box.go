package object

import "math"

// Putting a number in an interface allocates 8 bytes, which would dominate arithmetic. These
// functions cut them from a block instead. A live number keeps its block alive, so blocks are small.
const numbersPerBlock = 16

var (
	intTable   = wordsOf(Int(0)).table
	floatTable = wordsOf(Float(0)).table
)

// smallInts holds the numbers from lowestSmall on, which need no allocation.
var smallInts = func() (table [1024]Value) {
	numbers := new([len(table)]int64)
	for i := range numbers {
		numbers[i] = int64(i) + lowestSmall
		table[i] = valueAt(intTable, &numbers[i])
	}
	return table
}()

const lowestSmall = -8

// Int is Int(n) as a Value, for hot paths.
func (t *Thread) Int(n int64) Value { return smallOr(n, t, boxInt) }

// smallOr lets Int be inlined: Go counts the call of a parameter as cheap.
func smallOr(n int64, t *Thread, box func(*Thread, int64) Value) Value {
	if i := uint64(n - lowestSmall); i < uint64(len(smallInts)) {
		return smallInts[i]
	}
	return box(t, n)
}

func boxInt(t *Thread, n int64) Value { return t.box(intTable, uint64(n)) }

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
