package random

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	pymath "github.com/periscope/periscope/sandbox/internal/stdlib/math"
)

// Each product that feeds a sum is converted, so that Go doesn't fuse the two and round differently.

const tau = 2 * math.Pi

func log(x float64) float64 {
	if x == 0 {
		return pymath.Checked(math.NaN(), x)
	}
	return pymath.Checked(libm.Log(x), x)
}

func exp(x float64) float64 { return pymath.Checked(libm.Exp(x), x) }

func (s source) divide(x, y float64) float64 {
	return s.t.Real(s.t.Binary(o.TrueDiv, o.Float(x), o.Float(y)))
}

func (s source) power(x, y float64) float64 {
	return s.t.Real(s.t.Binary(o.Pow, o.Float(x), o.Float(y)))
}

// scaled is offset + scale * x, for any kind of number.
func (s source) scaled(offset, scale o.Value, x float64) o.Value {
	return s.t.Binary(o.Add, offset, s.t.Binary(o.Mul, scale, s.t.Float(x)))
}

func defineDistributions(c *o.Class) {
	ofFloats := func(signature string, draw func(s source, first, last float64) float64) {
		method(c, signature, func(s source, a []o.Value) o.Value { return s.t.Float(draw(s, s.t.Real(a[0]), s.t.Real(a[len(a)-1]))) })
	}
	method(c, "uniform(a, b)", func(s source, a []o.Value) o.Value { return s.scaled(a[0], s.t.Binary(o.Sub, a[1], a[0]), s.float()) })
	method(c, "triangular(low=0.0, high=1.0, mode=None)", triangular)
	method(c, "normalvariate(mu=0.0, sigma=1.0)", func(s source, a []o.Value) o.Value { return s.scaled(a[0], a[1], s.normal()) })
	method(c, "gauss(mu=0.0, sigma=1.0)", func(s source, a []o.Value) o.Value { return s.scaled(a[0], a[1], s.gauss()) })
	ofFloats("lognormvariate(mu, sigma)", func(s source, mu, sigma float64) float64 { return exp(mu + float64(s.normal()*sigma)) })
	ofFloats("expovariate(lambd=1.0)", func(s source, rate, _ float64) float64 { return s.divide(s.exponential(), rate) })
	ofFloats("vonmisesvariate(mu, kappa)", source.vonMises)
	ofFloats("gammavariate(alpha, beta)", source.gamma)
	ofFloats("betavariate(alpha, beta)", func(s source, alpha, beta float64) float64 {
		if y := s.gamma(alpha, 1); y != 0 {
			return y / (y + s.gamma(beta, 1))
		}
		return 0
	})
	ofFloats("paretovariate(alpha)", func(s source, alpha, _ float64) float64 { return s.power(1-s.float(), s.divide(-1, alpha)) })
	ofFloats("weibullvariate(alpha, beta)", func(s source, alpha, beta float64) float64 {
		return alpha * s.power(s.exponential(), s.divide(1, beta))
	})
	method(c, "binomialvariate(n=1, p=0.5)", func(s source, a []o.Value) o.Value {
		n, p := s.t.Real(a[0]), s.t.Real(a[1])
		switch {
		case n < 0:
			panic(o.ValueError.Errorf("n must be non-negative"))
		case !(p >= 0 && p <= 1):
			panic(o.ValueError.Errorf("p must be in the range 0.0 <= p <= 1.0"))
		case p == 0:
			return o.Int(0)
		case p == 1:
			return a[0]
		case n == 1:
			return o.AsInt(o.Bool(s.float() < p))
		case p > 0.5:
			return s.t.Binary(o.Sub, a[0], numbers.Truncate(s.binomial(n, 1-p)))
		}
		return numbers.Truncate(s.binomial(n, p))
	})
}

func (s source) exponential() float64 { return -log(1 - s.float()) }

func triangular(s source, a []o.Value) o.Value {
	t, low, high, u, peak := s.t, a[0], a[1], s.float(), 0.5
	if a[2] != o.None {
		if t.Test(o.Eq, low, high) {
			return low
		}
		peak = t.Real(t.Binary(o.TrueDiv, t.Binary(o.Sub, a[2], low), t.Binary(o.Sub, high, low)))
	}
	if u > peak {
		u, peak, low, high = 1-u, 1-peak, high, low
	}
	return s.scaled(low, t.Binary(o.Sub, high, low), pymath.Checked(math.Sqrt(u*peak), peak))
}

// normal uses the ratio of uniforms (Kinderman and Monahan, 1977).
func (s source) normal() float64 {
	const bound = 1.7155277699214135 // 4 e^-½ / √2
	for {
		u, v := s.float(), 1-s.float()
		if z := bound * (u - 0.5) / v; z*z/4 <= -log(v) {
			return z
		}
	}
}

// gauss uses Box and Muller's transform, which gives two numbers at once.
func (s source) gauss() float64 {
	if spare := s.t.GetAttr(s.self, "gauss_next"); spare != o.None {
		s.keepGauss(o.None)
		return s.t.Real(spare)
	}
	angle, radius := s.float()*tau, math.Sqrt(2*s.exponential())
	s.keepGauss(o.Float(libm.Sin(angle) * radius))
	return libm.Cos(angle) * radius
}

// vonMises follows Best and Fisher, 1979.
func (s source) vonMises(mu, kappa float64) float64 {
	if kappa <= 1e-6 {
		return tau * s.float()
	}
	half := 0.5 / kappa
	r := half + math.Sqrt(1+float64(half*half))
	for {
		z := libm.Cos(math.Pi * s.float())
		if d, u := z/(r+z), s.float(); u < 1-float64(d*d) || u <= (1-d)*exp(d) {
			q := 1 / r
			turn := libm.Acos((q + z) / (1 + float64(q*z)))
			if s.float() <= 0.5 {
				turn = -turn
			}
			_, angle := numbers.FloatDivMod(mu+turn, tau)
			return angle
		}
	}
}

func (s source) gamma(alpha, beta float64) float64 {
	switch {
	case alpha <= 0 || beta <= 0:
		panic(o.ValueError.Errorf("gammavariate: alpha and beta must be > 0.0"))
	case alpha > 1:
		return float64(s.largeGamma(alpha) * beta)
	case alpha == 1:
		return float64(s.exponential() * beta)
	}
	return float64(s.smallGamma(alpha) * beta)
}

// largeGamma follows Cheng, 1977.
func (s source) largeGamma(alpha float64) float64 {
	root := math.Sqrt(2*alpha - 1)
	for {
		u := s.float()
		if u <= 1e-7 || u >= 0.9999999 {
			continue
		}
		z, v := u*u*(1-s.float()), log(u/(1-u))/root
		x := float64(alpha * exp(v))
		if r := alpha - 2*math.Ln2 + float64((alpha+root)*v) - x; r+(1+log(4.5))-float64(4.5*z) >= 0 || r >= log(z) {
			return x
		}
	}
}

// smallGamma is Ahrens and Dieter's algorithm GS, 1974.
func (s source) smallGamma(alpha float64) float64 {
	for b := (math.E + alpha) / math.E; ; {
		if p := float64(b * s.float()); p <= 1 {
			if x := s.power(p, 1/alpha); s.float() <= exp(-x) {
				return x
			}
		} else if x := -log((b - p) / alpha); s.float() <= s.power(x, alpha-1) {
			return x
		}
	}
}

// binomial takes a p up to a half. It sums geometric waits when few successes are due (Devroye, 1986),
// and otherwise uses transformed rejection (Hörmann, 1993).
func (s source) binomial(n, p float64) (successes float64) {
	if n*p < 10 {
		for rate, trials := libm.Log2(1-p), 0.0; rate != 0; successes++ {
			if trials += math.Floor(libm.Log2(s.float())/rate) + 1; !(trials <= n) {
				break
			}
		}
		return successes
	}
	deviation := math.Sqrt(n * p * (1 - p))
	b := 1.15 + float64(2.53*deviation)
	a := -0.0873 + float64(0.0248*b) + float64(0.01*p)
	mode := math.Floor((n + 1) * p)
	for {
		u := s.float() - 0.5
		margin := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/margin+b)*u) + (float64(n*p) + 0.5))
		if k < 0 || k > n {
			continue
		}
		v := s.float()
		if margin >= 0.07 && v <= 0.92-4.2/b {
			return k
		}
		odds := libm.Lgamma(mode+1) + libm.Lgamma(n-mode+1) - libm.Lgamma(k+1) - libm.Lgamma(n-k+1) + float64((k-mode)*log(p/(1-p)))
		if log(v*((2.83+5.1/b)*deviation/(a/(margin*margin)+b))) <= odds {
			return k
		}
	}
}
