package scan

import (
	"slices"
	"strings"
)

// IsGitName reports whether a name is .git, in any letter case: some file systems ignore it.
func IsGitName(name string) bool { return strings.EqualFold(name, ".git") }

// IsDependencyName reports whether a folder's name alone says that a tool fills it.
func IsDependencyName(name string) bool {
	switch name {
	case "node_modules", "bower_components", "jspm_packages", ".pnpm-store", ".yarn", ".next", ".nuxt",
		".svelte-kit", ".turbo", ".parcel-cache", ".angular",
		"site-packages", "dist-packages", "__pycache__", "__pypackages__", ".venv", ".tox", ".nox", ".eggs",
		".mypy_cache", ".pytest_cache", ".ruff_cache",
		"vendor", "Pods", "Carthage", "DerivedData", ".build", ".gradle", ".m2", ".bundle", ".cpcache",
		"_build", "_deps", "CMakeFiles", ".dart_tool", ".stack-work", "dist-newstyle", ".zig-cache", "zig-out",
		".terraform", ".direnv", ".cache", ".hg", ".svn", ".jj":
		return true
	}
	return strings.HasSuffix(name, ".egg-info") || strings.HasPrefix(name, "cmake-build-")
}

// isToolFolder decides for a folder with the given siblings. Names such as "build" are also given
// to source (Go's go/build), so those need more evidence: a place at the top, or beside a manifest.
func isToolFolder(name string, siblings []entry, isTopLevel bool) bool {
	switch name {
	case "build", "dist", "target", "out", "venv":
		return isTopLevel || hasAny(siblings, "package.json", "pyproject.toml", "setup.py", "Cargo.toml", "pom.xml",
			"build.gradle", "build.gradle.kts", "build.sbt", "deps.edn", "project.clj", "CMakeLists.txt",
			"meson.build", "pubspec.yaml", "go.mod")
	case "deps":
		return hasAny(siblings, "mix.exs", "rebar.config")
	case "bin", "obj":
		for _, sibling := range siblings {
			if name := sibling.name; strings.HasSuffix(name, "proj") && !sibling.isFolder() {
				return true
			}
		}
	}
	return IsDependencyName(name)
}

// isPackageFolder tells a package from a folder of packages, which has no manifest of its own.
func isPackageFolder(root, prefix string) bool {
	entries, _ := readFolder(root, prefix)
	return hasAny(entries, "package.json", "package.yaml", "Cargo.toml", "pyproject.toml", "pom.xml")
}

// hasToolMarker recognises a virtual environment or build folder of any name by what is in it.
func hasToolMarker(entries []entry) bool {
	return hasAny(entries, "pyvenv.cfg", "conda-meta", "CACHEDIR.TAG") ||
		hasEntry(entries, "CMakeCache.txt") && !hasEntry(entries, "CMakeLists.txt")
}

func hasAny(entries []entry, names ...string) bool {
	for _, name := range names {
		if hasEntry(entries, name) {
			return true
		}
	}
	return false
}

// mayBeRepository spares most folders the cost of asking gitcmd.
func mayBeRepository(entries []entry) bool {
	return hasEntry(entries, ".git") || hasEntry(entries, "HEAD") && hasEntry(entries, "objects")
}

// RevealsFolder reports whether a walk would enter a folder that it skips now, once some files beside it are gone.
func RevealsFolder(root, prefix string, isRemoved func(name string) bool) bool {
	entries, _ := readFolder(root, prefix)
	rest := slices.DeleteFunc(slices.Clone(entries), func(entry entry) bool { return isRemoved(entry.name) })
	return slices.ContainsFunc(entries, func(entry entry) bool {
		return entry.isFolder() && isToolFolder(entry.name, entries, prefix == "") && !isToolFolder(entry.name, rest, prefix == "")
	})
}
