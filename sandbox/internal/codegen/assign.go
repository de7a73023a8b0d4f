package codegen

import (
	"fmt"
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) assign(s *syntax.Assign) {
	if len(s.Targets) == 1 {
		if !u.assignPairwise(s.Targets[0], s.Value) {
			u.storeValue(s.Targets[0], s.Value)
		}
		return
	}
	u.expr(s.Value)
	for i, target := range s.Targets {
		if i < len(s.Targets)-1 {
			u.emit(vm.DUP_TOP)
		}
		u.store(target)
	}
}

// assignPairwise compiles "a, b = x, y" without the tuple.
func (u *unit) assignPairwise(target, value syntax.Expr) bool {
	targets, isTarget := target.(*syntax.Tuple)
	values, isValue := value.(*syntax.Tuple)
	if u.thread.IsPlain || !isTarget || !isValue || len(targets.Items) != len(values.Items) || len(targets.Items) < 2 || len(targets.Items) > 3 ||
		slices.ContainsFunc(slices.Concat(targets.Items, values.Items), isStarred) {
		return false
	}
	if setters := u.tupleSetters(targets); setters != nil {
		in, consumed := u.operands(values.Span, values.Items...)
		u.effect(consumed, func(f *o.Frame) bool {
			var buffer [3]o.Value
			for i, v := range fill(buffer[:len(in)], in, f) {
				setters[i](f, v)
			}
			return false
		})
		return true
	}
	u.exprs(values.Items)
	if len(values.Items) == 3 {
		u.emit(vm.ROT_THREE)
	}
	u.emit(vm.ROT_TWO)
	for _, item := range targets.Items {
		u.store(item)
	}
	return true
}

// store assigns the top of the stack to a target.
func (u *unit) store(target syntax.Expr) { u.storeValue(target, stacked) }

func (u *unit) storeValue(target, value syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Name:
		u.expr(value)
		u.span = target.Span
		u.storeName(target.ID)
	case *syntax.Attribute:
		u.storeAttribute(target, value, target.Value)
	case *syntax.Subscript:
		u.storeItem(target.Span, value, target.Value, target.Index)
	case *syntax.Tuple:
		if set := u.namesSetter(target); set != nil {
			in, consumed := u.operands(target.Span, value)
			u.effect(consumed, func(f *o.Frame) bool {
				set(f, in[0].get(f))
				return false
			})
		} else {
			u.expr(value)
			u.unpack(target.Span, target.Items)
		}
	case *syntax.List:
		u.expr(value)
		u.unpack(target.Span, target.Items)
	default:
		panic(fmt.Sprintf("codegen: assignment to %T", target))
	}
}

// namesSetter returns what assigns to a name or a tuple of names, or nil for any other target.
func (u *unit) namesSetter(target syntax.Expr) setter {
	if u.thread.IsPlain {
		return nil
	}
	if name, ok := target.(*syntax.Name); ok {
		return u.setter(name.ID)
	}
	setters := u.tupleSetters(target)
	if setters == nil {
		return nil
	}
	t := u.thread
	return func(f *o.Frame, value o.Value) {
		for i, item := range t.Unpack(value, len(setters)) {
			setters[i](f, item)
		}
	}
}

// tupleSetters returns what assigns to each of a tuple of names, or nil for any other target.
func (u *unit) tupleSetters(target syntax.Expr) (setters []setter) {
	tuple, ok := target.(*syntax.Tuple)
	if !ok {
		return nil
	}
	for _, item := range tuple.Items {
		name, ok := item.(*syntax.Name)
		if !ok || u.resolve(name.ID).isInNamespace { // a namespace may run Python
			return nil
		}
		setters = append(setters, u.setter(name.ID))
	}
	return setters
}

func (u *unit) storeAttribute(target *syntax.Attribute, value, object syntax.Expr) {
	in, consumed := u.operands(attributeSpan(target, target.Span), value, object)
	t, cache, source, owner := u.thread, u.attributeCache(target), &in[0], &in[1]
	u.effect(consumed, func(f *o.Frame) bool {
		v := source.get(f)
		cache.Set(t, owner.get(f), v)
		return false
	})
}

func (u *unit) storeItem(span syntax.Span, value, container, index syntax.Expr) {
	in, consumed := u.operands(span, value, container, index)
	t, source, a, b := u.thread, &in[0], &in[1], &in[2]
	u.effect(consumed, func(f *o.Frame) bool {
		v := source.get(f)
		t.SetItem(a.get(f), b.get(f), v)
		return false
	})
}

func (u *unit) unpack(span syntax.Span, targets []syntax.Expr) {
	u.span = span
	t, count, star := u.thread, len(targets), slices.IndexFunc(targets, isStarred)
	u.effect(0, func(f *o.Frame) bool {
		var items []o.Value
		if star < 0 {
			items = t.Unpack(f.Pop(), count)
		} else {
			items = unpackAround(t, f.Pop(), star, count-star-1)
		}
		for i := count - 1; i >= 0; i-- {
			f.Push(items[i])
		}
		return false
	})
	for _, target := range targets {
		if starred, ok := target.(*syntax.Starred); ok {
			target = starred.Value
		}
		u.store(target)
	}
}

// unpackAround returns the items before a star, a list of the star's, and those after.
func unpackAround(t *o.Thread, iterable o.Value, before, after int) []o.Value {
	o.RequireUnpackable(iterable)
	items := t.Items(iterable)
	if len(items) < before+after {
		panic(o.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", before+after, len(items)))
	}
	end := len(items) - after
	return slices.Concat(items[:before], []o.Value{o.NewList(slices.Clone(items[before:end]))}, items[end:])
}

func (u *unit) annotatedAssign(s *syntax.AnnAssign) {
	if s.Value != nil {
		u.storeValue(s.Target, s.Value)
	} else {
		u.touch(s.Target)
	}
	if u.code.IsFunction {
		return
	}
	u.annotation(s.Annotation)
	name, isName := s.Target.(*syntax.Name)
	if !isName || !s.IsSimple {
		u.emit(vm.POP_TOP)
		return
	}
	t, key, holder := u.thread, o.NewStr(u.mangle(name.ID)), o.NewStr("__annotations__")
	u.perform(1, func(f *o.Frame, in []o.Value) {
		namespace := namespaceOf(f)
		annotations := lookUp(t, namespace, holder)
		if annotations == nil {
			annotations = o.NewDict()
			t.SetItem(namespace, holder, annotations)
		}
		t.SetItem(annotations, key, in[0])
	})
}

// touch evaluates the parts of a target that is annotated, but given no value.
func (u *unit) touch(target syntax.Expr) {
	var parts []syntax.Expr
	switch target := target.(type) {
	case *syntax.Attribute:
		parts = []syntax.Expr{target.Value}
	case *syntax.Subscript:
		parts = []syntax.Expr{target.Value, target.Index}
	}
	for _, part := range parts {
		u.expr(part)
		u.emit(vm.POP_TOP)
	}
}

// namespaceOf returns where the variables of top-level code or a class body live.
func namespaceOf(f *o.Frame) o.Value {
	if f.Namespace != nil {
		return f.Namespace
	}
	return f.Code.Globals
}

func (u *unit) annotation(e syntax.Expr) {
	if u.Scopes.HasFutureAnnotations {
		u.constant(o.NewStr(syntax.Unparse(e)))
	} else {
		u.expr(e)
	}
}

func (u *unit) delete(targets []syntax.Expr) {
	t := u.thread
	for _, target := range targets {
		u.span = target.Position()
		switch target := target.(type) {
		case *syntax.Name:
			u.deleteName(target.ID)
		case *syntax.Attribute:
			u.expr(target.Value)
			u.span = attributeSpan(target, target.Span)
			name := u.mangle(target.Attr)
			u.perform(1, func(_ *o.Frame, in []o.Value) { t.SetAttr(in[0], name, nil) })
		case *syntax.Subscript:
			u.exprs([]syntax.Expr{target.Value, target.Index})
			u.span = target.Span
			u.perform(2, func(_ *o.Frame, in []o.Value) { t.DelItem(in[0], in[1]) })
		case *syntax.Tuple:
			u.delete(target.Items)
		case *syntax.List:
			u.delete(target.Items)
		}
	}
}
