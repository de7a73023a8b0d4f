package engine

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Import returns a module, and loads it and its parents on first use.
func (env *environment) Import(name string) *o.Module {
	if module, ok := env.modules.GetString(name).(*o.Module); ok {
		return module
	}
	dot := strings.LastIndexByte(name, '.')
	var parent *o.Module
	if dot >= 0 {
		env.thread.Enter(" while importing")
		parent = env.Import(name[:dot])
		env.thread.Leave()
		if module, ok := env.modules.GetString(name).(*o.Module); ok {
			return module
		}
	}
	load := o.ModuleLoader(name)
	if load == nil {
		e := o.ModuleNotFoundError.Errorf("No module named '%s'", name)
		e.SetField("name", o.NewStr(name))
		panic(e.WithHint("%s", env.importHint(name)))
	}
	module, isLoaded := o.NewModule(name), false
	module.IsStandard = true
	if module.Set("__package__", o.NewStr(name[:max(dot, 0)])); o.IsStandardPackage(name) {
		module.Set("__package__", o.NewStr(name))
		module.Set("__path__", o.NewStrList([]string{o.StandardPath + "/" + strings.ReplaceAll(name, ".", "/")}))
	}
	// It is listed first, so that modules may import each other; a limit must not leave it half made.
	env.modules.SetString(name, module)
	defer func() {
		if !isLoaded {
			env.modules.Delete(env.thread, o.NewStr(name))
		}
	}()
	load(env.thread, module)
	if isLoaded = true; parent != nil {
		parent.Set(name[dot+1:], module)
	}
	return module
}
