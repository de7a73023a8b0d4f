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
	// dict holds the builtins that have been used. Once a snippet can reach it, it is whole, and the only truth.
	dict    *o.Dict
	isWhole bool
}

func environmentOf(t *o.Thread) *environment { return t.Env.(*environment) }

// engineBuiltins are the builtins that need the engine.
var engineBuiltins func() map[string]o.Value

func init() {
	engineBuiltins = sync.OnceValue(makeEngineBuiltins)
	o.RegisterModule("builtins", func(*o.Thread, *o.Module) {}) // Its attributes are builtinsDict.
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
	m.Func("__import__(name, globals=None, locals=None, fromlist=(), level=0)", importBuiltin)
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
	if !env.names.isWhole {
		for _, name := range pythonBuiltinNames() {
			env.names.place(name)
		}
		env.names.dict.SetString("__name__", o.NewStr("builtins"))
		env.names.isWhole = true
	}
	return env.names.dict
}

func (n *names) place(name string) *o.Value {
	if n.dict == nil {
		n.dict = o.NewWatchedDict()
	}
	if place := n.dict.Place(name); place != nil || n.isWhole {
		return place
	}
	if value := pythonBuiltin(name); value != nil {
		n.dict.SetString(name, value)
	}
	return n.dict.Place(name)
}

// Builtin finds a name that the globals lack.
func (env *environment) Builtin(name string, globals *o.Dict) (place *o.Value, isStable bool) {
	switch own := globals.GetString("__builtins__").(type) {
	case nil, *o.Module:
	case *o.Dict:
		if own != env.names.dict {
			return own.Place(name), false
		}
	default:
		return nil, false
	}
	// A module gets no more than it would in CPython, or a missing import would pass its tests here.
	isModule := globals != env.globals && globals.GetString("__package__") != nil && globals.GetString("__file__") != nil
	if function, ok := env.function(name); ok && !isModule {
		if function.Kind == Variable {
			return new(env.hostVariable(name)), false
		}
		return new(env.cachedFunction(function)), true
	}
	switch place = env.names.place(name); {
	case place != nil:
	case name == "__builtins__":
		place = new(o.Value(env.Import("builtins")))
	case isModule:
	case name == "gather":
		place = new(env.Import("asyncio").Get(name))
	case slices.Contains(automaticImports, name):
		place = new(o.Value(env.Import(name)))
	case env.taper != nil && env.config.Absent[name] != "":
		env.noteRefusal(Refusal{What: name, Reason: env.config.Absent[name], IsUngranted: true})
	}
	return place, true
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
		if place, _ := env.Builtin(path[0], env.globals); place != nil {
			value = *place
		}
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
