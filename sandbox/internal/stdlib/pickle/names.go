package pickle

import (
	"cmp"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/embedded"
)

// Protocols before 3 use Python 2's names. Of two that became one, the first is written.
var (
	olderModules = [][2]string{{"builtins", "__builtin__"}, {"copyreg", "copy_reg"}, {"builtins", "exceptions"}}
	olderNames   = [][2]string{{"range", "xrange"}, {"int", "long"}, {"str", "unicode"}, {"chr", "unichr"}, {"str", "basestring"}, {"UserDict", "IterableUserDict"}}
)

// movedNames gives the present module of some names in Python 2.
var movedNames = map[string]string{
	"__builtin__.reduce": "functools", "__builtin__.intern": "sys",
	"UserDict.IterableUserDict": "collections", "UserList.UserList": "collections", "UserString.UserString": "collections",
}

const current, older = 0, 1

func renamed(pairs [][2]string, name string, from int) string {
	for _, pair := range pairs {
		if pair[from] == name {
			return pair[1-from]
		}
	}
	return name
}

// translate turns a current name into Python 2's, or the reverse.
func translate(module, name string, from int) (string, string) {
	other := renamed(olderModules, module, from)
	if module == "builtins" && from == current || from == older && (module == "__builtin__" || module == "collections") {
		name = renamed(olderNames, name, from)
	}
	return other, name
}

// importModule goes through __import__, so that a pickle gets what an import statement would.
func importModule(t *o.Thread, name string) o.Value {
	if found := t.Env.Modules().GetString(name); !o.IsNone(found) {
		return found
	}
	// CPython keeps parts of these modules in private ones, which its pickles name.
	public, _, _ := strings.Cut(strings.TrimPrefix(name, "_"), "._")
	if o.ModuleLoader(name) == nil && public != name && isStandard(public) {
		name = public
	}
	return t.Call(t.GetAttr(t.Env.Import("builtins"), "__import__"), o.NewStr(name), o.None, o.None, o.NewTuple(o.NewStr("__name__")))
}

func isStandard(name string) bool { return o.ModuleLoader(name) != nil || embedded.Find(name) != "" }

// follow returns what a dotted path names within root, and what holds it; or nils.
func follow(t *o.Thread, root o.Value, path string) (found, holder o.Value) {
	found = root
	for part := range strings.SplitSeq(path, ".") {
		if found, holder = t.LookupAttr(found, part), found; found == nil {
			return nil, nil
		}
	}
	return found, holder
}

func (u *unpickler) findClass(t *o.Thread, moduleName, name string) o.Value {
	if u.protocol < 3 && u.fixesImports {
		moduleName = cmp.Or(movedNames[moduleName+"."+name], moduleName)
		moduleName, name = translate(moduleName, name, older)
	}
	module := importModule(t, moduleName)
	found, _ := follow(t, module, name)
	if found == nil || u.protocol < 4 && strings.Contains(name, ".") {
		panic(o.AttributeError.Errorf("Can't get attribute %s on %s", t.Repr(o.NewStr(name)), t.Repr(module)))
	}
	return found
}

// saveGlobal writes an object by name, having checked that the name leads back to it.
func (p *pickler) saveGlobal(v o.Value, name string) {
	t := p.t
	if name == "" {
		name = t.Str(t.GetAttr(v, "__qualname__"))
	}
	if strings.Contains(name, "<locals>") {
		panic(o.AttributeError.Errorf("Can't get local object %s", t.Repr(o.NewStr(name))))
	}
	moduleName := o.ClassOf(v).ModuleName()
	if home := t.LookupAttr(v, "__module__"); !o.IsNone(home) {
		moduleName = t.Str(home)
	}
	var module o.Value
	if t.Catch(o.ImportError, func() { module = importModule(t, moduleName) }) != nil {
		panic(picklingError.Errorf("Can't pickle %s: import of module '%s' failed", t.Repr(v), moduleName))
	}
	found, holder := follow(t, module, name)
	switch dot := strings.LastIndexByte(name, '.'); {
	case found == nil:
		panic(picklingError.Errorf("Can't pickle %s: attribute lookup %s on %s failed", t.Repr(v), name, moduleName))
	case !o.Is(found, v):
		panic(picklingError.Errorf("Can't pickle %s: it's not the same object as %s.%s", t.Repr(v), moduleName, name))
	case p.protocol >= 4:
		p.save(t.Intern(moduleName))
		p.save(t.Intern(name))
		p.op(opStackGlobal)
	case dot >= 0:
		p.call(builtin(t, "getattr"), o.NewTuple(holder, o.NewStr(name[dot+1:])))
	default:
		if p.protocol < 3 && p.fixesImports {
			moduleName, name = translate(moduleName, name, current)
		}
		p.line(opGlobal, moduleName+"\n"+name)
	}
	p.remember(v)
}

func builtin(t *o.Thread, name string) o.Value { return t.GetAttr(t.Env.Import("builtins"), name) }
