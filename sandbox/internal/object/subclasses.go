package object

import (
	"iter"
	"runtime"
	"slices"
	"weak"
)

// A class knows its descendants, to tell their caches of its changes, but doesn't keep them alive.

// withClass appends to a list of classes, from which it drops the dead when it is full.
func withClass(classes []weak.Pointer[Class], c *Class) []weak.Pointer[Class] {
	if len(classes) == cap(classes) {
		classes = slices.DeleteFunc(classes, func(other weak.Pointer[Class]) bool { return other.Value() == nil })
		classes = slices.Grow(classes, len(classes))
	}
	return append(classes, c.self)
}

func living(classes []weak.Pointer[Class]) iter.Seq[*Class] {
	return func(yield func(*Class) bool) {
		for _, pointer := range classes {
			if c := pointer.Value(); c != nil && !yield(c) {
				return
			}
		}
	}
}

func (c *Class) joinAncestors(known []*Class) {
	for _, ancestor := range c.MRO[1:] {
		if ancestor.isHeap && !slices.Contains(known, ancestor) {
			ancestor.descendants = withClass(ancestor.descendants, c)
		}
	}
}

// Subclasses lists the direct subclasses of a class. Of native ones, only the builtin exceptions are known.
func (t *Thread) Subclasses(c *Class) []*Class {
	if t.IsTaped() && t.Frame != nil && t.Frame.Code.Source.Origin == FromUser {
		// Otherwise a class that nothing holds would be listed or not, as the collector happened to have run.
		t.ClearDeadSlots()
		runtime.GC()
	}
	candidates := slices.Collect(living(c.descendants))
	if !c.isHeap {
		candidates = slices.AppendSeq(slices.Clone(BuiltinExceptions), living(t.heapClasses))
	}
	candidates = slices.DeleteFunc(candidates, func(sub *Class) bool { return !slices.Contains(sub.Bases, c) })
	t.Env.Witness(int64(len(candidates)))
	return candidates
}

// setBases is an assignment to __bases__.
func setBases(t *Thread, c *Class, v Value) {
	bases, ok := As[*Tuple](v)
	if mustBeHeap(c, "__bases__"); !ok || len(bases.Items) == 0 {
		panic(TypeError.Errorf("can only assign non-empty tuple to %s.__bases__, not %s", c.Name, TypeName(OrNone(v))))
	}
	trial := &Class{Name: c.Name, meta: c.meta}
	t.inherit(trial, bases.Items)
	if trial.IsSubclass(c) {
		panic(TypeError.Errorf("a __bases__ item causes an inheritance cycle"))
	}
	if trial.layout != c.layout || trial.hasDict && !c.hasDict {
		panic(TypeError.Errorf("__bases__ assignment: '%s' object layout differs from '%s'", trial.Bases[0].Name, c.Bases[0].Name))
	}
	// Ancestors were made before their descendants, unless bases have been assigned before.
	family := slices.AppendSeq([]*Class{c}, living(c.descendants))
	slices.SortStableFunc(family, func(a, b *Class) int { return len(a.MRO) - len(b.MRO) })
	oldBases, oldOrders := c.Bases, make([][]*Class, len(family))
	c.Bases = trial.Bases
	for i, member := range family {
		oldOrders[i] = member.MRO
		if member.MRO = linearize(member); member.MRO == nil {
			for j := range i + 1 {
				family[j].MRO = oldOrders[j]
			}
			c.Bases = oldBases
			panic(TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for %s", member.Name))
		}
	}
	for i, member := range family {
		member.joinAncestors(oldOrders[i])
		member.inherited = memberCache{}
		member.version++
	}
}
