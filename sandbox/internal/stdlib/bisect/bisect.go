// Package bisect is Python's bisect module.
package bisect

import o "github.com/periscope/periscope/sandbox/internal/object"

func init() { o.RegisterModule("bisect", load) }

const parameters = "(a, x, lo=0, hi=None, *, key=None)"

func load(_ *o.Thread, m *o.Module) {
	for _, side := range []string{"left", "right"} {
		isRight := side == "right"
		m.Func("bisect_"+side+parameters, func(t *o.Thread, a []o.Value) o.Value {
			return o.Int(locate(t, a, a[1], isRight))
		})
		m.Func("insort_"+side+parameters, func(t *o.Thread, a []o.Value) o.Value {
			items, x, key := a[0], a[1], a[4]
			t.CallMethod(items, "insert", o.Int(locate(t, a, keyOf(t, key, x), isRight)), x)
			return o.None
		})
	}
	m.Set("bisect", m.Get("bisect_right"))
	m.Set("insort", m.Get("insort_right"))
}

func keyOf(t *o.Thread, key, item o.Value) o.Value {
	if o.IsNone(key) {
		return item
	}
	return t.Call(key, item)
}

// locate returns where target belongs: before its equals, or after them if isRight.
func locate(t *o.Thread, a []o.Value, target o.Value, isRight bool) int {
	sequence, lo, hi, key := a[0], a[2], a[3], a[4]
	low, high := t.Index(lo), -1
	if low < 0 {
		panic(o.ValueError.Errorf("lo must be non-negative"))
	}
	if !o.IsNone(hi) {
		high = t.Index(hi)
	}
	if high == -1 {
		high = t.Len(sequence)
	}
	for low < high {
		middle := low + (high-low)/2
		item := keyOf(t, key, t.GetItem(sequence, o.Int(middle)))
		if isRight && t.Test(o.Lt, target, item) || !isRight && !t.Test(o.Lt, item, target) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}
