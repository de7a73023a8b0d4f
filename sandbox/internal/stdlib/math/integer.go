package math

import (
	"math"
	"math/big"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

func integer(t *o.Thread, v o.Value) *big.Int { return o.BigOf(t.IndexValue(v)) }

func addIntegral(m *o.Module) {
	m.Func("gcd(*integers)", func(t *o.Thread, a []o.Value) o.Value {
		divisor := new(big.Int)
		for v := range t.Each(a[0]) {
			divisor = numbers.GCD(t, divisor, integer(t, v))
		}
		return o.NewBigInt(divisor)
	}).WithShortcut(smallGCD)
	m.Func("lcm(*integers)", func(t *o.Thread, a []o.Value) o.Value {
		multiple := big.NewInt(1)
		for v := range t.Each(a[0]) {
			if n := integer(t, v); multiple.Sign() != 0 {
				multiple = numbers.Multiply(t, multiple.Quo(multiple, numbers.GCD(t, multiple, n)), n)
			}
		}
		return o.NewBigInt(multiple.Abs(multiple))
	})
	m.Func("isqrt(n, /)", func(t *o.Thread, a []o.Value) o.Value {
		n := integer(t, a[0])
		if n.Sign() < 0 {
			panic(o.ValueError.Errorf("isqrt() argument must be nonnegative"))
		}
		return o.NewBigInt(numbers.SquareRoot(t, n))
	})
	m.Func("factorial(n, /)", func(t *o.Thread, a []o.Value) o.Value { return factorial(t, integer(t, a[0])) })
	m.Func("perm(n, k=None, /)", func(t *o.Thread, a []o.Value) o.Value {
		if a[1] == o.None {
			return factorial(t, integer(t, a[0]))
		}
		n, k := selection(t, a)
		if k.Cmp(n) > 0 {
			return o.Int(0)
		}
		return o.NewBigInt(falling(t, n, countOf(k, "k must")))
	})
	m.Func("comb(n, k, /)", func(t *o.Thread, a []o.Value) o.Value {
		n, k := selection(t, a)
		if rest := new(big.Int).Sub(n, k); rest.Sign() < 0 {
			return o.Int(0)
		} else if rest.Cmp(k) < 0 {
			k = rest
		}
		return o.NewBigInt(choose(t, n, countOf(k, "min(n - k, k) must")))
	})
}

func smallGCD(t *o.Thread, first, second, third o.Value) o.Value {
	x, isSmall := first.(o.Int)
	y, ok := second.(o.Int)
	if !isSmall || !ok || third != nil || x < 0 || y < 0 {
		return nil
	}
	for y != 0 {
		x, y = y, x%y
	}
	return t.Int(int64(x))
}

func selection(t *o.Thread, a []o.Value) (n, k *big.Int) {
	switch n, k = integer(t, a[0]), integer(t, a[1]); {
	case n.Sign() < 0:
		panic(o.ValueError.Errorf("n must be a non-negative integer"))
	case k.Sign() < 0:
		panic(o.ValueError.Errorf("k must be a non-negative integer"))
	}
	return n, k
}

// countOf reads a number of factors, each of which adds about a bit to the result, or more.
func countOf(k *big.Int, subject string) int64 {
	if !k.IsInt64() {
		panic(o.OverflowError.Errorf("%s not exceed %d", subject, int64(math.MaxInt64)))
	}
	o.CheckIntBits(k.Int64())
	return k.Int64()
}

func factorial(t *o.Thread, n *big.Int) o.Value {
	if n.Sign() < 0 {
		panic(o.ValueError.Errorf("factorial() not defined for negative values"))
	}
	return o.NewBigInt(falling(t, n, countOf(n, "factorial() argument should")))
}

func minus(n *big.Int, k int64) *big.Int { return new(big.Int).Sub(n, big.NewInt(k)) }

// falling multiplies count integers down from n, by halves so that the operands stay balanced.
func falling(t *o.Thread, n *big.Int, count int64) *big.Int {
	switch {
	case count == 1:
		return n
	case count == 0 || count*int64(n.BitLen()) < 64:
		product := int64(1)
		for i := range count {
			product *= n.Int64() - i
		}
		return big.NewInt(product)
	}
	half := count / 2
	return numbers.Multiply(t, falling(t, n, half), falling(t, minus(n, half), count-half))
}

// choose works in stages when k is large, since the falling product is far larger than the result.
func choose(t *o.Thread, n *big.Int, k int64) *big.Int {
	if k <= 1024 {
		return new(big.Int).Quo(falling(t, n, k), falling(t, big.NewInt(k), k))
	}
	half := k / 2
	ways := numbers.Multiply(t, choose(t, n, half), choose(t, minus(n, half), k-half))
	return ways.Quo(ways, choose(t, big.NewInt(k), half))
}
