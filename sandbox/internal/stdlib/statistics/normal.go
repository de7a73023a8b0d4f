package statistics

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
)

var normalClass = o.NewClass("statistics.NormalDist")

type normal struct{ mu, sigma float64 }

func (*normal) Type() *o.Type { return normalClass.AsType() }

func (n *normal) parameters() *o.Tuple { return o.NewTuple(o.Float(n.mu), o.Float(n.sigma)) }

func (n *normal) variance() float64 { return float64(n.sigma * n.sigma) }

func requireSpread(spread float64, method string) {
	if spread == 0 {
		panic(errorClass.Errorf("%s() not defined when sigma is zero", method))
	}
}

func (n *normal) cdf(x float64) float64 { return (1 + math.Erf((x-n.mu)/(n.sigma*math.Sqrt2))) / 2 }

// probit is the standard normal's inverse: Go's estimate, improved by Newton's method.
func probit(p float64) float64 {
	if p <= 0 || p >= 1 {
		panic(errorClass.Errorf("p must be in the range 0.0 < p < 1.0"))
	}
	density := func(x float64) float64 { return libm.Exp(-x*x/2) / math.Sqrt(2*math.Pi) }
	tail := min(p, 1-p)
	x := math.Sqrt2 * math.Erfinv(1-2*tail)
	if tail > 0.25 {
		return math.Copysign(x-(math.Erf(x/math.Sqrt2)/2-(0.5-tail))/density(x), p-0.5)
	}
	if math.IsInf(x, 0) {
		x = math.Sqrt(-2*libm.Log(tail)) - 0.25
	}
	// The logarithm of the tail is nearly straight, so a few steps do from any start.
	for range 8 {
		beyond := math.Erfc(x/math.Sqrt2) / 2
		if beyond == 0 {
			break
		}
		step := math.Log1p((beyond-tail)/tail) * beyond / density(x)
		if x += step; math.Abs(step) < 1e-9 {
			break
		}
	}
	return math.Copysign(x, p-0.5)
}

// quantilesAt lists the quantiles at count probabilities.
func (n *normal) quantilesAt(t *o.Thread, count int, probability func(i int) float64) *o.List {
	t.Reserve(count, o.ValueSize)
	items := make([]o.Value, max(count, 0))
	for i := range items {
		t.Tick()
		items[i] = t.Float(n.mu + float64(probit(probability(i))*n.sigma))
	}
	return o.NewList(items)
}

// overlap follows Inman and Bradley, 1989: the densities cross at two points, or at one if the spreads are equal.
func (n *normal) overlap(other *normal) float64 {
	if other.sigma < n.sigma || other.sigma == n.sigma && other.mu < n.mu {
		n, other = other, n
	}
	requireSpread(n.variance(), "overlap")
	widening, distance := other.variance()-n.variance(), math.Abs(other.mu-n.mu)
	if widening == 0 {
		return 1 - math.Erf(distance/(2*n.sigma*math.Sqrt2))
	}
	centre := float64(n.mu*other.variance()) - float64(other.mu*n.variance())
	reach := float64(n.sigma * other.sigma * math.Sqrt(float64(distance*distance)+float64(widening*libm.Log(other.variance()/n.variance()))))
	gapAt := func(x float64) float64 { return math.Abs(other.cdf(x) - n.cdf(x)) }
	return 1 - (gapAt((centre+reach)/widening) + gapAt((centre-reach)/widening))
}

func defineNormal(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return new(normal) })
	o.Method(c, "def __init__(mu=0.0, sigma=1.0)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		if t.Test(o.Lt, a[1], o.Float(0)) {
			panic(errorClass.Errorf("sigma must be non-negative"))
		}
		*n = normal{numbers.ToFloat(t, a[0]), numbers.ToFloat(t, a[1])}
		return o.None
	})
	o.ClassMethod(c, "def from_samples(data)", func(t *o.Thread, class *o.Class, a []o.Value) o.Value {
		variance, sum := meanSquare(t, "stdev", a[0], o.None, 1)
		if sum.nonFinite != nil {
			return t.Call(class, variance, variance)
		}
		return t.Call(class, divide(t, sum.total(), sum.count), o.Float(floatRoot(t, variance)))
	})
	for _, name := range []string{"mean", "median", "mode"} {
		o.Getter(c, name, func(_ *o.Thread, n *normal) o.Value { return o.Float(n.mu) })
	}
	o.Getter(c, "stdev", func(_ *o.Thread, n *normal) o.Value { return o.Float(n.sigma) })
	o.Getter(c, "variance", func(_ *o.Thread, n *normal) o.Value { return o.Float(n.variance()) })
	o.Method(c, "def pdf(x)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		requireSpread(n.variance(), "pdf")
		gap := t.Real(a[0]) - n.mu
		return o.Float(libm.Exp(gap*gap/(-2*n.variance())) / math.Sqrt(2*math.Pi*n.variance()))
	})
	o.Method(c, "def cdf(x)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		requireSpread(n.sigma, "cdf")
		return o.Float(n.cdf(t.Real(a[0])))
	})
	o.Method(c, "def zscore(x)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		requireSpread(n.sigma, "zscore")
		return o.Float((t.Real(a[0]) - n.mu) / n.sigma)
	})
	o.Method(c, "def inv_cdf(p)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		return n.quantilesAt(t, 1, func(int) float64 { return t.Real(a[0]) }).Items[0]
	})
	o.Method(c, "def quantiles(n=4)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		count := max(t.Index(a[0]), 1)
		return n.quantilesAt(t, count-1, func(i int) float64 { return float64(i+1) / float64(count) })
	})
	o.Method(c, "def samples(n, *, seed=None)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		generator := o.Value(t.Env.Import("random"))
		if a[1] != o.None {
			generator = t.Call(random.Class, a[1])
		}
		return n.quantilesAt(t, t.Index(a[0]), func(int) float64 { return t.Real(t.CallMethod(generator, "random")) })
	})
	o.Method(c, "def overlap(other)", func(_ *o.Thread, n *normal, a []o.Value) o.Value {
		other, ok := o.As[*normal](a[0])
		if !ok {
			panic(o.TypeError.Errorf("Expected another NormalDist instance"))
		}
		return o.Float(n.overlap(other))
	})
	defineNormalOperators(c)
}

func defineNormalOperators(c *o.Class) {
	combine := func(t *o.Thread, op o.Operator, n *normal, v o.Value) *normal {
		apply := func(x float64, y o.Value) float64 { return t.Real(t.Binary(op, o.Float(x), y)) }
		switch other, isNormal := o.As[*normal](v); {
		case op == o.Mul || op == o.TrueDiv:
			size := o.Float(math.Abs(t.Real(v)))
			return &normal{apply(n.mu, v), apply(n.sigma, size)}
		case isNormal:
			return &normal{apply(n.mu, o.Float(other.mu)), libm.Hypot(n.sigma, other.sigma)}
		}
		return &normal{apply(n.mu, v), n.sigma}
	}
	for name, op := range map[string]o.Operator{"add": o.Add, "radd": o.Add, "sub": o.Sub, "mul": o.Mul, "rmul": o.Mul, "truediv": o.TrueDiv} {
		o.Method(c, "def __"+name+"__(x2)", func(t *o.Thread, n *normal, a []o.Value) o.Value { return combine(t, op, n, a[0]) })
	}
	o.Method(c, "def __rsub__(x2)", func(t *o.Thread, n *normal, a []o.Value) o.Value { return t.Negate(combine(t, o.Sub, n, a[0])) })
	o.Method(c, "def __pos__()", func(_ *o.Thread, n *normal, _ []o.Value) o.Value { return &normal{n.mu, n.sigma} })
	o.Method(c, "def __neg__()", func(_ *o.Thread, n *normal, _ []o.Value) o.Value { return &normal{-n.mu, n.sigma} })
	o.Method(c, "def __eq__(x2)", func(_ *o.Thread, n *normal, a []o.Value) o.Value {
		if other, ok := o.As[*normal](a[0]); ok {
			return o.Bool(*n == *other)
		}
		return o.NotImplemented
	})
	o.Method(c, "def __hash__()", func(t *o.Thread, n *normal, _ []o.Value) o.Value { return o.Int(t.Hash(n.parameters())) })
	// CPython's pickles call this.
	o.Method(c, "def __setstate__(state)", func(t *o.Thread, n *normal, a []o.Value) o.Value {
		state := t.Unpack(a[0], 2)
		n.mu, n.sigma = t.Real(state[0]), t.Real(state[1])
		return o.None
	})
	o.Method(c, "def __reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(t.GetAttr(self, "mean"), t.GetAttr(self, "stdev")))
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "(mu=" + t.Repr(t.GetAttr(self, "mean")) + ", sigma=" + t.Repr(t.GetAttr(self, "stdev")) + ")")
	})
}
