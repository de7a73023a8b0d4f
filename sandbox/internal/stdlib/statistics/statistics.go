// Package statistics is Python's statistics module.
package statistics

import (
	"math"
	"slices"
	"sort"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/libm"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/numbers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/decimal"
	pymath "github.com/periscope/periscope/sandbox/internal/stdlib/math"
	tower "github.com/periscope/periscope/sandbox/internal/stdlib/numbers"
)

var errorClass = o.NewClass("statistics.StatisticsError", o.ValueError)

func init() {
	o.RegisterModule("statistics", load)
	normalClass.Define(defineNormal)
}

func load(t *o.Thread, m *o.Module) {
	m.Classes(errorClass, normalClass)
	m.Func("def mean(data)", mean)
	m.Func("def fmean(data, weights=None)", floatMean)
	m.Func("def geometric_mean(data)", geometricMean)
	m.Func("def harmonic_mean(data, weights=None)", harmonicMean)
	m.Func("def median(data)", func(t *o.Thread, a []o.Value) o.Value {
		data := sortedForMedian(t, a[0])
		if len(data)%2 == 1 {
			return data[len(data)/2]
		}
		return divide(t, t.Binary(o.Add, data[len(data)/2-1], data[len(data)/2]), 2)
	})
	for bias, name := range []string{"median_high", "median_low"} {
		m.Func("def "+name+"(data)", func(t *o.Thread, a []o.Value) o.Value {
			data := sortedForMedian(t, a[0])
			return data[(len(data)-bias)/2]
		})
	}
	m.Func("def median_grouped(data, interval=1.0)", groupedMedian)
	m.Func("def multimode(data)", func(t *o.Thread, a []o.Value) o.Value { return o.NewList(modes(t, a[0])) })
	m.Func("def mode(data)", func(t *o.Thread, a []o.Value) o.Value {
		commonest := modes(t, a[0])
		if len(commonest) == 0 {
			panic(errorClass.Errorf("no mode for empty data"))
		}
		return commonest[0]
	})
	m.Func("def quantiles(data, *, n=4, method='exclusive')", quantiles)
	addSpread(m, "", "xbar", 1)
	addSpread(m, "p", "mu", 0)
	addRelations(t, m)
	m.Func("def kde(data, h, kernel='normal', *, cumulative=False)", densityEstimate)
	m.Func("def kde_random(data, h, kernel='normal', *, seed=None)", densitySampler)
}

func floatMean(t *o.Thread, a []o.Value) o.Value {
	data := o.NewList(t.Collect(a[0]))
	if a[1] == o.None {
		if len(data.Items) == 0 {
			panic(errorClass.Errorf("fmean requires at least one data point"))
		}
		return divide(t, o.Float(pymath.Fsum(t, data)), len(data.Items))
	}
	weights := o.NewList(t.Collect(a[1]))
	if len(weights.Items) != len(data.Items) {
		panic(errorClass.Errorf("data and weights must be the same length"))
	}
	weighted, total := pymath.SumOfProducts(t, data, weights), pymath.Fsum(t, weights)
	if total == 0 {
		panic(errorClass.Errorf("sum of weights must be non-zero"))
	}
	return t.Binary(o.TrueDiv, weighted, o.Float(total))
}

func geometricMean(t *o.Thread, a []o.Value) o.Value {
	var logarithms pymath.Sum
	count, hasZero := 0, false
	for v := range t.Each(a[0]) {
		switch count++; {
		case t.Test(o.Gt, v, o.Float(0)) || math.IsNaN(t.Real(v)):
			logarithms.Add(pymath.Log(t, v))
		case t.Test(o.Eq, v, o.Float(0)):
			hasZero = true
		default:
			panic(errorClass.New(o.NewStr("No negative inputs allowed"), v))
		}
	}
	if count == 0 {
		panic(errorClass.Errorf("Must have a non-empty dataset"))
	}
	if hasZero {
		// Infinity and NaN give NaN.
		return o.Float(math.Abs(0 * logarithms.Total()))
	}
	exponent := logarithms.Total() / float64(count)
	return o.Float(pymath.Checked(libm.Exp(exponent), exponent))
}

func harmonicMean(t *o.Thread, a []o.Value) o.Value {
	notNegative := func(v o.Value) o.Value {
		if t.Test(o.Lt, v, o.Int(0)) {
			panic(errorClass.Errorf("harmonic mean does not support negative values"))
		}
		return v
	}
	data := t.Collect(a[0])
	weights := slices.Repeat([]o.Value{o.Int(1)}, len(data))
	switch {
	case len(data) == 0:
		panic(errorClass.Errorf("harmonic_mean requires at least one data point"))
	case a[1] != o.None:
		if weights = t.Collect(a[1]); len(weights) != len(data) {
			panic(errorClass.Errorf("Number of weights does not match data size"))
		}
	case len(data) == 1 && !o.IsInstance(data[0], decimal.Class) && !abc.IsInstance(t, data[0], tower.Real):
		panic(o.TypeError.Errorf("unsupported type"))
	case len(data) == 1:
		return notNegative(data[0])
	}
	weightSum, sum := newSum(t), newSum(t)
	for _, weight := range weights {
		weightSum.add(notNegative(weight))
	}
	if t.Catch(o.ZeroDivisionError, func() {
		for i, v := range data {
			if notNegative(v); t.Truth(weights[i]) {
				sum.add(t.Binary(o.TrueDiv, weights[i], v))
			}
		}
	}) != nil {
		return o.Int(0)
	}
	if t.Test(o.Le, sum.total(), o.Int(0)) {
		panic(errorClass.Errorf("Weighted sum must be positive"))
	}
	return convert(t, t.Binary(o.TrueDiv, weightSum.total(), sum.total()), sum.class)
}

func sorted(t *o.Thread, data o.Value) []o.Value {
	return containers.Sorted(t, t.Collect(data), o.None, false)
}

func sortedForMedian(t *o.Thread, data o.Value) []o.Value {
	items := sorted(t, data)
	if len(items) == 0 {
		panic(errorClass.Errorf("no median for empty data"))
	}
	return items
}

// span finds the run of sorted items from low to high, both included.
func span(t *o.Thread, items []o.Value, low, high o.Value) (start, stop int) {
	start = sort.Search(len(items), func(i int) bool { return !t.Test(o.Lt, items[i], low) })
	return start, max(start, sort.Search(len(items), func(i int) bool { return t.Test(o.Lt, high, items[i]) }))
}

func groupedMedian(t *o.Thread, a []o.Value) o.Value {
	data := sortedForMedian(t, a[0])
	start, stop := span(t, data, data[len(data)/2], data[len(data)/2])
	var interval, middle float64
	if t.Catch(o.ValueError, func() { interval, middle = numbers.ToFloat(t, a[1]), numbers.ToFloat(t, data[len(data)/2]) }) != nil {
		panic(o.TypeError.Errorf("Value cannot be converted to a float"))
	}
	return o.Float(middle - interval/2 + interval*(float64(len(data))/2-float64(start))/float64(stop-start))
}

func modes(t *o.Thread, data o.Value) (commonest []o.Value) {
	counts, most := o.NewDict(), o.Int(0)
	for v := range t.Each(data) {
		count, _ := counts.Get(t, v).(o.Int)
		counts.Set(t, v, count+1)
		most = max(most, count+1)
	}
	for v, count := range counts.All() {
		if count == most {
			commonest = append(commonest, v)
		}
	}
	return commonest
}

func unknownMethod(t *o.Thread, method o.Value) *o.Exception {
	return o.ValueError.Errorf("Unknown method: %s", t.Repr(method))
}

func quantiles(t *o.Thread, a []o.Value) o.Value {
	if t.Test(o.Lt, a[1], o.Int(1)) {
		panic(errorClass.Errorf("n must be at least 1"))
	}
	data, isInclusive := sorted(t, a[0]), t.Equal(a[2], o.NewStr("inclusive"))
	switch {
	case len(data) == 0:
		panic(errorClass.Errorf("must have at least one data point"))
	case len(data) == 1:
		return t.Binary(o.Mul, o.NewList(data), t.Binary(o.Sub, a[1], o.Int(1)))
	case !isInclusive && !t.Equal(a[2], o.NewStr("exclusive")):
		panic(unknownMethod(t, a[2]))
	}
	n := max(t.Index(a[1]), 1)
	t.Reserve(n, o.ValueSize)
	cuts := make([]o.Value, n-1)
	for i := range cuts {
		t.Tick()
		// position counts nths of the way from one item to the next.
		position := (i+1)*(len(data)+1) - n
		if isInclusive {
			position = (i + 1) * (len(data) - 1)
		}
		below := min(max(position/n, 0), len(data)-2)
		share := o.Int(position - below*n)
		cuts[i] = divide(t, t.Binary(o.Add, t.Binary(o.Mul, data[below], o.Int(n)-share), t.Binary(o.Mul, data[below+1], share)), n)
	}
	return o.NewList(cuts)
}
