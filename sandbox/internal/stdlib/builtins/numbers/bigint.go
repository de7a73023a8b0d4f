package numbers

import (
	"math"
	"math/big"
	"math/bits"
	"sync"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// The functions here never change their arguments, and obey the limits on time and size.

// Multiply is x * y.
func Multiply(t *o.Thread, x, y *big.Int) *big.Int {
	t.Tick()
	return multiplyInto(newResult(), x, y)
}

func multiplyInto(product, x, y *big.Int) *big.Int {
	if x.Sign() != 0 && y.Sign() != 0 {
		o.CheckIntBits(int64(x.BitLen()) + int64(y.BitLen()) - 1)
	}
	return product.Mul(x, y)
}

// newResult returns a zero that comes with room for a few words, which most results fit.
func newResult() *big.Int {
	block := new(struct {
		number big.Int
		words  [4]big.Word
	})
	return block.number.SetBits(block.words[:0])
}

// FloorDivide is divmod, for a y that isn't zero.
func FloorDivide(x, y *big.Int) (quotient, remainder *big.Int) {
	quotient, remainder = newResult().QuoRem(x, y, newResult())
	if remainder.Sign() == -y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		remainder.Add(remainder, y)
	}
	return quotient, remainder
}

// NearestQuotient is x / y for a positive y, rounded half to even.
func NearestQuotient(x, y *big.Int) *big.Int {
	quotient, remainder := FloorDivide(x, y)
	if order := remainder.Lsh(remainder, 1).Cmp(y); order > 0 || order == 0 && quotient.Bit(0) == 1 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient
}

// TrueDivide is x / y for a y that isn't zero, correctly rounded.
func TrueDivide(x, y *big.Int) float64 {
	dividend, divisor := new(big.Int).Abs(x), new(big.Int).Abs(y)
	shift := 64 + y.BitLen() - x.BitLen()
	if shift > 0 {
		dividend.Lsh(dividend, uint(shift))
	} else {
		divisor.Lsh(divisor, uint(-shift))
	}
	quotient, remainder := dividend.QuoRem(dividend, divisor, new(big.Int))
	// The last bit stands for the remainder, so that a near tie doesn't round as a tie.
	if remainder.Sign() != 0 {
		quotient.SetBit(quotient, 0, 1)
	}
	exact := new(big.Float).SetInt(quotient)
	result, _ := exact.SetMantExp(exact, -shift).Float64()
	if math.IsInf(result, 0) {
		panic(o.OverflowError.Errorf("integer division result too large for a float"))
	}
	if (x.Sign() < 0) != (y.Sign() < 0) {
		return -result
	}
	return result
}

// Frexp splits an integer of any size into a rounded fraction and a power of two.
func Frexp(x *big.Int) (fraction float64, exponent int) {
	rounded := new(big.Float).SetPrec(53).SetInt(x)
	exponent = rounded.MantExp(rounded)
	fraction, _ = rounded.Float64()
	return fraction, exponent
}

// Power is base ** exponent, for an exponent that isn't negative.
func Power(t *o.Thread, base, exponent *big.Int) *big.Int {
	t.Tick()
	if base.BitLen() > 1 {
		fraction, twos := Frexp(base)
		count, _ := exponent.Float64()
		o.CheckIntBits(int64(min(count*(math.Log2(math.Abs(fraction))+float64(twos)), 2*o.MaxIntBits)))
	} else if exponent.Sign() > 0 {
		exponent = big.NewInt(2 - int64(exponent.Bit(0)))
	}
	return new(big.Int).Exp(base, exponent, nil)
}

// smallPowersOfTen serves decimal arithmetic at its usual precisions.
var smallPowersOfTen = sync.OnceValue(func() *[128]big.Int {
	powers := new([128]big.Int)
	powers[0].SetInt64(1)
	for i := 1; i < len(powers); i++ {
		powers[i].Mul(&powers[i-1], big.NewInt(10))
	}
	return powers
})

// PowerOfTen is 10 ** exponent, for an exponent that isn't negative. The result must not be changed.
func PowerOfTen(t *o.Thread, exponent int) *big.Int {
	if powers := smallPowersOfTen(); exponent < len(powers) {
		return &powers[exponent]
	}
	return Power(t, big.NewInt(10), big.NewInt(int64(exponent)))
}

// CountDigits counts the decimal digits of an n that isn't negative, unless it has more than about 120.
func CountDigits(n *big.Int) (count int, isShort bool) {
	// The estimate from the bits is right, or one too few.
	count = max(n.BitLen()-1, 0)*30103/100000 + 1
	powers := smallPowersOfTen()
	if count >= len(powers) {
		return 0, false
	}
	if n.Cmp(&powers[count]) >= 0 {
		count++
	}
	return count, true
}

// smallPower is Power within 63 bits.
func smallPower(base, exponent int64) (power int64, fits bool) {
	if exponent < 0 || exponent > 63 || int64(bits.Len64(uint64(max(base, -base))))*exponent > 63 {
		return 0, false
	}
	for power = 1; exponent > 0; base, exponent = base*base, exponent/2 {
		if exponent%2 == 1 {
			power *= base
		}
	}
	return power, true
}

// wordStepsAtOnce is how many word multiplications one call into math/big may take: about 0.1 s.
const wordStepsAtOnce = 1 << 26

// quadraticBitsAtOnce is the size up to which math/big's quadratic GCD takes about as long.
const quadraticBitsAtOnce = 1 << 18

// ModularPower is pow(base, exponent, modulus).
func ModularPower(t *o.Thread, base, exponent, modulus *big.Int) *big.Int {
	if modulus.Sign() == 0 {
		panic(o.ValueError.Errorf("pow() 3rd argument cannot be 0"))
	}
	size, result := new(big.Int).Abs(modulus), big.NewInt(1)
	if size.Cmp(result) == 0 {
		return new(big.Int)
	}
	base = new(big.Int).Mod(base, size)
	if exponent.Sign() < 0 {
		base, exponent = modularInverse(t, base, size), new(big.Int).Neg(exponent)
	}
	if words := len(size.Bits()) + 4; words*words*exponent.BitLen() < wordStepsAtOnce {
		result.Exp(base, exponent, size)
	} else {
		for bit := exponent.BitLen() - 1; bit >= 0; bit-- {
			t.Tick()
			result.Mod(result.Mul(result, result), size)
			if t.Tick(); exponent.Bit(bit) == 1 {
				result.Mod(result.Mul(result, base), size)
			}
		}
	}
	if modulus.Sign() < 0 && result.Sign() != 0 {
		result.Add(result, modulus)
	}
	return result
}

func modularInverse(t *o.Thread, value, modulus *big.Int) *big.Int {
	a, b := modulus, value
	// Modulo the modulus, a is aFactor * value and b is bFactor * value.
	aFactor, bFactor := new(big.Int), big.NewInt(1)
	for b.BitLen() > quadraticBitsAtOnce {
		t.Tick()
		quotient, remainder := FloorDivide(a, b)
		a, b = b, remainder
		aFactor, bFactor = bFactor, aFactor.Sub(aFactor, quotient.Mul(quotient, bFactor))
	}
	x, y := new(big.Int), new(big.Int)
	if new(big.Int).GCD(x, y, a, b).BitLen() != 1 {
		panic(o.ValueError.Errorf("base is not invertible for the given modulus"))
	}
	return x.Mod(x.Add(x.Mul(x, aFactor), y.Mul(y, bFactor)), modulus)
}

// GCD is the greatest common divisor.
func GCD(t *o.Thread, x, y *big.Int) *big.Int {
	if x.IsInt64() && y.IsInt64() {
		a, b := x.Int64(), y.Int64()
		for b != 0 {
			a, b = b, a%b
		}
		divisor := big.NewInt(a)
		return divisor.Abs(divisor)
	}
	if t.Tick(); min(x.BitLen(), y.BitLen()) > quadraticBitsAtOnce {
		x, y = new(big.Int).Abs(x), new(big.Int).Abs(y)
		for spare := new(big.Int); y.BitLen() > quadraticBitsAtOnce; x, y = y, x {
			t.Tick()
			spare.QuoRem(x, y, x)
		}
	}
	return new(big.Int).GCD(nil, nil, x, y)
}

// SquareRoot is the floor of the root of an x that isn't negative.
func SquareRoot(t *o.Thread, x *big.Int) *big.Int {
	if x.BitLen() <= 52 {
		// A float holds so few bits exactly, and its root is correctly rounded.
		return big.NewInt(int64(math.Sqrt(float64(x.Int64()))))
	}
	if x.BitLen() <= 1<<12 {
		return new(big.Int).Sqrt(x)
	}
	// The root of the upper half has enough digits for one Newton step to land on the answer, or one above.
	shift := uint(x.BitLen()/4 - 1)
	root := SquareRoot(t, new(big.Int).Rsh(x, 2*shift))
	root.Lsh(root, shift)
	t.Tick()
	root.Rsh(root.Add(root, new(big.Int).Quo(x, root)), 1)
	for new(big.Int).Mul(root, root).Cmp(x) > 0 {
		t.Tick()
		root.Sub(root, big.NewInt(1))
	}
	return root
}
