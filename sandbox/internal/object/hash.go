package object

import (
	"math"
	"math/big"
	"math/bits"
)

// HashModulus is the prime by which numbers hash, so that equal ones of any type hash alike.
const HashModulus = 1<<61 - 1

// Hash is hash(v).
func (t *Thread) Hash(v Value) int64 {
	if s, ok := v.(*Str); ok {
		return s.Hash()
	}
	if n, ok := v.(Int); ok && uint64(n) < HashModulus {
		return int64(n)
	}
	return t.hashOther(v)
}

func (t *Thread) hashOther(boxed Value) int64 {
	switch v := boxed.(type) {
	case Int:
		return notMinusOne(int64(v) % HashModulus)
	case *Tuple:
		return t.hashItems(v.Items)
	case Bool:
		return v.Int()
	case Float:
		if v == v {
			return hashFloat(float64(v))
		}
	case *BigInt:
		return notMinusOne(new(big.Int).Rem(v.Big(), big.NewInt(HashModulus)).Int64())
	case Bytes:
		return t.hashBytes(boxed, v)
	case *Set:
		if v.IsFrozen {
			return v.Hash()
		}
	case noneType:
		return 0xfca86420
	}
	return t.hashObject(boxed)
}

// longHashes remembers the hashes of long bytes, which have no field for one, without keeping them alive.
type longHashes struct{ byValue map[Weak]int64 }

func (t *Thread) hashBytes(boxed Value, data Bytes) int64 {
	const shortestRemembered, mostRemembered = 4 << 10, 1 << 10
	if len(data) < shortestRemembered || t.IsPlain {
		return hashText(string(data))
	}
	known, key := State[longHashes](t), NewWeak(boxed)
	hash, ok := known.byValue[key]
	if !ok {
		if hash = hashText(string(data)); len(known.byValue)%mostRemembered == 0 {
			known.byValue = map[Weak]int64{}
		}
		known.byValue[key] = hash
	}
	return hash
}

func (t *Thread) hashObject(v Value) int64 {
	method := ClassOf(v).Lookup("__hash__")
	switch {
	case IsNone(method):
		panic(TypeError.Errorf("unhashable type: '%s'", TypeName(v)))
	case ownerOf(method) == ObjectClass:
		return t.HashIdentity(v)
	}
	switch hash := Unwrap(t.InvokeMember(method, v, nil, nil)).(type) {
	case Int:
		return notMinusOne(int64(hash))
	case Bool, *BigInt:
		return t.hashOther(hash)
	}
	panic(TypeError.Errorf("__hash__ method should return an integer"))
}

// notMinusOne follows CPython, where no hash is -1.
func notMinusOne(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

// Int is the bool as a number.
func (b Bool) Int() int64 {
	if b {
		return 1
	}
	return 0
}

// hashFloat reduces the exact value by the modulus. As that is 2^61 - 1, a power of two is a rotation.
func hashFloat(f float64) int64 {
	sign := int64(1)
	if f < 0 {
		sign, f = -1, -f
	}
	if math.IsInf(f, 0) {
		return sign * 314159
	}
	fraction, exponent := math.Frexp(f)
	mantissa := uint64(fraction * (1 << 53))
	rotation := ((exponent-53)%61 + 61) % 61
	return notMinusOne(sign * int64((mantissa<<rotation)&HashModulus|mantissa>>(61-rotation)))
}

// hashItems gives CPython's value for a tuple, which is a round of xxHash for each item.
func (t *Thread) hashItems(items []Value) int64 {
	const prime1, prime2, prime5 uint64 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	t.Enter(" while hashing")
	sum := prime5
	for _, item := range items {
		sum = bits.RotateLeft64(sum+uint64(t.Hash(item))*prime2, 31) * prime1
	}
	t.Leave()
	if sum += uint64(len(items)) ^ prime5 ^ 3527539; int64(sum) == -1 {
		return 1546275796
	}
	return int64(sum)
}

// hashText is seedless, so that a replayed script prints the same hashes. A snippet that forces
// collisions only spends its own time. The result fits in 32 bits, and is 0 only for "".
func hashText(text string) int64 {
	if text == "" {
		return 0
	}
	const multiplier = 0x9e3779b97f4a7c15
	sum := uint64(len(text))
	mix := func(word uint64) {
		high, low := bits.Mul64(sum^word^0x2d358dccaa6c78a5, multiplier)
		sum = high ^ low
	}
	for ; len(text) >= 8; text = text[8:] {
		mix(uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
			uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56)
	}
	var tail uint64
	for i := range len(text) {
		tail = tail<<8 | uint64(text[i])
	}
	mix(tail << 8)
	return int64(max(uint32(sum^sum>>32), 1))
}
