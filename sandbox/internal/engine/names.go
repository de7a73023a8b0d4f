package engine

import (
	"maps"
	"slices"
	"strings"
	"sync"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
)

// automaticImports need no import statement.
var automaticImports = []string{"asyncio", "collections", "functools", "itertools", "json", "math", "re", "textwrap"}

// names holds the builtins that belong to one interpreter, each made on first use.
type names struct {
	hostFunctions map[string]o.Value
	// dict is the __builtins__ that exec adds.
	dict *o.Dict
	// module is set once a snippet has imported builtins, and so may change them.
	module *o.Module
}

func environmentOf(t *o.Thread) *environment { return t.Env.(*environment) }

// engineBuiltins are the builtins that need the engine.
var engineBuiltins func() map[string]o.Value

func init() {
	engineBuiltins = sync.OnceValue(makeEngineBuiltins)
	o.RegisterModule("builtins", func(t *o.Thread, m *o.Module) {
		env := environmentOf(t)
		m.Dict().Update(t, env.builtinsDict())
		env.names.module = m
	})
}

func makeEngineBuiltins() map[string]o.Value {
	m := o.NewModule("builtins")
	m.Func("eval(source, /, globals=None, locals=None)", func(t *o.Thread, a []o.Value) o.Value {
		return environmentOf(t).evaluate("eval", a)
	})
	m.Func("exec(source, /, globals=None, locals=None)", func(t *o.Thread, a []o.Value) o.Value {
		environmentOf(t).evaluate("exec", a)
		return o.None
	})
	m.Func("compile(source, filename, mode, flags=0, dont_inherit=False, optimize=-1)", compileBuiltin)
	m.Func("globals()", func(t *o.Thread, _ []o.Value) o.Value { return callerFrame(t).Code.Globals })
	m.Func("locals()", func(t *o.Thread, _ []o.Value) o.Value { return callerFrame(t).Locals() })
	m.Func("help(subject=?, /)", func(t *o.Thread, a []o.Value) o.Value {
		t.Call(builtins.Lookup("print"), o.NewStr(environmentOf(t).help(a[0])))
		return o.None
	})
	m.Func("__import__(name, globals=None, locals=None, fromlist=(), level=0)", func(t *o.Thread, a []o.Value) o.Value {
		name := o.Text(a[0], "__import__() argument 1")
		if module := t.Env.Import(name); t.Truth(a[3]) {
			return module
		}
		top, _, _ := strings.Cut(name, ".")
		return t.Env.Import(top)
	})
	table := map[string]o.Value{}
	for name, value := range m.Dict().All() {
		if _, isFunction := value.(*o.Builtin); isFunction {
			table[name.(*o.Str).String()] = value
		}
	}
	return table
}

func pythonBuiltin(name string) o.Value {
	if value := builtins.Lookup(name); value != nil {
		return value
	}
	return engineBuiltins()[name]
}

func pythonBuiltinNames() []string {
	return slices.Concat(builtins.Names(), slices.Sorted(maps.Keys(engineBuiltins())))
}

func (env *environment) builtinsDict() *o.Dict {
	if env.names.dict == nil {
		env.names.dict = o.NewDict()
		for _, name := range pythonBuiltinNames() {
			env.names.dict.SetString(name, pythonBuiltin(name))
		}
	}
	return env.names.dict
}

// Builtin finds a name that the globals lack.
func (env *environment) Builtin(name string, globals *o.Dict) (value o.Value, isStable bool) {
	switch own := globals.GetString("__builtins__").(type) {
	case nil, *o.Module:
	case *o.Dict:
		if own != env.names.dict {
			return own.GetString(name), false
		}
	default:
		return nil, false
	}
	if function, ok := env.function(name); ok {
		if function.Kind == Variable {
			return env.hostVariable(name), false
		}
		return env.cachedFunction(function), true
	}
	if env.names.module != nil {
		if value = env.names.module.Get(name); value != nil {
			return value, false
		}
	}
	switch value = pythonBuiltin(name); {
	case value != nil:
	case name == "gather":
		value = env.Import("asyncio").Get(name)
	case name == "__builtins__":
		value = env.Import("builtins")
	case slices.Contains(automaticImports, name):
		value = env.Import(name)
	}
	return value, true
}

func (env *environment) function(name string) (Function, bool) {
	index := slices.IndexFunc(env.config.Functions, func(function Function) bool { return function.Name == name })
	if index < 0 {
		return Function{}, false
	}
	return env.config.Functions[index], true
}

func (env *environment) cachedFunction(function Function) o.Value {
	if env.names.hostFunctions[function.Name] == nil {
		if env.names.hostFunctions == nil {
			env.names.hostFunctions = map[string]o.Value{}
		}
		env.names.hostFunctions[function.Name] = env.hostFunction(function)
	}
	return env.names.hostFunctions[function.Name]
}

// visibleNames lists what a snippet can name at the top level.
func (env *environment) visibleNames() []string {
	visible := env.globals.StringKeys()
	for _, function := range env.config.Functions {
		visible = append(visible, function.Name)
	}
	return slices.Concat(visible, pythonBuiltinNames(), automaticImports, []string{"gather"})
}

// Complete returns the names and dotted attributes that extend prefix, sorted. It runs no Python.
func (i *Interpreter) Complete(prefix string) []string {
	candidates, stem, start := i.env.visibleNames(), "", prefix
	if dot := strings.LastIndexByte(prefix, '.'); dot >= 0 {
		candidates, stem, start = nil, prefix[:dot+1], prefix[dot+1:]
		i.env.thread.Try(func() {
			if owner := i.env.peek(strings.Split(prefix[:dot], ".")); owner != nil {
				candidates = o.AttributeNames(owner)
			}
		})
	}
	var matches []string
	for _, name := range candidates {
		if strings.HasPrefix(name, start) && (start != "" || !strings.HasPrefix(name, "_")) {
			matches = append(matches, stem+name)
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// peek follows a dotted name through stored attributes alone, or returns nil.
func (env *environment) peek(path []string) o.Value {
	value := env.globals.GetString(path[0])
	if function, _ := env.function(path[0]); value == nil && function.Kind != Variable {
		value, _ = env.Builtin(path[0], env.globals)
	}
	for _, name := range path[1:] {
		if class, ok := value.(*o.Class); ok {
			value = class.Lookup(name)
		} else if attributes := o.AttributesOf(value); attributes != nil {
			value = attributes.Dict().GetString(name)
		} else {
			return nil
		}
	}
	return value
}
