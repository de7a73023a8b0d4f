package builtins

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
)

func (b table) addReductions() {
	b.function("sum(iterable, /, start=0)", sum)
	b.add(o.NewVariadicFunc("min", extreme("min", o.Lt)))
	b.add(o.NewVariadicFunc("max", extreme("max", o.Gt)))
	b.function("any(iterable, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(hasTruth(t, a[0], true)) })
	b.function("all(iterable, /)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(!hasTruth(t, a[0], false)) })
	b.add(o.NewVariadicFunc("sorted", sorted))
}

func hasTruth(t *o.Thread, iterable o.Value, wanted bool) bool {
	for item := range t.Each(iterable) {
		if t.Truth(item) == wanted {
			return true
		}
	}
	return false
}

func sorted(t *o.Thread, args []o.Value, names []string) o.Value {
	if count := len(args) - len(names); count != 1 {
		panic(o.TypeError.Errorf("sorted expected 1 argument, got %d", count))
	}
	list := o.NewList(t.Collect(args[0]))
	if len(names) == 0 {
		list.Items = containers.Sorted(t, list.Items, o.None, false)
	} else {
		t.Invoke(o.ListClass.Lookup("sort"), list, args[1:], names)
	}
	return list
}

func extreme(name string, beats o.Comparison) func(*o.Thread, []o.Value, []string) o.Value {
	return func(t *o.Thread, args []o.Value, names []string) o.Value {
		count := len(args) - len(names)
		if count == 0 {
			panic(o.TypeError.Errorf("%s expected at least 1 argument, got 0", name))
		}
		var key, fallback, best, bestKey o.Value
		for i, keyword := range names {
			switch keyword {
			case "key":
				key = args[count+i]
			case "default":
				fallback = args[count+i]
			default:
				panic(unexpectedKeyword(name, keyword))
			}
		}
		consider := func(item o.Value) {
			t.Tick()
			itemKey := item
			if !o.IsNone(key) {
				itemKey = t.Call(key, item)
			}
			if best == nil || t.Test(beats, itemKey, bestKey) {
				best, bestKey = item, itemKey
			}
		}
		if count > 1 {
			if fallback != nil {
				panic(o.TypeError.Errorf("Cannot specify a default for %s() with multiple positional arguments", name))
			}
			for _, item := range args[:count] {
				consider(item)
			}
			return best
		}
		iterator := t.Iter(args[0])
		for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
			consider(item)
		}
		if best != nil {
			return best
		}
		if fallback == nil {
			panic(o.ValueError.Errorf("%s() iterable argument is empty", name))
		}
		return fallback
	}
}

func unexpectedKeyword(function, keyword string) *o.Exception {
	suggestion := ""
	if near := o.NearestName(keyword, []string{"key", "default"}); near != "" {
		suggestion = ". Did you mean '" + near + "'?"
	}
	return o.TypeError.Errorf("%s() got an unexpected keyword argument '%s'%s", function, keyword, suggestion)
}

func sum(t *o.Thread, a []o.Value) o.Value {
	iterator, total := t.Iter(a[0]), a[1]
	switch o.Unwrap(total).(type) {
	case *o.Str:
		panic(o.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]"))
	case o.Bytes:
		panic(o.TypeError.Errorf("sum() can't sum bytes [use b''.join(seq) instead]"))
	case *o.ByteArray:
		panic(o.TypeError.Errorf("sum() can't sum bytearray [use b''.join(seq) instead]"))
	}
	var rest o.Value
	if start, ok := total.(o.Int); ok {
		if total, rest = sumInts(t, iterator, start); rest == nil {
			return total
		}
		total = t.Binary(o.Add, total, rest)
	}
	if start, ok := total.(o.Float); ok {
		if total, rest = sumFloats(t, iterator, float64(start)); rest == nil {
			return total
		}
		total = t.Binary(o.Add, total, rest)
	}
	for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
		t.Tick()
		total = t.Binary(o.Add, total, item)
	}
	return total
}

// sumInts adds while the sum stays a small int. It also returns the item that it stopped at, if any.
func sumInts(t *o.Thread, iterator o.Iterator, total o.Int) (sum, rest o.Value) {
	for {
		t.Tick()
		item := iterator.Next(t)
		n, ok := item.(o.Int)
		if truth, isBool := item.(o.Bool); isBool {
			if ok = true; truth {
				n = 1
			}
		}
		if !ok || (total+n > total) != (n > 0) {
			return t.Int(int64(total)), item
		}
		total += n
	}
}

// sumFloats is sumInts for floats, with Neumaier's compensation for what each addition rounds off.
func sumFloats(t *o.Thread, iterator o.Iterator, total float64) (sum, rest o.Value) {
	lost := 0.0
	for {
		t.Tick()
		item := iterator.Next(t)
		if f, ok := item.(o.Float); ok {
			larger, smaller := total, float64(f)
			if math.Abs(larger) < math.Abs(smaller) {
				larger, smaller = smaller, larger
			}
			total = larger + smaller
			lost += (larger - total) + smaller
		} else if n, ok := o.AsInt(item).(o.Int); ok {
			total += float64(n)
		} else {
			if lost != 0 && !math.IsInf(lost, 0) && !math.IsNaN(lost) {
				total += lost
			}
			return t.Float(total), item
		}
	}
}
