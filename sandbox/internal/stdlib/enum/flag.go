package enum

import (
	"math/big"
	"math/bits"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var flagOperators = [...]string{"__or__", "__and__", "__xor__", "__ror__", "__rand__", "__rxor__", "__invert__"}

func init() {
	Flag.Define(defineFlag)
	IntFlag.Define(func(c *o.Class) {
		showAs(c, o.IntClass, Flag)
		for _, name := range flagOperators {
			c.Set(name, Flag.Lookup(name))
		}
	})
}

// bitsOf returns an integer as a big.Int that must not be changed, or nil for any other value.
func bitsOf(v o.Value) *big.Int {
	if integer := o.AsInt(v); integer != nil {
		return o.BigOf(integer)
	}
	return nil
}

func isSingleBit(n *big.Int) bool { return n.Sign() > 0 && int(n.TrailingZeroBits()) == n.BitLen()-1 }

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func defineFlag(c *o.Class) {
	defineGenerator(c, nextBit)
	o.StaticMethod(c, "_numeric_repr_(value, /)", func(t *o.Thread, a []o.Value) o.Value { return o.NewStr(t.Repr(a[0])) })
	o.ClassMethod(c, "def _missing_(value)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value { return combine(t, class, a[0]) })
	o.ClassMethod(c, "def _iter_member_(value)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		return iterate(slices.DeleteFunc(tableOf(class).members(t), func(member o.Value) bool {
			return !t.Truth(t.Binary(o.And, valueOf(t, member), a[0]))
		}))
	})
	o.Method(c, "def __iter__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.IterValue(t.CallMethod(self, "_iter_member_", valueOf(t, self)))
	})
	o.Method(c, "def __len__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		count := 0
		for _, word := range o.BigOf(t.IndexValue(valueOf(t, self))).Bits() {
			count += bits.OnesCount(uint(word))
		}
		return o.Int(count)
	})
	o.Method(c, "def __bool__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Bool(t.Truth(valueOf(t, self))) })
	o.Method(c, "def __contains__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], o.ClassOf(self)) {
			panic(o.TypeError.Errorf("unsupported operand type(s) for 'in': '%s' and '%s'", o.ClassOf(a[0]).QualName, o.ClassOf(self).QualName))
		}
		return o.Bool(t.Equal(t.Binary(o.And, valueOf(t, a[0]), valueOf(t, self)), valueOf(t, a[0])))
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		label := o.ClassOf(self).Name
		if name := nameOf(t, self); !o.IsNone(name) {
			label += "." + t.Str(name)
		}
		return o.NewStr("<" + label + ": " + valueRepr(t, self) + ">")
	})
	o.Method(c, "def __str__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if name := nameOf(t, self); !o.IsNone(name) {
			return o.NewStr(o.ClassOf(self).Name + "." + t.Str(name))
		}
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(valueOf(t, self)) + ")")
	})
	defineFlagOperators(c)
}

func defineFlagOperators(c *o.Class) {
	for op, symbol := range map[o.Operator]string{o.Or: "|", o.And: "&", o.Xor: "^"} {
		c.Set("__r"+op.Method()[2:], o.Method(c, "def "+op.Method()+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			class, other := o.ClassOf(self), a[0]
			if o.IsInstance(other, class) {
				other = valueOf(t, other)
			} else if dataType := tableOf(class).dataType; dataType == o.ObjectClass || !o.IsInstance(other, dataType) {
				return o.NotImplemented
			}
			for flag, value := range [...]o.Value{valueOf(t, self), other} {
				if o.IsNone(value) {
					panic(o.TypeError.Errorf("'%s' cannot be combined with other flags with %s", t.Str([...]o.Value{self, a[0]}[flag]), symbol))
				}
			}
			return t.Call(class, t.Binary(op, valueOf(t, self), other))
		}))
	}
	o.Method(c, "def __invert__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if o.IsNone(valueOf(t, self)) {
			panic(o.TypeError.Errorf("'%s' cannot be inverted", t.Str(self)))
		}
		tb, inverted := tableOf(o.ClassOf(self)), t.Invert(valueOf(t, self))
		if tb.boundary != "eject" && tb.boundary != "keep" {
			inverted = t.Binary(o.And, inverted, o.NewBigInt(new(big.Int).Set(&tb.singleFlags)))
		}
		return t.Call(o.ClassOf(self), inverted)
	})
}

func nextBit(t *o.Thread, _, start o.Value, earlier []o.Value) o.Value {
	if len(earlier) == 0 {
		if o.IsNone(start) {
			return o.Int(1)
		}
		return start
	}
	highest := greatest(t, earlier)
	if bitsOf(highest) == nil {
		panic(o.TypeError.Errorf("invalid flag value %s", t.Repr(highest)))
	}
	return o.NewBigInt(powerOfTwo(bitsOf(highest).BitLen()))
}

// combine returns the flag for a value that no member has.
func combine(t *o.Thread, class *o.Class, given o.Value) o.Value {
	if bitsOf(given) == nil {
		panic(notValid(t, class, given))
	}
	tb, n := tableOf(class), new(big.Int).Set(bitsOf(given))
	width := tb.allFlags.BitLen()
	if tb.isOutOfBounds(n) {
		switch tb.boundary {
		case "conform":
			n.And(n, &tb.allFlags)
		case "eject":
			return given
		case "keep":
			width = max(width, n.BitLen())
		default:
			width = max(width, n.BitLen())
			panic(o.ValueError.Errorf("%s invalid value %s\n    given %s\n  allowed %s",
				t.Repr(class), t.Repr(given), showBits(n, width), showBits(&tb.allFlags, width)))
		}
	}
	if n.Sign() < 0 {
		n.Add(n, powerOfTwo(width))
	}
	value := o.NewBigInt(n)
	if known := tb.find(t, value); known != nil {
		return known
	}
	args := []o.Value{class, value}
	if tb.dataType == o.ObjectClass {
		args = args[:1]
	}
	flag := t.CallMethod(tb.dataType, "__new__", args...)
	if t.LookupAttr(flag, "_value_") == nil {
		t.SetAttr(flag, "_value_", value)
	}
	t.SetAttr(flag, "_name_", tb.nameCombination(t, class, value))
	return tb.byValue.SetDefault(t, value, flag)
}

// isOutOfBounds reports whether n has bits that no member has. A negative n counts down from all of them.
func (tb *table) isOutOfBounds(n *big.Int) bool {
	limit := powerOfTwo(tb.allFlags.BitLen())
	gaps := new(big.Int).Sub(limit, big.NewInt(1))
	gaps.Xor(gaps, &tb.allFlags)
	return n.Cmp(limit) >= 0 || n.CmpAbs(limit) > 0 || gaps.And(gaps, n).Sign() != 0
}

// showBits writes n in two's complement, with the sign bit apart.
func showBits(n *big.Int, width int) string {
	sign := "0b0 "
	if n.Sign() < 0 {
		sign, n = "0b1 ", new(big.Int).Add(n, powerOfTwo(width))
	}
	digits := n.Text(2)
	return sign + strings.Repeat("0", max(0, width-len(digits))) + digits
}

func (tb *table) nameCombination(t *o.Thread, class *o.Class, value o.Value) o.Value {
	n, parts := bitsOf(value), t.Collect(t.CallMethod(class, "_iter_member_", value))
	if new(big.Int).AndNot(n, &tb.singleFlags).Sign() != 0 {
		// Members with several bits may cover what the single ones leave.
		for _, member := range tb.byName.All() {
			own := bitsOf(valueOf(t, member))
			if t.Tick(); own != nil && own.Sign() != 0 && new(big.Int).AndNot(own, n).Sign() == 0 && generics.IndexOf(parts, member) < 0 {
				parts = append(parts, member)
			}
		}
	}
	if len(parts) == 0 {
		return o.None
	}
	unnamed := new(big.Int).Set(n)
	name := generics.Join(t, parts, "|", func(t *o.Thread, member o.Value) string {
		unnamed.AndNot(unnamed, o.BigOf(t.IndexValue(valueOf(t, member))))
		return t.Str(nameOf(t, member))
	})
	switch {
	case unnamed.Sign() == 0:
		return o.NewStr(name)
	case tb.boundary == "strict":
		panic(o.ValueError.Errorf("%s: no members with value %s", t.Repr(class), t.Repr(o.NewBigInt(unnamed))))
	}
	return o.NewStr(name + "|" + t.Str(t.CallMethod(class, "_numeric_repr_", o.NewBigInt(unnamed))))
}
