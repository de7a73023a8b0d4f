package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) augmentedAssign(s *syntax.AugAssign) {
	switch target := s.Target.(type) {
	case *syntax.Name:
		u.binary(s.Span, s.Op, target, s.Value, true)
		u.storeName(target.ID)
	case *syntax.Attribute:
		u.augmentAttribute(s, target)
	case *syntax.Subscript:
		u.augmentItem(s, target)
	}
}

// isOneStep reports whether reading the target, the operator and the store can be one step.
func (u *unit) isOneStep(s *syntax.AugAssign) bool {
	return !u.thread.IsPlain && s.Line == s.EndLine && u.isInPlace(s.Value, s.Line)
}

// updater returns what applies the operator to the target's old value. It leaves the frame at the target, where the step is.
func (u *unit) updater(s *syntax.AugAssign) func(f *o.Frame, old o.Value) o.Value {
	in, _ := u.operands(s.Span, s.Value)
	t, op, right, whole := u.thread, o.Operator(s.Op), &in[0], u.newPart(s.Span)
	return func(f *o.Frame, old o.Value) (updated o.Value) {
		step := f.VM.Lasti
		f.VM.Lasti = whole
		v := right.get(f)
		if x, y, ok := bothInts(old, v); ok {
			updated = t.QuickInt(op, x, y)
		}
		if updated == nil {
			updated = t.InPlace(op, old, v)
		}
		f.VM.Lasti = step
		return updated
	}
}

func (u *unit) augmentAttribute(s *syntax.AugAssign, target *syntax.Attribute) {
	if !u.isOneStep(s) {
		u.expr(target.Value)
		u.emit(vm.DUP_TOP)
		u.attribute(target, stacked)
		u.binary(s.Span, s.Op, stacked, s.Value, true)
		u.emit(vm.ROT_TWO)
		u.storeAttribute(target, stacked, stacked)
		return
	}
	in, consumed := u.operands(target.Span, target.Value)
	t, update, reads, writes := u.thread, u.updater(s), u.attributeCache(target), u.attributeCache(target)
	u.span = target.Span
	u.effect(consumed, func(f *o.Frame) bool {
		owner := in[0].get(f)
		writes.Set(t, owner, update(f, reads.Get(t, owner)))
		return false
	})
}

func (u *unit) augmentItem(s *syntax.AugAssign, target *syntax.Subscript) {
	if !u.isOneStep(s) {
		u.exprs([]syntax.Expr{target.Value, target.Index})
		u.emit(vm.DUP_TOP_TWO)
		u.subscript(target.Span, stacked, stacked)
		u.binary(s.Span, s.Op, stacked, s.Value, true)
		u.emit(vm.ROT_THREE)
		u.storeItem(target.Span, stacked, stacked, stacked)
		return
	}
	in, consumed := u.operands(target.Span, target.Value, target.Index)
	t, update, a, b := u.thread, u.updater(s), &in[0], &in[1]
	u.span = target.Span
	u.effect(consumed, func(f *o.Frame) bool {
		container, key := a.get(f), b.get(f)
		t.SetItem(container, key, update(f, t.GetItem(container, key)))
		return false
	})
}
