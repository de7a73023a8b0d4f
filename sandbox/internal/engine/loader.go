package engine

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/codegen"
	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/syntax"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// cpythonNames is sys.stdlib_module_names, by which programs tell standard imports from others.
//
//go:embed cpythonnames.txt
var cpythonNames string

func init() { o.RegisterModule("_loader", defineLoader) }

// defineLoader fills the native half of _importing.
func defineLoader(t *o.Thread, m *o.Module) {
	env := environmentOf(t)
	byName := func(function string, run func(name string) o.Value) {
		m.Func(function+"(name, /)", func(_ *o.Thread, a []o.Value) o.Value { return run(o.Text(a[0], "a module's name")) })
	}
	m.Set("STANDARD_PATH", o.NewStr(o.StandardPath))
	byName("import_name", env.importName)
	byName("standard", func(name string) o.Value { return env.Import(name) })
	byName("is_standard", func(name string) o.Value { return o.Bool(o.ModuleLoader(name) != nil) })
	byName("is_package", func(name string) o.Value { return o.Bool(o.IsStandardPackage(name)) })
	byName("comes_first", func(name string) o.Value { return o.Bool(comesFirst(name)) })
	byName("comes_last", func(name string) o.Value { return o.Bool(comesLast(name)) })
	byName("unsupported_attribute", func(name string) o.Value { return o.UnsupportedAttribute(name) })
	byName("not_found", func(name string) o.Value { return env.notFound(name) })
	byName("standard_code", func(name string) o.Value {
		source := o.EmbeddedSource(name)
		if source == nil {
			panic(o.Unsupported("running the module " + name + " as a script"))
		}
		return unbound(env.thread, env.skim(source))
	})
	m.Func("boundary_text(what, reach, /)", func(t *o.Thread, a []o.Value) o.Value {
		reach := map[string]o.Reach{"files": o.Files, "network": o.Network, "processes": o.Processes}[t.Str(a[1])]
		return o.NewStr(t.BoundaryText(t.Str(a[0]), reach))
	})
	m.Func("standard_names()", func(*o.Thread, []o.Value) o.Value { return o.NewStrList(o.ModuleNames()) })
	m.Func("locate(folder, name, /)", func(t *o.Thread, a []o.Value) o.Value {
		source, folder := locate(files.Of(t), files.Name(t, a[0]), files.Name(t, a[1]))
		return o.NewTuple(files.Decode(t, source), files.Decode(t, folder))
	})
	m.Func("is_folder(path, /)", func(t *o.Thread, a []o.Value) o.Value {
		info, err := files.Of(t).Stat(cmp.Or(files.Name(t, a[0]), "."), true)
		return o.Bool(err == nil && info.Mode.IsDir())
	})
	m.Func("libraries()", func(t *o.Thread, _ []o.Value) o.Value { return o.NewStrList(files.Of(t).Layout().Libraries) })
	m.Func("cpython_names()", func(*o.Thread, []o.Value) o.Value { return o.NewStrList(strings.Fields(cpythonNames)) })
	m.Func("names_in(folder, /)", func(t *o.Thread, a []o.Value) o.Value {
		entries, _ := files.Of(t).ReadNames(cmp.Or(files.Name(t, a[0]), ".")) // What can't be listed has no modules.
		names := o.NewList(nil)
		for _, entry := range entries {
			names.Append(t, files.Decode(t, entry.Name))
		}
		return names
	})
	m.Func("decode(source, /)", func(t *o.Thread, a []o.Value) o.Value {
		return o.NewStr(sourceArgument(t, "decode_source", a[0], "<unknown>"))
	})
	m.Func("run_listed(name, module, run, is_brief=False, /)", func(t *o.Thread, a []o.Value) o.Value {
		name, module, run, isBrief := o.Text(a[0], "a module's name"), a[1], a[2], t.Truth(a[3])
		env.runListed(o.NewStr(name), module, run, isBrief)
		return o.None
	})
	m.Func("file_code(name, path, /)", func(t *o.Thread, a []o.Value) o.Value {
		return env.fileCode(o.Text(a[0], "a module's name"), a[1])
	})
}

// runListed runs a module while sys.modules lists it, which goes on afterwards unless it fails or isBrief.
// It is native so that not even a limit leaves one there half run.
func (env *environment) runListed(name *o.Str, module, run o.Value, isBrief bool) {
	earlier, stays := env.modules.GetString(name.String()), false
	env.modules.Set(env.thread, name, module)
	defer func() {
		if !stays && earlier != nil {
			env.modules.SetString(name.String(), earlier)
		} else if !stays {
			env.modules.Delete(env.thread, name)
		}
	}()
	env.thread.Call(run)
	stays = !isBrief
}

// SearchPath is what sys.path starts as.
func (env *environment) SearchPath() []string {
	layout := files.Of(env.thread).Layout()
	return slices.DeleteFunc(slices.Concat([]string{layout.Project, o.StandardPath}, layout.Libraries), func(folder string) bool {
		return folder == ""
	})
}

// locate finds the file that a module of the name would run, and the folder of the name, if they are there.
func locate(system *files.System, parent, name string) (source, folder string) {
	if !system.IsPresent() || name == "" || strings.ContainsAny(parent+name, "\x00") || strings.Contains(name, "/") {
		return "", ""
	}
	isFile := func(name string) bool {
		info, err := system.Stat(name, true)
		return err == nil && info.Mode.IsRegular()
	}
	stem := path.Join(system.Abs(parent), name)
	if info, err := system.Stat(stem, true); err == nil && info.Mode.IsDir() {
		if folder = stem; isFile(stem + "/__init__.py") {
			return stem + "/__init__.py", folder
		}
	}
	if isFile(stem + ".py") {
		return stem + ".py", ""
	}
	return "", folder
}

// fileCode compiles a module's file.
func (env *environment) fileCode(module string, name o.Value) *o.Code {
	t, system := env.thread, files.Of(env.thread)
	location := system.Abs(files.Name(t, name))
	source := &o.Source{Filename: t.Str(files.FSPath(t, name))}
	if slices.ContainsFunc(system.Layout().Libraries, func(library string) bool { return strings.HasPrefix(location, library+"/") }) {
		source.Origin = o.FromLibrary
	} else if info, err := system.Stat(location, true); err == nil {
		env.loadedFiles.note(module, location, info)
	}
	content, err := system.ReadFile(location)
	files.Check(t, err, name)
	source.Text = decodeSource(t, o.Bytes(content), source.Filename)
	return unbound(t, env.skim(source))
}

// RunModule runs an embedded module's top level.
func (env *environment) RunModule(source *o.Source, globals *o.Dict) {
	env.thread.RunCode(codegen.Compile(env.thread, env.skim(source), globals, false), nil, nil)
}

// skim parses a module, less the bodies of its functions. The user's own files are first checked whole,
// since a mistake anywhere in one must fail its import. A library's shows when its function is first called.
func (env *environment) skim(source *o.Source) codegen.Program {
	if env.thread.IsPlain {
		program := env.parse(source)
		program.Mode = codegen.GivesNothing
		return env.refuseAwait(program)
	}
	var attributes map[int32]map[string]bool
	if source.Origin == o.FromUser {
		attributes = map[int32]map[string]bool{}
		for node, scope := range env.parse(source).Scopes.Of {
			if scope.Kind == syntax.ClassScope {
				attributes[node.Position().Line] = scope.SelfAttributes
			}
		}
	}
	var again func() codegen.Program
	again = func() codegen.Program {
		parsing.CheckSize(env.thread, source)
		body, skipped, failure := syntax.Skim(source.Text)
		if failure != nil {
			env.parse(source) // It knows the first mistake better.
			panic(parsing.SyntaxError(env.thread, source, failure))
		}
		program := env.analyze(source, body, syntax.Analyze)
		program.Mode, program.Skipped, program.StaticAttributes, program.Again = codegen.GivesNothing, skipped, attributes, again
		return env.refuseAwait(program)
	}
	return again()
}

// loadedFiles remembers the user's files that modules were loaded from, by module.
type loadedFiles struct {
	files map[string]loadedFile
	// areChecked is set once the running snippet need not look at them again.
	areChecked bool
}

type loadedFile struct {
	path string
	info vfs.Info
}

func (l *loadedFiles) note(module, path string, info vfs.Info) {
	if l.files == nil {
		l.files, l.areChecked = map[string]loadedFile{}, true
	}
	l.files[module] = loadedFile{path, info}
}

// warnOfChangedFiles tells a snippet that imports a module again that it gets no edit made since.
func (env *environment) warnOfChangedFiles() {
	loaded := &env.loadedFiles
	if loaded.areChecked {
		return
	}
	loaded.areChecked = true
	var stale []string
	for _, module := range slices.Sorted(maps.Keys(loaded.files)) {
		if env.modules.GetString(module) == nil {
			delete(loaded.files, module)
			continue
		}
		file := loaded.files[module]
		if now, err := files.Of(env.thread).Stat(file.path, true); err != nil || now.Size != file.info.Size || !now.ModTime.Equal(file.info.ModTime) {
			stale = append(stale, module)
		}
	}
	if len(stale) > 0 {
		env.Warn(fmt.Sprintf("these modules were imported before their files changed, and import gives the old code: %s. "+
			"Use importlib.reload, or delete them and their importers from sys.modules", strings.Join(stale[:min(len(stale), mostKeysShown)], ", ")))
	}
}
