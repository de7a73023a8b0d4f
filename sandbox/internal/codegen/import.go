package codegen

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

func (u *unit) importStatement(s *syntax.Import) {
	t := u.thread
	for _, alias := range s.Names {
		bound, name := alias.Name, alias.AsName
		if name == "" {
			bound, _, _ = strings.Cut(alias.Name, ".")
			name = bound
		}
		u.value(0, func(*o.Frame) o.Value {
			t.Env.Import(alias.Name)
			return t.Env.Import(bound)
		})
		u.storeName(name)
	}
}

func (u *unit) importFrom(s *syntax.ImportFrom) {
	t, from, isRelative := u.thread, s.Module, s.Level > 0
	module := func() *o.Module {
		if isRelative {
			panic(o.ImportError.Errorf("attempted relative import with no known parent package"))
		}
		return t.Env.Import(from)
	}
	for _, alias := range s.Names {
		if alias.Name == "*" {
			u.perform(0, func(f *o.Frame, _ []o.Value) { importAll(t, module(), namespaceOf(f)) })
			continue
		}
		u.value(0, func(*o.Frame) o.Value { return importName(t, module(), from, alias.Name) })
		if alias.AsName != "" {
			u.storeName(alias.AsName)
		} else {
			u.storeName(alias.Name)
		}
	}
}

func importName(t *o.Thread, module *o.Module, from, name string) o.Value {
	if !module.IsUnsupported(name) {
		if value := t.LookupAttr(module, name); value != nil {
			return value
		}
	}
	if o.ModuleLoader(from+"."+name) != nil {
		return t.Env.Import(from + "." + name)
	}
	e := o.ImportError.Errorf("cannot import name '%s' from '%s' (unknown location)", name, module.Name)
	e.SetField("name", o.NewStr(from))
	panic(e.WithHint("%s", module.NameHint(name)))
}

func importAll(t *o.Thread, module *o.Module, namespace o.Value) {
	if all := module.Get("__all__"); all != nil {
		for name := range t.Each(all) {
			t.SetItem(namespace, name, t.GetAttr(module, t.Str(name)))
		}
		return
	}
	for _, name := range module.Names() {
		if !strings.HasPrefix(name, "_") {
			t.SetItem(namespace, t.Intern(name), t.GetAttr(module, name))
		}
	}
}
