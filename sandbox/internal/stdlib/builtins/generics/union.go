package generics

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// UnionClass is types.UnionType.
var UnionClass = o.NewClass("types.UnionType").Final()

// Union is int | None. It has two or more members, all different.
type Union struct{ Args []o.Value }

// Type returns UnionClass.
func (*Union) Type() *o.Type { return UnionClass.AsType() }

// Unionable is a value of another package that | joins as it does a class.
type Unionable interface{ IsUnionable() }

func init() {
	o.TypeClass.Define(DefineOr)
	UnionClass.Define(defineUnion)
}

// DefineOr gives a class the | that makes a Union.
func DefineOr(c *o.Class) { o.DefineOperator(c, o.Or, join) }

func membersOf(v o.Value) []o.Value {
	switch native := o.Unwrap(v).(type) {
	case *Union:
		return native.Args
	case *o.Class, *Alias, Unionable:
		return []o.Value{v}
	}
	if v == o.None {
		return []o.Value{o.NoneClass}
	}
	return nil
}

func join(t *o.Thread, left, right o.Value) o.Value {
	members, more := slices.Clone(membersOf(left)), membersOf(right)
	if members == nil || more == nil {
		return o.NotImplemented
	}
	for _, member := range more {
		_, isAlias := o.As[*Alias](member)
		if !slices.ContainsFunc(members, func(old o.Value) bool {
			t.Tick()
			return o.Is(old, member) || isAlias && o.IsInstance(old, AliasClass) && t.Equal(old, member)
		}) {
			members = append(members, member)
		}
	}
	if len(members) == 1 {
		return members[0]
	}
	return &Union{members}
}

// FrozenSet returns frozenset(items).
func FrozenSet(t *o.Thread, items []o.Value) *o.Set {
	set := &o.Set{IsFrozen: true}
	for _, item := range items {
		t.Tick()
		set.Add(t, item)
	}
	return set
}

// JoinAll is items[0] | items[1] | ..., for at least one item.
func JoinAll(t *o.Thread, items []o.Value) o.Value {
	result := items[0]
	for _, item := range items[1:] {
		result = t.Binary(o.Or, result, item)
	}
	return result
}

func defineUnion(c *o.Class) {
	DefineOr(c)
	c.Set("__iter__", o.None)
	c.Set("__module__", o.NewStr("types"))
	o.Getter(c, "__args__", func(_ *o.Thread, self *Union) o.Value { return o.TupleOf(self.Args) })
	o.Getter(c, "__parameters__", func(t *o.Thread, self *Union) o.Value { return o.TupleOf(Parameters(t, self.Args)) })
	o.Method(c, "__repr__()", func(t *o.Thread, self *Union, _ []o.Value) o.Value {
		return o.NewStr(Join(t, self.Args, " | ", func(t *o.Thread, member o.Value) string {
			if o.Is(member, o.NoneClass) {
				return "None"
			}
			return TypeRepr(t, member)
		}))
	})
	o.Method(c, "__hash__()", func(t *o.Thread, self *Union, _ []o.Value) o.Value { return o.Int(t.Hash(FrozenSet(t, self.Args))) })
	o.Method(c, "__eq__(value, /)", func(t *o.Thread, self *Union, a []o.Value) o.Value {
		if other, ok := a[0].(*Union); ok {
			return o.Bool(t.Equal(FrozenSet(t, self.Args), FrozenSet(t, other.Args)))
		}
		return o.NotImplemented
	})
	o.Method(c, "__getitem__(key, /)", func(t *o.Thread, self *Union, a []o.Value) o.Value {
		return JoinAll(t, Substitute(t, self, self.Args, a[0]))
	})
	o.Method(c, "__instancecheck__(instance, /)", func(t *o.Thread, self *Union, a []o.Value) o.Value {
		return o.Bool(t.IsInstance(a[0], o.TupleOf(self.Args)))
	})
	o.Method(c, "__subclasscheck__(subclass, /)", func(t *o.Thread, self *Union, a []o.Value) o.Value {
		return o.Bool(t.IsSubclass(a[0], o.TupleOf(self.Args)))
	})
}
