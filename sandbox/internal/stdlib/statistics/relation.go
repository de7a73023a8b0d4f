package statistics

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	pymath "github.com/periscope/periscope/sandbox/internal/stdlib/math"
)

// addRelations adds the statistics of two inputs.
func addRelations(t *o.Thread, m *o.Module) {
	m.Func("def covariance(x, y, /)", func(t *o.Thread, a []o.Value) o.Value {
		count := pairCount(t, "covariance", a[0], a[1])
		x, _ := centred(t, a[0])
		y, _ := centred(t, a[1])
		return divide(t, pymath.SumOfProducts(t, x, y), count-1)
	})
	m.Func("def correlation(x, y, /, *, method='linear')", correlation)
	result := t.Invoke(t.GetAttr(t.Env.Import("collections"), "namedtuple"), nil,
		[]o.Value{o.NewStr("LinearRegression"), o.NewStr("slope intercept"), o.NewStr(m.Name)}, []string{"module"})
	m.Set("LinearRegression", result)
	m.Func("def linear_regression(x, y, /, *, proportional=False)", func(t *o.Thread, a []o.Value) o.Value {
		slope, intercept := regression(t, a[0], a[1], t.Truth(a[2]))
		return t.Call(result, o.Float(slope), o.Float(intercept))
	})
}

func pairCount(t *o.Thread, name string, x, y o.Value) int {
	count := t.Len(x)
	if t.Len(y) != count {
		panic(errorClass.Errorf("%s requires that both inputs have same number of data points", name))
	}
	if count < 2 {
		panic(errorClass.Errorf("%s requires at least two data points", name))
	}
	return count
}

func centred(t *o.Thread, data o.Value) (deviations o.Value, mean float64) {
	items := t.Collect(data)
	mean = pymath.Fsum(t, o.NewList(items)) / float64(len(items))
	for i, v := range items {
		t.Tick()
		items[i] = t.Binary(o.Sub, v, o.Float(mean))
	}
	return o.NewList(items), mean
}

// ranks gives tied items the mean of their places.
func ranks(t *o.Thread, data o.Value) o.Value {
	items := t.Collect(data)
	ordered := sorted(t, o.NewList(items))
	for i, v := range items {
		t.Tick()
		start, stop := span(t, ordered, v, v)
		items[i] = o.Float(start+stop) / 2
	}
	return o.NewList(items)
}

func dot(t *o.Thread, x, y o.Value) float64 { return t.Real(pymath.SumOfProducts(t, x, y)) }

func correlation(t *o.Thread, a []o.Value) o.Value {
	x, y := a[0], a[1]
	pairCount(t, "correlation", x, y)
	if t.Equal(a[2], o.NewStr("ranked")) {
		x, y = ranks(t, x), ranks(t, y)
	} else if !t.Equal(a[2], o.NewStr("linear")) {
		panic(unknownMethod(t, a[2]))
	}
	x, _ = centred(t, x)
	y, _ = centred(t, y)
	scale := rootOfProduct(t, dot(t, x, x), dot(t, y, y))
	if scale == 0 {
		panic(errorClass.Errorf("at least one of the inputs is constant"))
	}
	return o.Float(dot(t, x, y) / scale)
}

func regression(t *o.Thread, x, y o.Value, isProportional bool) (slope, intercept float64) {
	pairCount(t, "linear regression", x, y)
	var xMean, yMean float64
	if !isProportional {
		x, xMean = centred(t, x)
		y, yMean = centred(t, y)
	}
	spread := dot(t, x, x)
	if spread == 0 {
		panic(errorClass.Errorf("x is constant"))
	}
	if slope = dot(t, x, y) / spread; isProportional {
		return slope, 0
	}
	return slope, yMean - float64(slope*xMean)
}
