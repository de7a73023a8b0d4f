package object

import (
	"maps"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/stdlib/embedded"
)

// StandardPath is the folder in sys.path that stands for the standard modules. It holds no files.
const StandardPath = "/sandbox/lib/python3.13"

// loaders is written only by init functions.
var loaders = map[string]func(*Thread, *Module){}

// RegisterModule offers a module, from its package's init. load runs at an interpreter's first import of it.
// The parent of a dotted name needs registering only if it has content of its own.
func RegisterModule(name string, load func(t *Thread, m *Module)) { loaders[name] = load }

// ModuleLoader returns the function that fills a standard module, native or embedded, or nil if none has the name.
func ModuleLoader(name string) func(*Thread, *Module) {
	if load := loaders[name]; load != nil {
		return load
	}
	if embedded.Find(name) != "" {
		return func(t *Thread, m *Module) {
			source := EmbeddedSource(name)
			m.Set("__file__", NewStr(source.Filename))
			t.Env.RunModule(source, m.Dict())
		}
	}
	if slices.Contains(hollowModules, name) {
		return loadHollow
	}
	if hasNativeChild(name) {
		return func(*Thread, *Module) {}
	}
	return nil
}

// EmbeddedSource returns the text of a standard module that is written in Python, or nil.
func EmbeddedSource(name string) *Source {
	path := embedded.Find(name)
	if path == "" {
		return nil
	}
	return &Source{Filename: StandardPath + "/" + path, Text: embedded.Read(path), Origin: FromSandbox}
}

func hasNativeChild(name string) bool {
	for registered := range loaders {
		if len(registered) > len(name) && registered[len(name)] == '.' && strings.HasPrefix(registered, name) {
			return true
		}
	}
	return false
}

// IsStandardPackage reports whether a standard module has modules below it.
func IsStandardPackage(name string) bool {
	return hasNativeChild(name) || slices.Contains(hollowPackages, name) || strings.HasSuffix(embedded.Find(name), "/__init__.py")
}

// ModuleNames lists the standard modules that are neither private nor inert, sorted.
func ModuleNames() []string {
	names := slices.DeleteFunc(slices.AppendSeq(embedded.Names(), maps.Keys(loaders)), func(name string) bool {
		return strings.Contains("."+name, "._") && name != "__future__" || InertPart(name) != ""
	})
	slices.Sort(names)
	return names
}
