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
	Name string
	// IsStandard is set for a module of the sandbox's own library.
	IsStandard  bool
	class       *Class
	unsupported []string
	// lazy maps each attribute that has not been fetched yet to the module that has it.
	lazy map[string]string
}

func (m *Module) Type() *Type { return m.class.AsType() }

// NewModule returns an empty module.
func NewModule(name string) *Module {
	m := &Module{Name: name, class: ModuleClass}
	m.Set("__name__", NewStr(name))
	m.Set("__doc__", None)
	return m
}

// ModuleOver returns a module whose attributes are a given dict.
func ModuleOver(name string, attributes *Dict) *Module {
	return &Module{Name: name, class: ModuleClass, Attributes: Attributes{dict: attributes}}
}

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

// LazyFrom adds attributes that come from another standard module, which is imported when one is first read.
func (m *Module) LazyFrom(module string, names ...string) {
	if m.lazy == nil {
		m.lazy = map[string]string{}
	}
	for _, name := range names {
		m.lazy[name] = module
	}
}

// Names lists the attributes in order of definition, and then the lazy ones.
func (m *Module) Names() []string {
	return append(m.Dict().StringKeys(), slices.DeleteFunc(slices.Sorted(maps.Keys(m.lazy)), func(name string) bool {
		return m.Get(name) != nil
	})...)
}

// withoutAll lists the native modules that have no __all__ in CPython.
var withoutAll = []string{"array", "ast", "binascii", "builtins", "cmath", "itertools", "math", "sys", "time", "unicodedata", "zlib"}

// mayAssumeImported reports whether a submodule is there for the running code, which never imported it.
// In CPython the standard modules import each other, and libraries come to rely on that.
func mayAssumeImported(t *Thread, name string) bool {
	return name == "html.entities" || isInLibrary(t) && ModuleLoader(name) != nil
}

// fetch finds an attribute that the module's dict lacks, or returns nil.
func (m *Module) fetch(t *Thread, name string) Value {
	var found Value
	switch home, isLazy := m.lazy[name]; {
	case isLazy:
		found = t.GetAttr(t.Env.Import(home), name)
		delete(m.lazy, name)
	case m.IsStandard && (name == "__spec__" || name == "__loader__" || name == "__file__"):
		t.CallMethod(t.Env.Import("_importing"), "describe_standard", m)
		return m.Get(name)
	case m.IsStandard && name == "__all__" && loaders[m.Name] != nil && !slices.Contains(withoutAll, m.Name):
		found = NewStrList(slices.DeleteFunc(m.Names(), func(name string) bool { return strings.HasPrefix(name, "_") }))
	case m.IsStandard && mayAssumeImported(t, m.Name+"."+name):
		found = t.Env.Import(m.Name + "." + name)
	case m.IsUnsupported(name) && name != strings.ToLower(name) && isInLibrary(t):
		// A library may derive from such a class. It looks for a function with hasattr, and does without.
		if found = m.StandIn(t, name); found == nil {
			return nil
		}
	default:
		if hook := m.Get("__getattr__"); hook != nil {
			return t.Call(hook, NewStr(name))
		}
		return nil
	}
	m.Set(name, found)
	return found
}

// Unsupported lists names that CPython's module has and this one lacks, so that using one says so.
func (m *Module) Unsupported(names ...string) { m.unsupported = append(m.unsupported, names...) }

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

// unsupportedAttribute lets hasattr find a name absent, so that a program can do without it.
var unsupportedAttribute = NewClass("NotImplementedError", NotImplementedError, AttributeError).WithDict()

// UnsupportedAttribute is Unsupported for a name that a standard module lacks.
func UnsupportedAttribute(fullName string) *Exception {
	e := Unsupported(fullName)
	e.class = unsupportedAttribute
	return e
}

func (m *Module) missing(name string) *Exception {
	if m.IsUnsupported(name) {
		return UnsupportedAttribute(m.Name + "." + name)
	}
	own, isNamed := As[*Str](m.Get("__name__"))
	if !isNamed {
		return AttributeError.Errorf("module has no attribute '%s'", name)
	}
	if file, hasFile := As[*Str](m.Get("__file__")); hasFile && m.IsInitializing() {
		return AttributeError.Errorf("partially initialized module '%s' from '%s' has no attribute '%s' (most likely due to a circular import)",
			own, file, name)
	}
	return AttributeError.Errorf("module '%s' has no attribute '%s'", own, name)
}

// IsInitializing reports whether an import is still running the module's file.
func (m *Module) IsInitializing() bool {
	spec, ok := m.Get("__spec__").(*Instance)
	return ok && spec.Dict().GetString("_initializing") == True
}

func (m *Module) repr(t *Thread) string {
	name := "'?'"
	if own := m.Get("__name__"); own != nil {
		name = t.Repr(own)
	}
	if m.IsStandard && m.Get("__file__") == nil {
		return "<module " + name + " (built-in)>"
	}
	if file := m.Get("__file__"); !IsNone(file) {
		return "<module " + name + " from " + t.Repr(file) + ">"
	}
	if spec := m.Get("__spec__"); !IsNone(spec) {
		if origin := t.LookupAttr(spec, "origin"); !IsNone(origin) {
			return "<module " + name + " (" + t.Str(origin) + ")>"
		}
	}
	if path := m.Get("__path__"); path != nil && !IsNone(m.Get("__spec__")) {
		return "<module " + name + " (namespace) from " + t.Repr(NewList(t.Collect(path))) + ">"
	}
	return "<module " + name + ">"
}

func init() {
	ModuleClass.Define(func(c *Class) {
		DictAttribute(c)
		VariadicConstructor(c, func(_ *Thread, class *Class, _ []Value, _ []string) Value { return &Module{class: class} })
		Method(c, "__init__(name, doc=None)", func(_ *Thread, m *Module, a []Value) Value {
			m.Name = stringMember("module() argument 'name' must be str, not %s", a[0])
			m.Set("__name__", a[0])
			m.Set("__doc__", a[1])
			for _, name := range []string{"__package__", "__loader__", "__spec__"} {
				m.Set(name, None)
			}
			return None
		})
		Method(c, "__repr__()", func(t *Thread, m *Module, _ []Value) Value { return NewStr(m.repr(t)) })
		Method(c, "__dir__()", func(t *Thread, m *Module, _ []Value) Value {
			if hook := m.Get("__dir__"); hook != nil {
				return t.Call(hook)
			}
			return NewStrList(m.Names())
		})
		Property(c, "__annotations__", func(t *Thread, m *Module) Value {
			return m.Dict().SetDefault(t, NewStr("__annotations__"), NewDict())
		}, func(t *Thread, m *Module, v Value) {
			if v != nil {
				m.Set("__annotations__", v)
			} else {
				m.Dict().Delete(t, NewStr("__annotations__"))
			}
		})
	})
}
