// Package copy is Python's copy module.
package copy

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/copyreg"
)

var errorClass = o.NewClass("copy.Error", o.ExceptionClass)

func init() { o.RegisterModule("copy", load) }

func load(_ *o.Thread, m *o.Module) {
	m.Classes(errorClass)
	m.Set("error", errorClass)
	m.Func("def copy(x)", func(t *o.Thread, a []o.Value) o.Value { return Shallow(t, a[0]) })
	m.Func("def deepcopy(x, memo=None)", func(t *o.Thread, a []o.Value) o.Value {
		if a[1] == o.None {
			return Deep(t, a[0])
		}
		memo, ok := o.As[*o.Dict](a[1])
		if !ok {
			panic(o.TypeError.Errorf("deepcopy() argument 'memo' must be a dict or None, not %s", o.TypeName(a[1])))
		}
		return (&copier{t: t, memo: memo}).copy(a[0])
	})
	m.Func("def replace(obj, /, **changes)", func(t *o.Thread, a []o.Value) o.Value {
		replace := t.LookupAttr(o.ClassOf(a[0]), "__replace__")
		if o.IsNone(replace) {
			panic(o.TypeError.Errorf("replace() does not support %s objects", o.ClassOf(a[0]).Name))
		}
		return t.CallWith(replace, a[:1], a[1].(*o.Dict))
	})
}

// isAtom reports whether v is its own copy, however deep.
func isAtom(v o.Value) bool {
	switch v.(type) {
	case o.Int, *o.Str, o.Float, o.Complex, o.Bool, *o.BigInt, o.Bytes, *o.Class, *o.Function, *o.Builtin, *o.Code:
		return true
	case *o.List, *o.Dict, *o.Tuple, *o.Set:
		return false
	}
	switch class := o.ClassOf(v); class {
	case o.NoneClass, o.NotImplementedClass, o.EllipsisClass, o.BuiltinClass, o.PropertyClass, containers.RangeClass,
		o.GetSetDescriptorClass, o.MemberDescriptorClass:
		return true
	default:
		return class.IsSubclass(o.FunctionClass) || !class.IsHeap() && class.Lookup("__deepcopy__") == nil && isImmutable(class)
	}
}

// Shallow is copy.copy.
func Shallow(t *o.Thread, v o.Value) o.Value {
	switch v.(type) {
	case *o.List, *o.Dict, *o.Set, *o.ByteArray:
		return t.CallMethod(v, "copy")
	case *o.Tuple, *o.Slice, *o.BoundMethod:
		return v
	}
	if isAtom(v) {
		return v
	}
	if method := t.LookupAttr(o.ClassOf(v), "__copy__"); !o.IsNone(method) {
		return t.Call(method, v)
	}
	return rebuild(t, v, func(part o.Value) o.Value { return part }, func(o.Value) {})
}

// Deep is copy.deepcopy.
func Deep(t *o.Thread, v o.Value) o.Value { return (&copier{t: t, memo: o.NewDict()}).copy(v) }

// copier makes one deep copy. memo maps the ids of originals to their copies, as __deepcopy__ expects.
type copier struct {
	t    *o.Thread
	memo *o.Dict
	// originals keeps what was copied alive, so that no id is used twice. The memo holds it.
	originals *o.List
}

func (c *copier) remember(original, copied o.Value) {
	if c.originals == nil {
		kept, ok := c.memo.SetDefault(c.t, c.t.ID(c.memo), o.NewList(nil)).(*o.List)
		if !ok {
			panic(o.TypeError.Errorf("deepcopy() keeps a list in the memo, under the memo's own id"))
		}
		c.originals = kept
	}
	c.memo.Set(c.t, c.t.ID(original), copied)
	if count := len(c.originals.Items); count == 0 || !o.Is(c.originals.Items[count-1], original) {
		c.originals.Append(c.t, original)
	}
}

func (c *copier) recall(original o.Value) o.Value { return c.memo.Get(c.t, c.t.ID(original)) }

func (c *copier) copy(v o.Value) o.Value {
	if c.t.Tick(); isAtom(v) {
		return v
	}
	if copied := c.recall(v); copied != nil {
		return copied
	}
	c.t.Enter("")
	copied := c.copyUnseen(v)
	c.t.Leave()
	if !o.Is(copied, v) && c.recall(v) == nil {
		c.remember(v, copied)
	}
	return copied
}

func (c *copier) copyUnseen(v o.Value) o.Value {
	t := c.t
	switch v := v.(type) {
	case *o.List:
		list := o.NewList(make([]o.Value, 0, len(v.Items)))
		c.remember(v, list)
		for item := range t.Each(v) {
			list.Append(t, c.copy(item))
		}
		return list
	case *o.Dict:
		dict := o.NewDictSized(v.Len())
		c.remember(v, dict)
		for key, value := range v.All() {
			value = c.copy(value)
			dict.Set(t, c.copy(key), value)
		}
		return dict
	case *o.Tuple:
		items := mapped(v.Items, c.copy)
		// A tuple in a cycle has been copied on the way.
		if copied := c.recall(v); copied != nil {
			return copied
		}
		if slices.EqualFunc(items, v.Items, o.Is) {
			return v
		}
		return o.TupleOf(items)
	case *o.BoundMethod:
		return &o.BoundMethod{Function: v.Function, Self: c.copy(v.Self)}
	}
	if method := t.LookupAttr(v, "__deepcopy__"); !o.IsNone(method) {
		return t.Call(method, c.memo)
	}
	return rebuild(t, v, c.copy, func(made o.Value) { c.remember(v, made) })
}

func mapped(items []o.Value, change func(o.Value) o.Value) []o.Value {
	changed := make([]o.Value, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func reduction(t *o.Thread, v o.Value) o.Value {
	if reduce := copyreg.Reducer(t, v); reduce != nil {
		return t.Call(reduce, v)
	}
	if reduce := t.LookupAttr(v, "__reduce_ex__"); !o.IsNone(reduce) {
		return t.Call(reduce, o.Int(4))
	}
	if reduce := t.LookupAttr(v, "__reduce__"); !o.IsNone(reduce) {
		return t.Call(reduce)
	}
	panic(errorClass.Errorf("un(shallow)copyable object of type %s", t.Repr(o.ClassOf(v))))
}

// rebuild follows v's reduction. Each part passes through copyPart; onMade sees the new object before it is filled.
func rebuild(t *o.Thread, v o.Value, copyPart func(o.Value) o.Value, onMade func(o.Value)) o.Value {
	recipe := reduction(t, v)
	if o.IsInstance(recipe, o.StrClass) {
		return v
	}
	parts := t.Collect(recipe)
	if len(parts) < 2 || len(parts) > 5 {
		panic(o.TypeError.Errorf("__reduce__ must return a string, or a tuple of 2 to 5 items, not %d", len(parts)))
	}
	parts = append(parts, o.None, o.None, o.None)
	made := t.Call(parts[0], mapped(t.Collect(parts[1]), copyPart)...)
	if onMade(made); parts[2] != o.None {
		copyreg.SetState(t, made, copyPart(parts[2]))
	}
	if parts[3] != o.None {
		for item := range t.Each(parts[3]) {
			t.CallMethod(made, "append", copyPart(item))
		}
	}
	if parts[4] != o.None {
		for item := range t.Each(parts[4]) {
			pair := t.Unpack(item, 2)
			key, value := pair[0], pair[1]
			t.SetItem(made, copyPart(key), copyPart(value))
		}
	}
	return made
}

// immutableClasses names the native classes of other modules whose values never change, and hold nothing that does.
var immutableClasses = []string{
	"datetime.date", "datetime.datetime", "datetime.time", "datetime.timedelta", "datetime.timezone",
	"typing.TypeVar", "typing.TypeVarTuple", "typing.ParamSpec", "typing.TypeAliasType",
	"typing.ForwardRef", "typing._SpecialForm", "typing._SpecialGenericAlias", "typing.NewType", "types.UnionType", "weakref.ReferenceType",
}

func isImmutable(class *o.Class) bool {
	return slices.ContainsFunc(class.MRO, func(base *o.Class) bool {
		return !base.IsHeap() && slices.Contains(immutableClasses, base.FullName())
	})
}
