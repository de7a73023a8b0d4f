package libm

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestAWholePowerIsCorrectlyRounded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Thousandths have full mantissas, so their powers are never ties.
		base, exponent := float64(rapid.IntRange(1, 5000).Draw(t, "thousandths"))/1000, rapid.IntRange(1, 40).Draw(t, "exponent")
		exact := new(big.Float).SetPrec(53 * 41).SetInt64(1)
		for range exponent {
			exact.Mul(exact, big.NewFloat(base))
		}
		want, _ := exact.Float64()
		assert.Equal(t, want, Pow(base, float64(exponent)))
	})
}

func TestExactResultsAreExact(t *testing.T) {
	for n := range 23 {
		assert.Equal(t, float64(n), Log10(math.Pow10(n)))
		assert.Equal(t, float64(n), Cbrt(float64(n*n*n)))
		assert.Equal(t, float64(-40*n), Log2(math.Ldexp(1, -40*n)))
	}
	assert.Equal(t, 120.0, Gamma(6))
	assert.Equal(t, math.Ldexp(5, 1000), Hypot(math.Ldexp(3, 1000), math.Ldexp(4, 1000)))
}

func TestEachFunctionIsNearGos(t *testing.T) {
	for name, pair := range map[string][2]func(float64) float64{
		"exp": {Exp, math.Exp}, "log": {Log, math.Log}, "sin": {Sin, math.Sin}, "cos": {Cos, math.Cos}, "tan": {Tan, math.Tan},
		"asin": {Asin, math.Asin}, "acos": {Acos, math.Acos}, "atan": {Atan, math.Atan}, "sinh": {Sinh, math.Sinh},
		"cosh": {Cosh, math.Cosh}, "tanh": {Tanh, math.Tanh}, "asinh": {Asinh, math.Asinh}, "gamma": {Gamma, math.Gamma},
	} {
		for x := 0.013; x < 0.99; x += 0.037 {
			assert.InEpsilon(t, pair[1](x), pair[0](x), 1e-13, "%s(%v)", name, x)
		}
		assert.True(t, math.IsNaN(pair[0](math.NaN())), name)
	}
}
