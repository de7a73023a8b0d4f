// Package numbers is Python's numbers module: the abstract classes of the numeric tower.
package numbers

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	concrete "github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
)

// The tower, from the top.
var (
	Number   = abc.NewClass("numbers.Number")
	Complex  = abc.NewClass("numbers.Complex", Number)
	Real     = abc.NewClass("numbers.Real", Complex)
	Rational = abc.NewClass("numbers.Rational", Real)
	Integral = abc.NewClass("numbers.Integral", Rational)
)

// The abstract methods that each level adds.
const (
	complexMethods = "__abs__ __add__ __radd__ __mul__ __rmul__ __truediv__ __rtruediv__ __pow__ __rpow__ __neg__ __pos__ __eq__ "
	realMethods    = "__trunc__ __floor__ __ceil__ __round__ __floordiv__ __rfloordiv__ __mod__ __rmod__ __lt__ __le__ "
	bitwiseMethods = "__lshift__ __rlshift__ __rshift__ __rrshift__ __and__ __rand__ __xor__ __rxor__ __or__ __ror__ __invert__ "
)

func init() {
	o.RegisterModule("numbers", func(_ *o.Thread, m *o.Module) { m.Classes(Number, Complex, Real, Rational, Integral) })
	Number.Define(func(c *o.Class) {
		c.Set("__hash__", o.None)
		abc.Finish(c)
	})
	Complex.Define(defineComplex)
	Real.Define(defineReal)
	Rational.Define(defineRational)
	Integral.Define(defineIntegral)
	abc.RegisterNative(Number, "decimal.Decimal")
	abc.RegisterNative(Complex, "complex")
	abc.RegisterNative(Real, "float")
	abc.RegisterNative(Integral, "int")
}

// finish declares the abstract members that the class adds, and lists them with those that it inherits.
func finish(c *o.Class, inherited, methods string, properties ...string) {
	for _, name := range strings.Fields(methods) {
		abc.Abstract(o.VariadicMethod(c, name, func(*o.Thread, o.Value, []o.Value, []string) o.Value {
			panic(o.NotImplementedError.New())
		}))
	}
	for _, name := range properties {
		o.Getter(c, name, func(*o.Thread, o.Value) o.Value { panic(o.NotImplementedError.New()) })
	}
	abc.Finish(c, slices.Concat(strings.Fields(inherited+methods), properties)...)
}

func defineComplex(c *o.Class) {
	o.Method(c, "def __bool__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Compare(o.Ne, self, o.Int(0)) })
	o.Method(c, "def __sub__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return t.Binary(o.Add, self, t.Negate(a[0])) })
	o.Method(c, "def __rsub__(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return t.Binary(o.Add, t.Negate(self), a[0]) })
	finish(c, "", complexMethods+"__complex__ conjugate", "real", "imag")
}

func defineReal(c *o.Class) {
	o.DefineOperator(c, o.DivMod, func(t *o.Thread, left, right o.Value) o.Value {
		return o.NewTuple(t.Binary(o.FloorDiv, left, right), t.Binary(o.Mod, left, right))
	})
	o.Method(c, "def __complex__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.Complex(complex(concrete.ToFloat(t, self), 0))
	})
	o.Method(c, "def conjugate()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Plus(self) })
	o.Getter(c, "real", (*o.Thread).Plus)
	o.Getter(c, "imag", func(*o.Thread, o.Value) o.Value { return o.Int(0) })
	finish(c, complexMethods, realMethods+"__float__")
}

func defineRational(c *o.Class) {
	o.Method(c, "def __float__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.Binary(o.TrueDiv, concrete.ToInt(t, t.GetAttr(self, "numerator")), concrete.ToInt(t, t.GetAttr(self, "denominator")))
	})
	finish(c, complexMethods+realMethods, "", "numerator", "denominator")
}

func defineIntegral(c *o.Class) {
	o.Method(c, "def __index__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return concrete.ToInt(t, self) })
	o.Method(c, "def __float__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Float(t.Real(concrete.ToInt(t, self))) })
	o.Getter(c, "numerator", (*o.Thread).Plus)
	o.Getter(c, "denominator", func(*o.Thread, o.Value) o.Value { return o.Int(1) })
	finish(c, complexMethods+realMethods, bitwiseMethods+"__int__")
}
