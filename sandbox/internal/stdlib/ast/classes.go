package ast

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

// kind is a shape with an interpreter's class for it.
type kind struct {
	*shape
	class *o.Class
	// fields is the _fields that the class was given.
	fields *o.Tuple
	// shared is the one instance that the parser gives out, for an operator or a context.
	shared o.Value
}

// grammar is an interpreter's node classes. They are heap classes, since programs patch them and list their subclasses.
type grammar struct {
	thread  *o.Thread
	root    *o.Class
	byName  map[string]*kind
	byClass map[*o.Class]*kind
}

func grammarOf(t *o.Thread) *grammar {
	g := o.State[grammar](t)
	if g.root == nil {
		built := grammar{thread: t, byName: map[string]*kind{}, byClass: map[*o.Class]*kind{}}
		built.build()
		*g = built
	}
	return g
}

func strTuple(texts []string) *o.Tuple { return o.TupleOf(o.NewStrList(texts).Items) }

func newClass(t *o.Thread, name, doc string, bases ...o.Value) *o.Class {
	namespace := o.NewDict()
	namespace.SetString("__module__", o.NewStr("ast"))
	namespace.SetString("__doc__", o.NewStr(doc))
	return t.NewHeapClass(o.TypeClass, name, bases, namespace, nil)
}

func setFields(class *o.Class, fields *o.Tuple) {
	class.Set("_fields", fields)
	class.Set("__match_args__", fields)
}

func (g *grammar) build() {
	g.root = newClass(g.thread, "AST", "The base of every node of a syntax tree.")
	setFields(g.root, o.EmptyTuple)
	g.root.Set("_attributes", o.EmptyTuple)
	defineRoot(g.root)
	all := shapes()
	for i := range all {
		g.add(&all[i])
	}
	for i := range all {
		if k := g.byName[all[i].name]; !k.isAbstract {
			g.annotate(k)
		}
	}
	for _, name := range []string{"n", "s"} {
		defineAlias(g.byName["Constant"].class, name, "value", "Attribute "+name+" is deprecated and will be removed in Python 3.14; use value instead")
	}
	defineAlias(g.byName["Tuple"].class, "dims", "elts", "")
}

func (g *grammar) add(s *shape) {
	base := g.root
	if s.family != s.name {
		base = g.byName[s.family].class
	}
	k := &kind{shape: s, class: newClass(g.thread, s.name, s.declaration, base), fields: strTuple(s.fieldNames)}
	g.byName[s.name], g.byClass[k.class] = k, k
	setFields(k.class, k.fields)
	if s.hasPosition && base == g.root {
		k.class.Set("_attributes", strTuple(positionNames[:]))
		if s.name != "pattern" && s.name != "type_param" {
			k.class.Set("end_lineno", o.None)
			k.class.Set("end_col_offset", o.None)
		}
	}
	if len(s.fieldNames) == 0 && !s.hasPosition {
		k.shared = &node{kind: k}
	}
}

// annotate gives a class the types of its fields, and None for each that may be left out.
func (g *grammar) annotate(k *kind) {
	types := o.NewDictSized(len(k.fieldNames))
	for i, name := range k.fieldNames {
		item := g.typeNamed(strings.TrimRight(k.fieldTypes[i], "*?"))
		if strings.HasSuffix(k.fieldTypes[i], "*") {
			item = g.thread.GetItem(o.ListClass, item)
		} else if strings.HasSuffix(k.fieldTypes[i], "?") {
			item = g.thread.Binary(o.Or, item, o.None)
			k.class.Set(name, o.None)
		}
		types.SetString(name, item)
	}
	k.class.Set("_field_types", types)
	k.class.Set("__annotations__", types)
}

func (g *grammar) typeNamed(name string) o.Value {
	switch name {
	case "identifier", "string":
		return o.StrClass
	case "int":
		return o.IntClass
	case "constant":
		return o.ObjectClass
	}
	return g.byName[name].class
}

// kindOf returns the nearest class of the grammar that v is an instance of, or nil.
func (g *grammar) kindOf(v o.Value) *kind {
	for _, class := range o.ClassOf(v).MRO {
		if k := g.byClass[class]; k != nil {
			return k
		}
	}
	return nil
}

// nameOf is the name of v's kind, or "".
func (g *grammar) nameOf(v o.Value) string {
	if k := g.kindOf(v); k != nil {
		return k.name
	}
	return ""
}

func (g *grammar) isNode(v o.Value) bool {
	switch v := v.(type) {
	case *node:
		return v.kind.shape != nil || v.kind.class.IsSubclass(g.root)
	case *o.Str, *o.List:
		return false
	}
	return o.IsInstance(v, g.root)
}

// IsNode reports whether v is an instance of ast.AST.
func IsNode(t *o.Thread, v o.Value) bool {
	g := o.State[grammar](t)
	return g.root != nil && g.isNode(v)
}

func warnDeprecated(t *o.Thread, format string, args ...any) {
	t.CallMethod(t.Env.Import("warnings"), "warn", o.NewStr(fmt.Sprintf(format, args...)), o.DeprecationWarning)
}

func defineAlias(c *o.Class, name, field, warning string) {
	warn := func(t *o.Thread) {
		if warning != "" {
			warnDeprecated(t, "%s", warning)
		}
	}
	o.Property(c, name, func(t *o.Thread, self o.Value) o.Value {
		warn(t)
		return t.GetAttr(self, field)
	}, func(t *o.Thread, self, v o.Value) {
		warn(t)
		t.SetAttr(self, field, v)
	})
}

func defineRoot(c *o.Class) {
	o.VariadicMethod(c, "__init__", func(t *o.Thread, self o.Value, args []o.Value, names []string) o.Value {
		initialize(t, self, args, names)
		return o.None
	})
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		// None for each field keeps the new node from warning that some are missing; the state then replaces them.
		state := stateOf(self)
		var blanks []o.Value
		for name := range t.Each(t.GetAttr(self, "_fields")) {
			if state.Get(t, name) == nil {
				break
			}
			blanks = append(blanks, o.None)
		}
		return o.NewTuple(o.ClassOf(self), o.TupleOf(blanks), state)
	})
	defineUnpacking(c)
}

func initialize(t *o.Thread, self o.Value, args []o.Value, names []string) {
	class, count := o.ClassOf(self), len(args)-len(names)
	var fields []string
	for name := range t.Each(t.GetAttr(class, "_fields")) {
		fields = append(fields, o.Text(name, "a name in _fields"))
	}
	if count > len(fields) {
		noun := "arguments"
		if len(fields) == 1 {
			noun = "argument"
		}
		panic(o.TypeError.Errorf("%s constructor takes at most %d positional %s", class.Name, len(fields), noun))
	}
	for i, value := range args[:count] {
		t.SetAttr(self, fields[i], value)
	}
	for i, name := range names {
		if position := slices.Index(fields, name); position >= 0 && position < count {
			panic(o.TypeError.Errorf("%s got multiple values for argument '%s'", class.Name, name))
		} else if position < 0 && !t.Contains(t.GetAttr(class, "_attributes"), o.NewStr(name)) {
			warnDeprecated(t, "%s.__init__ got an unexpected keyword argument '%s'. Support for arbitrary keyword arguments "+
				"is deprecated and will be removed in Python 3.15.", class.Name, name)
		}
		t.SetAttr(self, name, args[count+i])
	}
	types, hasTypes := class.Lookup("_field_types").(*o.Dict)
	for _, name := range fields[count:] {
		if hasTypes && !slices.Contains(names, name) {
			setDefault(t, self, name, types.GetString(name))
		}
	}
}

func setDefault(t *o.Thread, self o.Value, name string, declared o.Value) {
	g := grammarOf(t)
	switch declared.(type) {
	case nil:
		warnDeprecated(t, "Field '%s' is missing from %s._field_types. This will become an error in Python 3.15.", name, o.TypeName(self))
	case *generics.Union:
	case *generics.Alias:
		t.SetAttr(self, name, o.NewList(nil))
	default:
		if o.Is(declared, g.byName["expr_context"].class) {
			t.SetAttr(self, name, g.byName["Load"].shared)
			return
		}
		warnDeprecated(t, "%s.__init__ missing 1 required positional argument: '%s'. This will become an error in Python 3.15.", o.TypeName(self), name)
	}
}
