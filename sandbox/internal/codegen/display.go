package codegen

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func isStarred(e syntax.Expr) bool {
	_, ok := e.(*syntax.Starred)
	return ok
}

// beforeStar counts the items before the first that is starred.
func beforeStar(items []syntax.Expr) int {
	if star := slices.IndexFunc(items, isStarred); star >= 0 {
		return star
	}
	return len(items)
}

func (u *unit) list(span syntax.Span, items []syntax.Expr) {
	plain := beforeStar(items)
	in, consumed := u.operands(span, items[:plain]...)
	u.value(consumed, func(f *o.Frame) o.Value { return o.NewList(fill(make([]o.Value, len(in)), in, f)) })
	t := u.thread
	u.addEach(span, items[plain:], func(list, item o.Value) { list.(*o.List).Append(t, item) }, func(list, iterable o.Value) {
		if !o.IsIterable(iterable) {
			panic(o.TypeError.Errorf("Value after * must be an iterable, not %s", o.TypeName(iterable)))
		}
		extend(t, list.(*o.List), iterable)
	})
}

func extend(t *o.Thread, list *o.List, iterable o.Value) {
	more := t.Items(iterable)
	t.Reserve(len(list.Items)+len(more), o.ValueSize)
	list.Items = append(list.Items, more...)
}

// addEach adds items, starred or not, to the container on top of the stack.
func (u *unit) addEach(span syntax.Span, items []syntax.Expr, addOne, addAll func(container, v o.Value)) {
	for _, item := range items {
		add := addOne
		if star, ok := item.(*syntax.Starred); ok {
			item, add = star.Value, addAll
		}
		u.expr(item)
		u.span = span
		u.compute(2, func(in []o.Value) o.Value {
			add(in[0], in[1])
			return in[0]
		})
	}
}

func (u *unit) tuple(e *syntax.Tuple) {
	if slices.ContainsFunc(e.Items, isStarred) {
		u.list(e.Span, e.Items)
		u.compute(1, func(in []o.Value) o.Value { return o.TupleOf(in[0].(*o.List).Items) })
		return
	}
	in, consumed := u.operands(e.Span, e.Items...)
	u.value(consumed, func(f *o.Frame) o.Value {
		tuple := o.MakeTuple(len(in))
		fill(tuple.Items, in, f)
		return tuple
	})
}

// constantSet returns the frozenset that CPython makes ahead for a display of constants, or nil.
// It builds it twice over, and the order of integers shows that.
func (u *unit) constantSet(e *syntax.Set) *o.Set {
	constants := u.foldAll(e.Items)
	if constants == nil {
		return nil
	}
	t, first, second := u.thread, o.NewSet(), &o.Set{IsFrozen: true}
	first.Update(t, o.TupleOf(constants))
	second.Update(t, o.TupleOf(t.Collect(first)))
	return second
}

func (u *unit) set(e *syntax.Set) {
	t := u.thread
	if constant := u.constantSet(e); constant != nil && len(e.Items) > 2 {
		u.value(0, func(*o.Frame) o.Value {
			set := o.NewSet()
			set.Merge(t, constant)
			return set
		})
		return
	}
	plain := beforeStar(e.Items)
	in, consumed := u.operands(e.Span, e.Items[:plain]...)
	u.value(consumed, func(f *o.Frame) o.Value {
		set := o.NewSet()
		for i := range in {
			set.Add(t, in[i].get(f))
		}
		return set
	})
	u.addEach(e.Span, e.Items[plain:],
		func(set, item o.Value) { set.(*o.Set).Add(t, item) },
		func(set, iterable o.Value) { set.(*o.Set).Update(t, iterable) })
}

func (u *unit) dict(e *syntax.Dict) {
	t, plain := u.thread, len(e.Keys)
	if spread := slices.Index(e.Keys, nil); spread >= 0 {
		plain = spread
	}
	var pairs []syntax.Expr
	for i := range plain {
		pairs = append(pairs, e.Keys[i], e.Values[i])
	}
	in, consumed := u.operands(e.Span, pairs...)
	u.value(consumed, func(f *o.Frame) o.Value {
		dict := o.NewDictSized(plain)
		for i := 0; i < len(in); i += 2 {
			dict.Set(t, in[i].get(f), in[i+1].get(f))
		}
		return dict
	})
	for i := plain; i < len(e.Keys); i++ {
		if e.Keys[i] != nil {
			u.exprs([]syntax.Expr{e.Keys[i], e.Values[i]})
			u.span = e.Span
			u.compute(3, func(in []o.Value) o.Value {
				in[0].(*o.Dict).Set(t, in[1], in[2])
				return in[0]
			})
			continue
		}
		u.expr(e.Values[i])
		u.span = e.Span
		u.compute(2, func(in []o.Value) o.Value {
			dict := in[0].(*o.Dict)
			if !dict.Merge(t, in[1]) {
				panic(o.TypeError.Errorf("'%s' object is not a mapping", o.TypeName(in[1])))
			}
			return dict
		})
	}
}
