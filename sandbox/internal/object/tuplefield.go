package object

import "fmt"

var tupleFieldClass = NewClass("collections._tuplegetter").Final()

// tupleField names one item of a named tuple.
type tupleField struct {
	Attributes
	index int
}

// NewTupleField returns the descriptor for an item of a named tuple, for a heap class.
func NewTupleField(index int) Value {
	field := &tupleField{index: index}
	field.SetField("__doc__", NewStr(fmt.Sprintf("Alias for field number %d", index)))
	return field
}

func (*tupleField) Type() *Type { return tupleFieldClass.AsType() }

func (f *tupleField) get(_ *Thread, instance Value, _ *Class) Value {
	if instance == nil {
		return f
	}
	tuple, ok := As[*Tuple](instance)
	if !ok {
		panic(TypeError.Errorf("descriptor for index '%d' for tuple subclasses doesn't apply to a '%s' object", f.index, TypeName(instance)))
	}
	if f.index >= len(tuple.Items) {
		panic(IndexError.Errorf("tuple index out of range"))
	}
	return tuple.Items[f.index]
}

func (*tupleField) set(_ *Thread, _, value Value) {
	if value == nil {
		panic(AttributeError.Errorf("can't delete attribute"))
	}
	panic(AttributeError.Errorf("can't set attribute"))
}

func init() {
	tupleFieldClass.Define(func(c *Class) {
		defineGetAndSet(c)
		Fields(c, "__doc__")
		Method(c, "__repr__()", func(t *Thread, f *tupleField, _ []Value) Value {
			return NewStr(fmt.Sprintf("_tuplegetter(%d, %s)", f.index, t.Repr(OrNone(f.Field("__doc__")))))
		})
	})
}
