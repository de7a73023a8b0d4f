package libm

import (
	"math"
	"sync"
)

const stepsPerDoubling = 256

// fractionalTwos holds 2^(i/stepsPerDoubling).
var fractionalTwos = sync.OnceValue(func() *[stepsPerDoubling]Wide {
	var table [stepsPerDoubling]Wide
	for i := range table {
		fraction, exponent := splitExp(ln2.times(float64(i) / stepsPerDoubling))
		table[i] = fraction.scaled(exponent)
	}
	return &table
})

// quickExp is roundedExp, several times faster for all but the few results that lie almost halfway between two floats.
func quickExp(x Wide) float64 {
	const staysNormal = 700
	if !(math.Abs(x.High) < staysNormal) {
		return roundedExp(x)
	}
	steps := math.Round(x.High * (stepsPerDoubling / math.Ln2))
	whole := ln2.times(steps / stepsPerDoubling)
	rest := Sum(x.High-whole.High, x.Low-whole.Low)
	// Past its first term the series is under 2^-20, so plain floats give 70 bits.
	r := rest.High
	growth := ordered(r, rest.Low+r*r*(1./2+r*(1./6+r*(1./24+r*(1./120+r/720)))))
	index := int(steps) & (stepsPerDoubling - 1)
	base := fractionalTwos()[index]
	gain := base.mul(growth)
	sum := ordered(base.High, gain.High)
	result := ordered(sum.High, sum.Low+(base.Low+gain.Low))
	if result.High+float64(result.Low*(1+0x1p-12)) != result.High {
		return roundedExp(x)
	}
	return math.Ldexp(result.High, (int(steps)-index)/stepsPerDoubling)
}
