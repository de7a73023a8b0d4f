package codegen

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) importStatement(s *syntax.Import) {
	t := u.thread
	for _, alias := range s.Names {
		request, parts := o.ImportRequest{Name: alias.Name}, strings.Split(alias.Name, ".")
		bound, below := parts[0], []string(nil)
		if alias.AsName != "" {
			bound, below = alias.AsName, parts[1:]
		}
		u.value(0, func(f *o.Frame) o.Value {
			module := t.Env.ImportFor(f.Code, request)
			for _, name := range below {
				module = importName(t, module, name)
			}
			return module
		})
		u.storeName(bound)
	}
}

func (u *unit) importFrom(s *syntax.ImportFrom) {
	t, request := u.thread, o.ImportRequest{Name: s.Module, Level: s.Level}
	for _, alias := range s.Names {
		request.Names = append(request.Names, alias.Name)
	}
	u.value(0, func(f *o.Frame) o.Value { return t.Env.ImportFor(f.Code, request) })
	if request.Names[0] == "*" {
		u.perform(1, func(f *o.Frame, in []o.Value) { importAll(t, in[0], namespaceOf(f)) })
		return
	}
	module := u.stash()
	for _, alias := range s.Names {
		name, bound := u.mangle(alias.Name), alias.AsName
		if bound == "" {
			bound = alias.Name
		}
		// Inside a try, a library has its own way to do without the name.
		mayPostpone := u.Source.Origin == o.FromLibrary && u.handler == 0
		u.value(0, func(f *o.Frame) o.Value {
			if mayPostpone {
				return importOrPostpone(t, f.VM.LocalVars[module], name)
			}
			return importName(t, f.VM.LocalVars[module], name)
		})
		u.storeName(bound)
	}
}

// importOrPostpone lets a library import a standard function or class that is left out. Calling it says so.
func importOrPostpone(t *o.Thread, from o.Value, name string) o.Value {
	if module, ok := from.(*o.Module); ok && module.IsStandard {
		if missing := t.Catch(o.AttributeError, func() { t.GetAttr(from, name) }); missing != nil && missing.Is(o.NotImplementedError) {
			if standIn := module.StandIn(t, name); standIn != nil {
				return standIn
			}
		}
	}
	return importName(t, from, name)
}

func importName(t *o.Thread, from o.Value, name string) o.Value {
	module, isModule := from.(*o.Module)
	if !isModule || !module.IsUnsupported(name) {
		if value := t.LookupAttr(from, name); value != nil {
			return value
		}
	}
	owner, place := "<unknown module name>", "unknown location"
	if text, ok := o.As[*o.Str](t.LookupAttr(from, "__name__")); ok {
		owner = text.String()
	}
	// In a circular import, a submodule is listed before its package has it.
	if below := t.Env.Modules().GetString(owner + "." + name); !o.IsNone(below) {
		return below
	}
	path := o.None
	if isModule && !module.IsStandard {
		if file, ok := o.As[*o.Str](module.Get("__file__")); ok {
			path, place = file, file.String()
		}
	}
	e := o.ImportError.Errorf("cannot import name '%s' from '%s' (%s)", name, owner, place)
	if isModule && module.IsInitializing() {
		e = o.ImportError.Errorf("cannot import name '%s' from partially initialized module '%s' "+
			"(most likely due to a circular import) (%s)", name, owner, place)
	} else if isModule {
		e.Hint = module.NameHint(name)
	}
	e.SetField("msg", e.Args.Items[0])
	e.SetField("name", o.NewStr(owner))
	e.SetField("path", path)
	panic(e)
}

func importAll(t *o.Thread, from, namespace o.Value) {
	if all := t.LookupAttr(from, "__all__"); all != nil {
		for name := range t.Each(all) {
			t.SetItem(namespace, name, t.GetAttr(from, o.Text(name, "an item of __all__")))
		}
		return
	}
	var names []string
	if module, ok := from.(*o.Module); ok {
		names = module.Names()
	} else if attributes, ok := o.As[*o.Dict](t.LookupAttr(from, "__dict__")); ok {
		names = attributes.StringKeys()
	} else {
		panic(o.ImportError.Errorf("from-import-* object has no __dict__ and no __all__"))
	}
	for _, name := range names {
		if !strings.HasPrefix(name, "_") {
			t.SetItem(namespace, t.Intern(name), t.GetAttr(from, name))
		}
	}
}
