package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/summary"
)

// This file has the import statement and the standard modules. The search of sys.path is the embedded
// module _importing, which a snippet that imports only standard modules never loads.

// Import returns a standard module, and loads it and its parents on first use.
func (env *environment) Import(name string) *o.Module {
	if module := env.standard[name]; module != nil {
		return module
	}
	dot := strings.LastIndexByte(name, '.')
	var parent *o.Module
	if dot >= 0 {
		env.thread.Enter(" while importing")
		parent = env.Import(name[:dot])
		env.thread.Leave()
		// The parent may have loaded it, or listed another module under the name, as os does for os.path.
		if module, ok := env.modules.GetString(name).(*o.Module); ok && module.IsStandard {
			return module
		}
	}
	load := o.ModuleLoader(name)
	if load == nil {
		panic(env.notFound(name))
	}
	module := env.newStandardModule(name, name[:max(dot, 0)])
	// It is listed first, so that modules may import each other; a limit must not leave it half made.
	env.standard[name] = module
	env.modules.SetDefault(env.thread, o.NewStr(name), module)
	isLoaded := false
	defer func() {
		if !isLoaded {
			if delete(env.standard, name); env.modules.GetString(name) == o.Value(module) {
				env.modules.Delete(env.thread, o.NewStr(name))
			}
		}
	}()
	load(env.thread, module)
	if isLoaded = true; parent != nil {
		parent.Set(name[dot+1:], module)
	}
	return module
}

func (env *environment) newStandardModule(name, parent string) *o.Module {
	module := o.NewModule(name)
	if name == "builtins" {
		module = o.ModuleOver(name, env.builtinsDict())
	}
	if env.standard == nil {
		env.standard = map[string]*o.Module{}
	}
	module.IsStandard = true
	module.Set("__doc__", o.NewStr(cmp.Or(summary.Of(name+"/"), "The standard module "+name+".")))
	if module.Set("__package__", o.NewStr(parent)); o.IsStandardPackage(name) {
		module.Set("__package__", o.NewStr(name))
		module.Set("__path__", o.NewStrList([]string{o.StandardPath + "/" + strings.ReplaceAll(name, ".", "/")}))
	}
	return module
}

// Imported returns a standard module if it has been loaded.
func (env *environment) Imported(name string) *o.Module { return env.standard[name] }

func (env *environment) notFound(name string) *o.Exception {
	return moduleNotFound(name, "No module named '%s'", name).WithHint("%s", env.importHint(name))
}

func moduleNotFound(name, format string, args ...any) *o.Exception {
	e := o.ModuleNotFoundError.Errorf(format, args...)
	e.SetField("msg", e.Args.Items[0])
	e.SetField("name", o.NewStr(name))
	return e
}

// ImportFor runs an import statement.
func (env *environment) ImportFor(code *o.Code, request o.ImportRequest) o.Value {
	if builtins := env.standard["builtins"]; builtins != nil && code.Source.Origin != o.FromSandbox {
		if hook := builtins.Get("__import__"); hook != nil && hook != engineBuiltins()["__import__"] {
			names := o.None
			if request.Names != nil {
				names = o.TupleOf(o.NewStrList(request.Names).Items)
			}
			return env.thread.Call(hook, o.NewStr(request.Name), code.Globals, o.None, names, o.Int(request.Level))
		}
	}
	return env.runImport(request, code.Globals, code.Source.Origin == o.FromSandbox, isSnippet(code))
}

// isSnippet is also true of the text that a snippet gives to exec.
func isSnippet(code *o.Code) bool {
	name := code.Source.Filename
	return name == snippetName || name == earlierSnippetName || name == "<string>" && code.Globals.GetString("__file__") == nil
}

func importBuiltin(t *o.Thread, a []o.Value) o.Value {
	name, given, names, level := a[0], a[1], a[3], a[4]
	request := o.ImportRequest{Name: o.Text(name, "__import__() argument 1"), Level: t.Index(level)}
	if t.Truth(names) {
		for name := range t.Each(names) {
			request.Names = append(request.Names, o.Text(name, "an item of the from list"))
		}
	}
	globals, hasGlobals := o.As[*o.Dict](given)
	switch {
	case request.Level < 0:
		panic(o.ValueError.Errorf("level must be >= 0"))
	case request.Level > 0 && !hasGlobals:
		panic(o.TypeError.Errorf("globals must be a dict"))
	case request.Level == 0 && request.Name == "":
		panic(o.ValueError.Errorf("Empty module name"))
	}
	return environmentOf(t).runImport(request, globals, false, isSnippet(callerFrame(t).Code))
}

// runImport is __import__. Embedded modules get the standard ones, whatever the workspace holds.
func (env *environment) runImport(request o.ImportRequest, globals *o.Dict, wantsStandard, isForSnippet bool) o.Value {
	name, find := request.Name, env.importName
	if request.Level > 0 {
		name = absoluteName(request, globals)
	}
	if wantsStandard {
		find = func(name string) o.Value { return env.Import(name) }
	}
	if isForSnippet {
		env.refuseInert(name)
	}
	module := find(name)
	if request.Names == nil {
		first, _, isDotted := strings.Cut(request.Name, ".")
		if !isDotted {
			return module
		}
		return find(name[:len(name)-len(request.Name)+len(first)])
	}
	if isPackage(env.thread, module) {
		env.importSubmodules(module, name, request.Names, find, isForSnippet)
	}
	return module
}

// refuseInert keeps from snippets the modules that are there only so that other code can be imported.
func (env *environment) refuseInert(name string) {
	if inert := o.InertPart(name); inert != "" && !env.isShadowed(strings.SplitN(name, ".", 2)[0]) {
		panic(env.notFound(inert))
	}
}

func isPackage(t *o.Thread, module o.Value) bool {
	if plain, ok := module.(*o.Module); ok && o.ClassOf(plain) == o.ModuleClass {
		return plain.Get("__path__") != nil
	}
	return t.LookupAttr(module, "__path__") != nil
}

func (env *environment) importSubmodules(parent o.Value, parentName string, names []string, find func(string) o.Value, isForSnippet bool) {
	t := env.thread
	if slices.Contains(names, "*") {
		names = nil
		if all := t.LookupAttr(parent, "__all__"); all != nil {
			for name := range t.Each(all) {
				names = append(names, o.Text(name, "an item of __all__"))
			}
		}
	}
	plain, isModule := parent.(*o.Module)
	if isModule && plain.Get("__name__") != nil {
		parentName = t.Str(plain.Get("__name__"))
	}
	for _, name := range names {
		below := parentName + "." + name
		if isForSnippet {
			env.refuseInert(below)
		}
		if isModule && (plain.Get(name) != nil || plain.IsUnsupported(name)) || t.LookupAttr(parent, name) != nil {
			continue
		}
		// That there is no such module is for the statement to report, as a name that it can't import.
		missing := t.Catch(o.ModuleNotFoundError, func() { find(below) })
		if missing != nil && (t.Str(o.OrNone(missing.Field("name"))) != below || env.modules.GetString(below) == o.None) {
			panic(missing.Again())
		}
	}
}

func absoluteName(request o.ImportRequest, globals *o.Dict) string {
	base, hasPackage := o.As[*o.Str](globals.GetString("__package__"))
	parent := ""
	if own, isNamed := o.As[*o.Str](globals.GetString("__name__")); hasPackage {
		parent = base.String()
	} else if isNamed {
		if parent = own.String(); globals.GetString("__path__") == nil {
			parent = parent[:max(strings.LastIndexByte(parent, '.'), 0)]
		}
	}
	if parent == "" {
		panic(o.ImportError.Errorf("attempted relative import with no known parent package"))
	}
	for range request.Level - 1 {
		dot := strings.LastIndexByte(parent, '.')
		if dot < 0 {
			panic(o.ImportError.Errorf("attempted relative import beyond top-level package"))
		}
		parent = parent[:dot]
	}
	return strings.TrimSuffix(parent+"."+request.Name, ".")
}

// importName is importlib.import_module for an absolute name.
func (env *environment) importName(name string) o.Value {
	switch listed := env.modules.GetString(name); listed {
	case nil:
	case o.None:
		panic(moduleNotFound(name, "import of %s halted; None in sys.modules", name))
	default:
		if module, ok := listed.(*o.Module); ok && !module.IsStandard {
			env.warnOfChangedFiles()
		}
		return listed
	}
	top, _, _ := strings.Cut(name, ".")
	if o.ModuleLoader(name) == nil || env.isShadowed(top) {
		return env.thread.CallMethod(env.Import("_importing"), "load", o.NewStr(name))
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		env.importName(name[:dot])
	}
	module := env.Import(name)
	env.modules.SetString(name, module)
	return module
}

// isShadowed reports whether something other than the standard module of a top-level name may be found first.
func (env *environment) isShadowed(name string) bool {
	if listed := env.modules.GetString(name); listed != nil {
		module, ok := listed.(*o.Module)
		return !ok || !module.IsStandard
	}
	if comesFirst(name) {
		return false
	}
	system, sys := files.Of(env.thread), env.standard["sys"]
	folders := env.SearchPath()
	if sys != nil {
		if finders, ok := sys.Get("meta_path").(*o.List); ok && len(finders.Items) != usualFinders {
			return true
		}
		folders = nil
		for entry := range env.thread.Each(env.thread.GetAttr(sys, "path")) {
			if text, ok := o.As[*o.Str](entry); ok {
				folders = append(folders, files.Encode(env.thread, text))
			}
		}
	}
	for _, folder := range folders {
		if folder == o.StandardPath && !comesLast(name) {
			break
		}
		if path, _ := locate(system, folder, name); path != "" {
			return true
		}
	}
	return false
}

// usualFinders is the length of sys.meta_path, until a program adds to it.
const usualFinders = 3

// comesFirst is true of the modules that CPython has before it looks at sys.path.
func comesFirst(name string) bool {
	return strings.HasPrefix(name, "_") && name != "__future__" || slices.Contains([]string{
		"abc", "atexit", "builtins", "codecs", "errno", "gc", "genericpath", "importlib", "io", "itertools", "marshal", "ntpath",
		"os", "posixpath", "pwd", "runpy", "site", "stat", "sys", "time",
	}, name)
}

// comesLast is true of the modules that stand in for a package, which the user may have installed.
func comesLast(name string) bool { return name == "yaml" }
