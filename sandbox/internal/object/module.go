package object

import (
	"maps"
	"slices"
	"strings"
)

// ModuleClass is the class of modules.
var ModuleClass = NewClass("module").WithDict()

// Module is one interpreter's instance of a module.
type Module struct {
	Attributes
	Name        string
	unsupported []string
}

func (*Module) Type() *Type { return ModuleClass.AsType() }

// NewModule returns an empty module.
func NewModule(name string) *Module {
	m := &Module{Name: name}
	m.Set("__name__", NewStr(name))
	m.Set("__doc__", None)
	return m
}

// loaders is written only by init functions.
var loaders = map[string]func(*Thread, *Module){}

// RegisterModule offers a module, from its package's init. load runs at an interpreter's first import of it.
// The parent of a dotted name needs registering only if it has content of its own.
func RegisterModule(name string, load func(t *Thread, m *Module)) { loaders[name] = load }

// ModuleLoader returns the function that fills a module, or nil if none has the name.
func ModuleLoader(name string) func(*Thread, *Module) {
	if load := loaders[name]; load != nil {
		return load
	}
	for registered := range loaders {
		if strings.HasPrefix(registered, name+".") {
			return func(*Thread, *Module) {}
		}
	}
	return nil
}

// ModuleNames lists the registered modules, sorted.
func ModuleNames() []string { return slices.Sorted(maps.Keys(loaders)) }

// Set sets an attribute.
func (m *Module) Set(name string, v Value) { m.Dict().SetString(name, v) }

// Get returns an attribute, or nil.
func (m *Module) Get(name string) Value { return m.Dict().GetString(name) }

// Func adds a native function; Builtin describes the signature.
func (m *Module) Func(signature string, run func(t *Thread, a []Value) Value) *Builtin {
	return m.addFunc(NewFunc(signature, run))
}

// VariadicFunc adds a native function that takes its arguments as Invoke does, only lent.
func (m *Module) VariadicFunc(name string, run func(t *Thread, args []Value, names []string) Value) *Builtin {
	return m.addFunc(NewVariadicFunc(name, run))
}

func (m *Module) addFunc(b *Builtin) *Builtin {
	b.Module = m.Name
	m.Set(b.Name, b)
	return b
}

// Classes adds classes under their own names.
func (m *Module) Classes(classes ...*Class) {
	for _, class := range classes {
		m.Set(class.Name, class)
	}
}

// Unsupported lists names that CPython's module has and this one lacks, so that using one says so.
func (m *Module) Unsupported(names ...string) { m.unsupported = append(m.unsupported, names...) }

// Refuse adds functions that raise the boundary error. instead says what to use.
func (m *Module) Refuse(instead string, names ...string) {
	for _, name := range names {
		m.VariadicFunc(name, func(*Thread, []Value, []string) Value { panic(Boundary(m.Name+"."+name+"()", instead)) })
	}
}

// IsUnsupported reports whether Unsupported listed the name.
func (m *Module) IsUnsupported(name string) bool { return slices.Contains(m.unsupported, name) }

// NameHint advises on a name that the module lacks.
func (m *Module) NameHint(name string) string {
	switch near := NearestName(name, AttributeNames(m)); {
	case m.IsUnsupported(name):
		return m.Name + "." + name + " is not supported in this sandbox."
	case ModuleLoader(m.Name+"."+name) != nil:
		return "Did you forget to import '" + m.Name + "." + name + "'?"
	case near != "":
		return "Did you mean: '" + near + "'?"
	case len(m.unsupported) > 0:
		return "Only part of " + m.Name + " is supported in this sandbox; help(" + m.Name + ") lists it."
	}
	return ""
}

func (m *Module) missing(name string) *Exception {
	if m.IsUnsupported(name) {
		return Unsupported(m.Name + "." + name)
	}
	return AttributeError.Errorf("module '%s' has no attribute '%s'", m.Name, name)
}

func init() {
	ModuleClass.Define(func(c *Class) {
		DictAttribute(c)
		Constructor(c, "module(name, doc=None)", func(_ *Thread, _ *Class, a []Value) Value {
			m := NewModule(stringMember("module() argument 'name' must be str, not %s", a[0]))
			m.Set("__doc__", a[1])
			return m
		})
		Method(c, "__repr__()", func(_ *Thread, m *Module, _ []Value) Value {
			if ModuleLoader(m.Name) == nil {
				return NewStr("<module '" + m.Name + "'>")
			}
			return NewStr("<module '" + m.Name + "' (built-in)>")
		})
	})
}
