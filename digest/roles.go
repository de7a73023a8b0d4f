package digest

import (
	"path"
	"slices"
	"strings"

	"github.com/go-enry/go-enry/v2/data"

	"github.com/periscope/periscope/digest/internal/outline"
	"github.com/periscope/periscope/digest/internal/rank"
	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
)

// role is what a file is to a newcomer, the most telling first.
type role int

const (
	// roleSource is the project's own code, in a language that has outlines.
	roleSource role = iota
	// roleAside is code that shows or measures the project: examples, playgrounds, benchmarks and that of its docs.
	roleAside
	roleOther
	roleTest
	roleTestHelper
	// roleBackground is fixtures, dependencies, generated files and hidden folders.
	roleBackground
)

type file struct {
	path      string
	role      role
	bytes     int64
	isSymlink bool
	version   view.Version
}

// rankRoleOf also counts as code what has no outlines, and as tests their helpers.
func rankRoleOf(f file) rank.Role {
	switch {
	case f.isSymlink:
		return rank.Background
	case f.role == roleSource, f.role == roleOther && isProgram(f.path) && !isData(f.path):
		return rank.Source
	case f.role == roleAside:
		return rank.Aside
	case f.role == roleTest, f.role == roleTestHelper && outline.Supports(f.path):
		return rank.Test
	case f.role == roleOther:
		return rank.Other
	}
	return rank.Background
}

// isProgram reports whether every language that has a name's extension is one for programming.
func isProgram(name string) bool {
	languages := data.LanguagesByExtension[path.Ext(name)]
	return len(languages) > 0 && !slices.ContainsFunc(languages, func(language string) bool {
		return data.Type(data.LanguagesType[language]) != data.TypeProgramming
	})
}

func roleOf(listed facts.File) role {
	folder, name := path.Split(listed.Path)
	isUnderTests, isAside, isUnderSource := false, false, false
	for part := range strings.SplitSeq(strings.TrimSuffix(folder, "/"), "/") {
		if isBackgroundFolder(part) {
			return roleBackground
		}
		isUnderTests = isUnderTests || isTestFolder(part) || part == "spec" && path.Ext(name) == ".rb"
		// Below a folder of source, as in src/main/java/com/example, such a name is a package's.
		isAside = isAside || !isUnderSource && isAsideFolder(part)
		isUnderSource = isUnderSource || part == "src" || part == "lib"
	}
	switch {
	case isTestFile(folder, name, isUnderTests):
		return roleTest
	case listed.IsGenerated():
		return roleBackground
	case isUnderTests || name == "conftest.py":
		return roleTestHelper
	case !outline.Supports(name) || listed.IsSymlink:
		return roleOther
	case isAside:
		return roleAside
	}
	return roleSource
}

// isAsideFolder also knows names such as asv_bench and example-apps.
func isAsideFolder(name string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r == '_' || r == '-' || r == '.' }) {
		switch word {
		case "example", "examples", "playground", "playgrounds", "bench", "benches", "benchmark", "benchmarks",
			"demo", "demos", "samples", "tutorial", "tutorials", "gallery", "galleries":
			return true
		}
	}
	switch strings.ToLower(name) {
	case "doc", "docs", "documentation", "website", "sample":
		return true
	}
	return false
}

func isBackgroundFolder(name string) bool {
	switch strings.ToLower(name) {
	case "testdata", "fixtures", "__fixtures__", "__snapshots__", "__mocks__",
		"vendor", "_vendor", "node_modules", "third_party", "third-party", "thirdparty", "site-packages":
		return true
	}
	return strings.HasPrefix(name, ".")
}

func isTestFolder(name string) bool {
	switch name {
	case "test", "tests", "Test", "Tests", "__tests__", "androidTest", "commonTest", "jvmTest", "integrationTest":
		return true
	}
	return strings.HasSuffix(name, "Tests")
}

// isTestFile follows the convention of each language's usual test runners.
func isTestFile(folder, name string, isUnderTests bool) bool {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
	}
	isSnakeCase := strings.HasPrefix(stem, "test_") || endsIn("_test")
	switch extension {
	case ".go", ".exs", ".dart":
		return endsIn("_test")
	case ".py":
		return isSnakeCase || stem == "tests" || isUnderTests && stem == "test"
	case ".rb", ".lua":
		return endsIn("_test", "_spec") || isUnderTests && isSnakeCase
	case ".clj", ".cljs", ".cljc":
		return endsIn("_test", "_spec")
	case ".rs":
		return path.Base(folder) == "tests" && stem != "mod" || stem == "tests" || endsIn("_test", "_tests")
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return endsIn(".test", ".spec", ".cy", ".e2e-spec", "_test") || stem == "test" && isPackageTop(folder) ||
			strings.Contains("/"+folder, "/__tests__/") || isTestFolder(path.Base(folder))
	case ".java", ".kt", ".scala", ".groovy", ".cs", ".fs", ".php", ".swift":
		// OpenApiSpec and TestRunner are a project's own code, unless they stand among tests.
		return endsIn("Test", "Tests") || isUnderTests && (endsIn("Spec", "Suite", "IT") || strings.HasPrefix(stem, "Test"))
	case ".c", ".cc", ".cpp", ".cxx":
		return isSnakeCase || endsIn("_tests", "_unittest", "-test", ".test", "Test", "Tests") || isTestFolder(path.Base(folder))
	case ".bats":
		return true
	case ".t", ".sh":
		return extension == ".t" && path.Base(folder) == "t" || isSnakeCase
	}
	return false
}

// isPackageTop tells a package's own test.js from a module of that name, such as lib/commands/test.js.
func isPackageTop(folder string) bool {
	parts := strings.Split(folder, "/")
	return !slices.Contains(parts, "lib") && !slices.Contains(parts, "src")
}

// pathsWithRole lists the shallower first, then by name.
func pathsWithRole(files []file, wanted role) []string {
	var byDepth [][]string
	for _, file := range files {
		if file.role != wanted {
			continue
		}
		depth := strings.Count(file.path, "/")
		for len(byDepth) <= depth {
			byDepth = append(byDepth, nil)
		}
		byDepth[depth] = append(byDepth[depth], file.path)
	}
	for _, paths := range byDepth {
		slices.SortStableFunc(paths, func(a, b string) int { return privacyOf(a) - privacyOf(b) })
	}
	return slices.Concat(byDepth...)
}

// privacyOf sorts a leading underscore last. In byte order, a Python package's private modules
// would take every outline.
func privacyOf(file string) int {
	if strings.Contains("/"+strings.TrimSuffix(strings.TrimSuffix(file, "__init__.py"), "__main__.py"), "/_") {
		return 1
	}
	return 0
}

// promoteTestKits takes for source a Python subpackage that is named as tests are but has none: it is
// what the project gives its users to write theirs.
func promoteTestKits(files []file) {
	hasTests, isPackage := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		if f.role == roleTest {
			hasTests[testFolderOf(f.path)] = true
		} else if path.Base(f.path) == "__init__.py" {
			isPackage[path.Dir(f.path)] = true
		}
	}
	for i, f := range files {
		if f.role != roleTestHelper || path.Ext(f.path) != ".py" {
			continue
		}
		if kit := testFolderOf(f.path); kit != "" && !hasTests[kit] && isPackage[kit] && isPackage[path.Dir(kit)] {
			files[i].role = roleSource
		}
	}
}

// testFolderOf is the outermost folder of tests that a path lies in, if any.
func testFolderOf(name string) string {
	parts := strings.Split(path.Dir(name), "/")
	return path.Join(parts[:slices.IndexFunc(parts, isTestFolder)+1]...)
}
