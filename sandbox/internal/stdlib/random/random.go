// Package random is Python's random module. A seed gives the same numbers as in CPython.
package random

import (
	cryptorand "crypto/rand"
	"crypto/sha512"
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Class is Random, whose instances all wrap a twister. SystemClass is SystemRandom.
var (
	Class       = o.NewClass("random.Random").WithDict()
	SystemClass = o.NewClass("random.SystemRandom", Class)
)

var littleEndian = binary.LittleEndian

const stateVersion = 3

func init() {
	o.RegisterModule("random", load)
	Class.Define(define)
	SystemClass.Define(defineSystem)
}

func load(t *o.Thread, m *o.Module) {
	m.Classes(Class, SystemClass)
	seed := o.None
	if fixed := t.Env.Seed(); fixed != nil {
		seed = o.Int(*fixed)
	}
	shared := t.Call(Class, seed)
	for _, name := range Class.OwnNames() {
		if !strings.HasPrefix(name, "_") && name != "VERSION" {
			m.Set(name, t.GetAttr(shared, name))
		}
	}
}

type entropy struct{ stream *rand.ChaCha8 }

// Entropy returns unpredictable bytes, unless the host has fixed the seed: then they are the same in every run.
func Entropy(t *o.Thread, count int) []byte {
	if count < 0 {
		panic(o.ValueError.Errorf("negative argument not allowed"))
	}
	t.Reserve(count, 1)
	e := o.State[entropy](t)
	// Neither source can fail.
	if e.stream == nil {
		var key [32]byte
		if fixed := t.Env.Seed(); fixed != nil {
			littleEndian.PutUint64(key[:], uint64(*fixed))
		} else {
			_, _ = cryptorand.Read(key[:])
			for word := range slices.Chunk(key[:], 8) {
				littleEndian.PutUint64(word, uint64(t.Env.Observe(int64(littleEndian.Uint64(word)))))
			}
		}
		e.stream = rand.NewChaCha8(key)
	}
	data := make([]byte, count)
	_, _ = e.stream.Read(data)
	return data
}

func seedNumber(t *o.Thread, seed, version o.Value) *big.Int {
	content, isBytes := o.AsBytes(seed)
	if text, ok := o.As[*o.Str](seed); ok {
		content, isBytes = text.String(), true
	}
	switch {
	case seed == o.None:
		return new(big.Int).SetBytes(Entropy(t, 32))
	case o.AsInt(seed) != nil:
		return o.BigOf(o.AsInt(seed))
	case o.IsInstance(seed, o.FloatClass):
		return new(big.Int).SetUint64(uint64(t.Hash(seed)))
	case !isBytes:
		panic(o.TypeError.Errorf("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray."))
	case !t.Equal(version, o.Int(2)):
		panic(o.Unsupported("seeding from text with a version other than 2"))
	}
	digest := sha512.Sum512([]byte(content))
	return new(big.Int).SetBytes(append([]byte(content), digest[:]...))
}

func bitCount(t *o.Thread, v o.Value) int {
	count := t.ClampedIndex(t.IndexValue(v))
	if count > math.MaxInt32 {
		panic(o.OverflowError.Errorf("Python int too large to convert to C int"))
	}
	if count < 0 {
		panic(o.ValueError.Errorf("number of bits must be non-negative"))
	}
	o.CheckIntBits(int64(count))
	return count
}

// source is a Random as its methods use it: through random and getrandbits, which a subclass may override.
type source struct {
	t    *o.Thread
	self o.Value
	// plain is set when nothing is overridden.
	plain *twister
}

func twisterOf(self o.Value) *twister {
	g, ok := o.As[*twister](self)
	if !ok {
		panic(o.TypeError.Errorf("'%s' object was not made by Random.__new__()", o.TypeName(self)))
	}
	return g
}

func method(c *o.Class, signature string, run func(s source, a []o.Value) o.Value) {
	o.Method(c, "def "+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		s := source{t: t, self: self}
		// Any attribute besides gauss_next may be a replaced method.
		if o.ClassOf(self) == Class && o.AttributesOf(self).Dict().Len() <= 1 {
			s.plain = twisterOf(self)
		}
		return run(s, a)
	})
}

func (s source) float() float64 {
	if s.t.Tick(); s.plain != nil {
		return s.plain.float()
	}
	return s.t.Real(s.t.CallMethod(s.self, "random"))
}

func (s source) bits(count int) o.Value {
	if s.t.Tick(); s.plain != nil {
		return s.plain.bits(count)
	}
	return s.t.IndexValue(s.t.CallMethod(s.self, "getrandbits", o.Int(count)))
}

// hasOnlyFloats reports whether a subclass has replaced random and left getrandbits behind.
func (s source) hasOnlyFloats() bool {
	for _, class := range o.ClassOf(s.self).MRO {
		if hasBits := class.Own("getrandbits") != nil; hasBits || class.Own("random") != nil {
			return !hasBits
		}
	}
	return false
}

// below draws an integer under a positive limit.
func (s source) below(limit o.Value) o.Value {
	const floats = 1 << 53
	if s.plain == nil && s.hasOnlyFloats() {
		n, ok := limit.(o.Int)
		if !ok || n >= floats {
			panic(o.Unsupported("a range of 2**53 or more without getrandbits()"))
		}
		for fair := float64(floats-floats%n) / floats; ; {
			if drawn := s.float(); drawn < fair {
				return o.Int(drawn*floats) % n
			}
		}
	}
	for count := o.BigOf(limit).BitLen(); ; {
		if drawn := s.bits(count); s.t.Test(o.Lt, drawn, limit) {
			return drawn
		}
	}
}

func (s source) index(limit int) int { return s.t.Index(s.below(o.Int(limit))) }

func define(c *o.Class) {
	o.VariadicConstructor(c, func(_ *o.Thread, class *o.Class, _ []o.Value, _ []string) o.Value {
		g := new(twister)
		g.seed(new(big.Int))
		return o.NewInstance(class, g)
	})
	o.DictAttribute(c)
	c.Set("VERSION", o.Int(stateVersion))
	method(c, "__init__(x=None)", func(s source, a []o.Value) o.Value {
		s.t.CallMethod(s.self, "seed", a[0])
		return s.keepGauss(o.None)
	})
	method(c, "seed(a=None, version=2)", func(s source, a []o.Value) o.Value {
		twisterOf(s.self).seed(seedNumber(s.t, a[0], a[1]))
		return s.keepGauss(o.None)
	})
	o.Method(c, "random()", func(t *o.Thread, g *twister, _ []o.Value) o.Value { return t.Float(g.float()) })
	o.Method(c, "getrandbits(k, /)", func(t *o.Thread, g *twister, a []o.Value) o.Value { return g.bits(bitCount(t, a[0])) })
	method(c, "randbytes(n)", func(s source, a []o.Value) o.Value {
		if count, ok := a[0].(o.Int); ok && s.plain != nil && count >= 0 && count <= math.MaxInt32/8 {
			// By way of an integer, the size would be capped.
			s.t.Reserve(int(count), 1)
			return o.Bytes(s.plain.bytes(8 * int(count)))
		}
		return s.t.CallMethod(s.bits(bitCount(s.t, s.t.Binary(o.Mul, a[0], o.Int(8)))), "to_bytes", a[0], o.NewStr("little"))
	})
	method(c, "getstate()", func(s source, _ []o.Value) o.Value {
		return o.NewTuple(o.Int(stateVersion), twisterOf(s.self).state(), s.t.GetAttr(s.self, "gauss_next"))
	})
	method(c, "setstate(state)", func(s source, a []o.Value) o.Value {
		if version := s.t.GetItem(a[0], o.Int(0)); !s.t.Equal(version, o.Int(stateVersion)) {
			panic(o.ValueError.Errorf("state with version %s passed to Random.setstate() of version %d", s.t.Str(version), stateVersion))
		}
		parts := s.t.Unpack(a[0], 3)
		vector, spare := parts[1], parts[2]
		twisterOf(s.self).restore(s.t, vector)
		return s.keepGauss(spare)
	})
	method(c, "__getstate__()", func(s source, _ []o.Value) o.Value { return s.t.CallMethod(s.self, "getstate") })
	method(c, "__setstate__(state)", func(s source, a []o.Value) o.Value { return s.t.CallMethod(s.self, "setstate", a[0]) })
	method(c, "__reduce__()", func(s source, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(s.self), o.EmptyTuple, s.t.CallMethod(s.self, "getstate"))
	})
	defineChoices(c)
	defineDistributions(c)
}

// keepGauss stores the second number of a pair from gauss, and returns None.
func (s source) keepGauss(spare o.Value) o.Value {
	s.t.SetAttr(s.self, "gauss_next", spare)
	return o.None
}

func defineSystem(c *o.Class) {
	method(c, "random()", func(s source, _ []o.Value) o.Value {
		return o.Float(littleEndian.Uint64(Entropy(s.t, 8))>>11) / (1 << 53)
	})
	method(c, "getrandbits(k)", func(s source, a []o.Value) o.Value {
		count := bitCount(s.t, a[0])
		n := new(big.Int).SetBytes(Entropy(s.t, (count+7)/8))
		return o.NewBigInt(n.Rsh(n, uint(-count&7)))
	})
	method(c, "randbytes(n)", func(s source, a []o.Value) o.Value { return o.Bytes(Entropy(s.t, s.t.Index(a[0]))) })
	method(c, "seed(*args, **kwds)", func(source, []o.Value) o.Value { return o.None })
	for _, name := range []string{"getstate", "setstate"} {
		method(c, name+"(*args, **kwds)", func(source, []o.Value) o.Value {
			panic(o.NotImplementedError.Errorf("System entropy source does not have state."))
		})
	}
}
