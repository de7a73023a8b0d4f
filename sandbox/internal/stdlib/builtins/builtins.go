// Package builtins holds Python's builtin functions, classes and constants. The engine adds those
// that need it, such as eval and globals.
package builtins

import (
	"maps"
	"slices"
	"sync"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/containers"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/memory"
)

// table maps names to values that no interpreter can change, so all share it.
type table map[string]o.Value

var (
	shared      table
	buildShared sync.Once
)

// Lookup returns a builtin, or nil.
func Lookup(name string) o.Value {
	buildShared.Do(build)
	return shared[name]
}

// Names lists the builtins, sorted.
func Names() []string {
	buildShared.Do(build)
	return slices.Sorted(maps.Keys(shared))
}

func build() {
	b := make(table, 160)
	b["None"], b["True"], b["False"], b["__debug__"] = o.None, o.True, o.False, o.True
	b["NotImplemented"], b["Ellipsis"] = o.NotImplemented, o.Ellipsis
	b["IOError"], b["EnvironmentError"] = o.OSError, o.OSError
	b.addClasses(o.BuiltinExceptions...)
	b.addClasses(o.ObjectClass, o.TypeClass, o.SuperClass, o.PropertyClass, o.ClassMethodClass, o.StaticMethodClass,
		o.IntClass, o.BoolClass, o.FloatClass, o.ComplexClass, o.StrClass, o.BytesClass, o.ByteArrayClass,
		o.ListClass, o.TupleClass, o.DictClass, o.SetClass, o.FrozenSetClass, o.SliceClass, containers.RangeClass,
		enumerateClass, zipClass, mapClass, filterClass, containers.ReversedClass, memory.ViewClass)
	b.addObjectFunctions()
	b.addNumberFunctions()
	b.addIteratorFunctions()
	b.addReductions()
	b.addInputOutput()
	shared = b
}

func (b table) addClasses(classes ...*o.Class) {
	for _, class := range classes {
		b[class.Name] = class
	}
}

func (b table) add(function *o.Builtin) {
	function.Module = "builtins"
	b[function.Name] = function
}

func (b table) function(signature string, run func(t *o.Thread, a []o.Value) o.Value) *o.Builtin {
	function := o.NewFunc(signature, run)
	b.add(function)
	return function
}
