package statistics

import (
	"fmt"
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	pymath "github.com/periscope/periscope/sandbox/internal/stdlib/math"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
)

// kernel is a density for smoothing. A bounded one is zero beyond -1 and 1, where its functions don't hold.
type kernel struct {
	pdf, cdf, inverse func(float64) float64
	isBounded         bool
}

// oddSeries is a half plus the terms in x, x³ and so on, added from the highest.
func oddSeries(coefficients ...float64) func(float64) float64 {
	return func(x float64) (sum float64) {
		for i, coefficient := range coefficients {
			sum += float64(coefficient * libm.Pow(x, float64(2*(len(coefficients)-i)-1)))
		}
		return sum + 0.5
	}
}

// bump is the kernel scale * (1 - x²)^power. Its inverse is found by bisection.
func bump(scale, power float64, cdf func(float64) float64) kernel {
	inverse := func(p float64) (x float64) {
		for step := 0.5; step > 0x1p-54; step /= 2 {
			x += math.Copysign(step, p-cdf(x))
		}
		return x
	}
	return kernel{func(x float64) float64 { return scale * libm.Pow(1-float64(x*x), power) }, cdf, inverse, true}
}

func kernelNamed(name string) (k kernel, ok bool) {
	const pi = math.Pi
	switch name {
	case "normal", "gauss":
		k = kernel{pdf: func(x float64) float64 { return libm.Exp(-x*x/2) / math.Sqrt(2*pi) }, cdf: (&normal{0, 1}).cdf, inverse: probit}
	case "logistic":
		k.pdf = func(x float64) float64 { return 0.5 / (1 + libm.Cosh(x)) }
		k.cdf = func(x float64) float64 { return 1 - 1/(libm.Exp(x)+1) }
		k.inverse = func(p float64) float64 { return libm.Log(p / (1 - p)) }
	case "sigmoid":
		k.pdf = func(x float64) float64 { return 1 / pi / libm.Cosh(x) }
		k.cdf = func(x float64) float64 { return 2 / pi * libm.Atan(libm.Exp(x)) }
		k.inverse = func(p float64) float64 { return libm.Log(libm.Tan(p * pi / 2)) }
	case "rectangular", "uniform":
		k = bump(0.5, 0, oddSeries(0.5))
		k.inverse = func(p float64) float64 { return 2*p - 1 }
	case "triangular":
		k.pdf, k.isBounded = func(x float64) float64 { return 1 - math.Abs(x) }, true
		k.cdf = func(x float64) float64 { return -x*math.Abs(x)/2 + x + 0.5 }
		k.inverse = func(p float64) float64 { return math.Copysign(1-math.Sqrt(2*min(p, 1-p)), p-0.5) }
	case "parabolic", "epanechnikov":
		k = bump(3./4, 1, oddSeries(-1./4, 3./4))
		k.inverse = func(p float64) float64 { return 2 * libm.Cos((libm.Acos(2*p-1)+pi)/3) }
	case "quartic", "biweight":
		k = bump(15./16, 2, oddSeries(3./16, -5./8, 15./16))
	case "triweight":
		k = bump(35./32, 3, oddSeries(-5./32, 21./32, -35./32, 35./32))
	case "cosine":
		k.pdf, k.isBounded = func(x float64) float64 { return pi / 4 * libm.Cos(pi/2*x) }, true
		k.cdf = func(x float64) float64 { return libm.Sin(pi/2*x)/2 + 0.5 }
		k.inverse = func(p float64) float64 { return 2 * libm.Asin(2*p-1) / pi }
	}
	return k, k.pdf != nil
}

// smoothing checks the arguments of kde and kde_random, and describes them.
func smoothing(t *o.Thread, data, bandwidth, name o.Value) (k kernel, description string) {
	if t.Len(data) == 0 {
		panic(errorClass.Errorf("Empty data sequence"))
	}
	if first := t.GetItem(data, o.Int(0)); o.AsInt(first) == nil && !o.IsInstance(first, o.FloatClass) {
		panic(o.TypeError.Errorf("Data sequence must contain ints or floats"))
	}
	if t.Test(o.Le, bandwidth, o.Float(0)) {
		panic(errorClass.Errorf("Bandwidth h must be positive, not h=%s", t.Repr(bandwidth)))
	}
	k, ok := kernelNamed(t.Str(name))
	if !ok {
		panic(errorClass.Errorf("Unknown kernel name: %s", t.Repr(name)))
	}
	return k, fmt.Sprintf("with h=%s and kernel=%s", t.Repr(bandwidth), t.Repr(name))
}

func densityEstimate(t *o.Thread, a []o.Value) o.Value {
	data, givenBandwidth, kernel, cumulative := a[0], a[1], a[2], a[3]
	k, description := smoothing(t, data, givenBandwidth, kernel)
	bandwidth, isCumulative := t.Real(givenBandwidth), t.Truth(cumulative)
	name, title, weight, width := "pdf", "PDF", k.pdf, bandwidth
	if isCumulative {
		name, title, weight, width = "cdf", "CDF", k.cdf, 1
	}
	var ordered []o.Value
	estimate := o.NewFunc("def "+name+"(x)", func(t *o.Thread, a []o.Value) o.Value {
		x, count, near, passed := t.Real(a[0]), t.Len(data), data, 0
		if k.isBounded {
			// The data may have grown since the last call.
			if len(ordered) != count {
				ordered = sorted(t, data)
			}
			start, stop := span(t, ordered, o.Float(x-bandwidth), o.Float(x+bandwidth))
			if near = o.NewTuple(ordered[start:stop]...); isCumulative {
				passed = start
			}
		}
		var sum pymath.Sum
		sum.Add(float64(passed))
		for v := range t.Each(near) {
			sum.Add(weight((x - t.Real(v)) / bandwidth))
		}
		return t.Binary(o.TrueDiv, o.Float(sum.Total()), o.Float(float64(count)*width))
	})
	estimate.Doc = title + " estimate " + description
	return estimate
}

func densitySampler(t *o.Thread, a []o.Value) o.Value {
	data, givenBandwidth, kernel, seed := a[0], a[1], a[2], a[3]
	k, description := smoothing(t, data, givenBandwidth, kernel)
	bandwidth, generator := t.Real(givenBandwidth), t.Call(random.Class, seed)
	sampler := o.NewFunc("def rand()", func(t *o.Thread, _ []o.Value) o.Value {
		centre := t.CallMethod(generator, "choice", data)
		return t.Binary(o.Add, centre, o.Float(bandwidth*k.inverse(t.Real(t.CallMethod(generator, "random")))))
	})
	sampler.Doc = "Random KDE selection " + description
	return sampler
}
