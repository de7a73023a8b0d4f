package libm

import (
	"math"
	"sync"
)

// The GNU C library finds e^x from a table of powers of two and a short polynomial. Its error is tiny, but decides
// which way a result goes that lies about halfway between two floats, as 10.0 ** 23 does. This errs alike.

const stepsPerDoubling = 128

// fractionalTwos holds 2^(i/stepsPerDoubling), with what its rounding lost as a share of it.
var fractionalTwos = sync.OnceValue(func() *[stepsPerDoubling]struct{ power, lost float64 } {
	var table [stepsPerDoubling]struct{ power, lost float64 }
	for i := range table {
		fraction, exponent := splitExp(ln2.times(float64(i) / stepsPerDoubling))
		table[i].power, table[i].lost = math.Ldexp(fraction.High, exponent), fraction.Low/fraction.High
	}
	return &table
})

// tabledExp is e^(x + rest), where rest is tiny.
func tabledExp(x, rest float64) float64 {
	// The head is short enough to multiply exactly by any count of steps.
	const step, head, nearSubnormal = math.Ln2 / stepsPerDoubling, 0x1.62e42fefap-8, 708
	if !(math.Abs(x) < nearSubnormal) {
		return roundedExp(Sum(x, rest))
	}
	steps := math.Round(x * (1 / step))
	r := math.FMA(steps, head-step, x-steps*head) + rest
	index := int(steps) & (stepsPerDoubling - 1)
	entry, square := fractionalTwos()[index], float64(r*r)
	growth := math.FMA(square, math.FMA(r, 0x1.555555555543cp-3, 0x1.ffffffffffdbdp-2), entry.lost+r)
	growth = math.FMA(square*square, math.FMA(r, 0x1.1111167a4d017p-7, 0x1.55555cf172b91p-5), growth)
	return math.Ldexp(math.FMA(entry.power, growth, entry.power), (int(steps)-index)/stepsPerDoubling)
}

// isNearTie reports whether tabledExp's error could round a the other way.
func (a Wide) isNearTie() bool { return a.High+float64(a.Low*1.05) != a.High }
