package collections

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// UserDict, UserList and UserString wrap the value in their data attribute.

func dataOf(t *o.Thread, self o.Value) o.Value { return t.GetAttr(self, "data") }

// unwrap returns the data of an instance of wrapper, or else v.
func unwrap(t *o.Thread, wrapper *o.Class, v o.Value) o.Value {
	if o.IsInstance(v, wrapper) {
		return dataOf(t, v)
	}
	return v
}

func defineWrapper(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	def(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.NewStr(t.Repr(dataOf(t, self))) })
	def(c, "__len__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Int(t.Len(dataOf(t, self))) })
	def(c, "__contains__(item)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		item := a[0]
		if c == UserStringClass {
			item = unwrap(t, c, item)
		}
		return o.Bool(t.Contains(dataOf(t, self), item))
	})
}

func defineItemChanges(c *o.Class) {
	procedure(c, "__setitem__(key, item)", func(t *o.Thread, self o.Value, a []o.Value) { t.SetItem(dataOf(t, self), a[0], a[1]) })
	procedure(c, "__delitem__(key)", func(t *o.Thread, self o.Value, a []o.Value) { t.DelItem(dataOf(t, self), a[0]) })
}

func defineInPlace(c *o.Class, name string, op o.Operator, operand func(*o.Thread, o.Value) o.Value) {
	def(c, name+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "data", t.InPlace(op, dataOf(t, self), operand(t, a[0])))
		return self
	})
}

func copyWrapper(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	copied := t.CallMethod(o.ClassOf(self), "__new__", o.ClassOf(self))
	attributes := t.GetAttr(copied, "__dict__")
	t.CallMethod(attributes, "update", t.GetAttr(self, "__dict__"))
	t.SetItem(attributes, o.NewStr("data"), t.CallMethod(dataOf(t, self), "copy"))
	return copied
}

// defineSequenceWrapper defines what UserList and UserString share. addend converts the other operand of +.
func defineSequenceWrapper(c *o.Class, addend func(*o.Thread, o.Value) o.Value) {
	defineWrapper(c)
	o.DefineComparisons(c, func(t *o.Thread, op o.Comparison, self, other o.Value) o.Value {
		if op == o.Ne {
			return t.Call(o.ObjectClass.Lookup("__ne__"), self, other)
		}
		return t.Compare(op, dataOf(t, self), unwrap(t, c, other))
	})
	def(c, "__getitem__(index)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		item := t.GetItem(dataOf(t, self), a[0])
		if _, isSlice := a[0].(*o.Slice); isSlice || c == UserStringClass {
			return t.Call(o.ClassOf(self), item)
		}
		return item
	})
	defineRewrapping(c, "__add__", func(t *o.Thread, data, other o.Value) o.Value { return t.Binary(o.Add, data, addend(t, other)) })
	defineRewrapping(c, "__radd__", func(t *o.Thread, data, other o.Value) o.Value { return t.Binary(o.Add, addend(t, other), data) })
	for _, name := range []string{"__mul__", "__rmul__"} {
		defineRewrapping(c, name, func(t *o.Thread, data, count o.Value) o.Value { return t.Binary(o.Mul, data, count) })
	}
}

func defineRewrapping(c *o.Class, operator string, apply func(t *o.Thread, data, other o.Value) o.Value) {
	def(c, operator+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.Call(o.ClassOf(self), apply(t, dataOf(t, self), a[0]))
	})
}

// forward defines methods that call the data's own of the same name. Arguments that are wrappers
// are unwrapped if unwraps says so, and the result is wrapped if rewraps does.
func forward(c *o.Class, methods string, unwraps, rewraps bool) {
	for name := range strings.FieldsSeq(methods) {
		o.VariadicMethod(c, name, func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
			for i := 0; unwraps && i < len(args); i++ {
				args[i] = unwrap(t, c, args[i])
			}
			result := t.Invoke(t.GetAttr(dataOf(t, self), name), nil, args, names)
			if rewraps {
				return t.Call(o.ClassOf(self), result)
			}
			return result
		})
	}
}

func defineUserList(c *o.Class) {
	asList := func(t *o.Thread, v o.Value) o.Value { return o.NewList(t.Collect(unwrap(t, c, v))) }
	procedure(c, "__init__(initlist=None)", func(t *o.Thread, self o.Value, a []o.Value) {
		if t.SetAttr(self, "data", o.NewList(nil)); !o.IsNone(a[0]) {
			t.SetAttr(self, "data", asList(t, a[0]))
		}
	})
	defineSequenceWrapper(c, asList)
	defineItemChanges(c)
	defineInPlace(c, "__iadd__", o.Add, asList)
	defineInPlace(c, "__imul__", o.Mul, func(_ *o.Thread, count o.Value) o.Value { return count })
	def(c, "__copy__()", copyWrapper)
	def(c, "copy()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Call(o.ClassOf(self), self) })
	forward(c, "append insert pop remove clear count index reverse sort", false, false)
	forward(c, "extend", true, false)
}

func defineUserString(c *o.Class) {
	asStr := func(t *o.Thread, v o.Value) o.Value {
		if v = unwrap(t, c, v); o.IsInstance(v, o.StrClass) {
			return v
		}
		return t.StrValue(v)
	}
	procedure(c, "__init__(seq)", func(t *o.Thread, self o.Value, a []o.Value) { t.SetAttr(self, "data", asStr(t, a[0])) })
	defineSequenceWrapper(c, asStr)
	for _, class := range []*o.Class{o.StrClass, o.IntClass, o.FloatClass} {
		def(c, "__"+class.Name+"__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.Call(class, dataOf(t, self)) })
	}
	def(c, "__hash__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.Int(t.Hash(dataOf(t, self))) })
	def(c, "__getnewargs__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return o.NewTuple(dataOf(t, self)) })
	defineRewrapping(c, "__mod__", func(t *o.Thread, data, args o.Value) o.Value { return t.Binary(o.Mod, data, args) })
	def(c, "__rmod__(template)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.Call(o.ClassOf(self), t.Binary(o.Mod, t.StrValue(a[0]), self))
	})
	def(c, "encode(encoding=None, errors=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for i, fallback := range []string{"utf-8", "strict"} {
			if o.IsNone(a[i]) {
				a[i] = o.NewStr(fallback)
			}
		}
		return t.CallMethod(dataOf(t, self), "encode", a...)
	})
	o.StaticMethod(c, "maketrans(*args)", func(t *o.Thread, a []o.Value) o.Value {
		return t.CallMethod(o.StrClass, "maketrans", t.Items(a[0])...)
	})
	forward(c, "capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix replace rjust rstrip "+
		"strip swapcase title translate upper zfill", true, true)
	forward(c, "count find index rfind rindex", true, false)
	forward(c, "endswith format format_map isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric "+
		"isprintable isspace istitle isupper join partition rpartition rsplit split splitlines startswith", false, false)
}
