// Package embedded holds the standard modules that are written in Python. A file under lib is the
// module of its path, with no registration. One whose name starts with an underscore is private.
package embedded

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed all:lib
var files embed.FS

// Find returns a module's path below the library's folder, or "" if there is no such module.
func Find(name string) string {
	if strings.ContainsRune(name, '/') || strings.HasSuffix(name, "__init__") {
		return ""
	}
	stem := strings.ReplaceAll(name, ".", "/")
	for _, path := range [...]string{stem + ".py", stem + "/__init__.py"} {
		if _, err := fs.Stat(files, "lib/"+path); err == nil {
			return path
		}
	}
	return ""
}

// Read returns the text at a path that Find gave.
func Read(path string) string {
	text, _ := files.ReadFile("lib/" + path) // Embedded files don't fail.
	return string(text)
}

// Names lists the modules.
func Names() (names []string) {
	_ = fs.WalkDir(files, "lib", func(path string, _ fs.DirEntry, _ error) error {
		if stem, isModule := strings.CutSuffix(strings.TrimPrefix(path, "lib/"), ".py"); isModule {
			names = append(names, strings.ReplaceAll(strings.TrimSuffix(stem, "/__init__"), "/", "."))
		}
		return nil
	})
	slices.Sort(names)
	return names
}
