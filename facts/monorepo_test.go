package facts

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f folder) monorepo() *Monorepo { return read(f, (*Workspace).Monorepo) }

func TestMonorepoResult(t *testing.T) {
	encoded, err := json.Marshal(newRepository(t, files{
		"go.mod": "module example.com/shop", "web/package.json": "{}", "testdata/go.mod": "module fixture",
		"py/pyproject.toml": "", "py/setup.py": "setup(name='ranker')", "py/ranker/__init__.py": "", "py/ranker/setup.py": "",
		"web/node_modules/a/package.json": "{}",
	}).monorepo())
	require.NoError(t, err)
	assert.Equal(t, `{"shape":null,"totals":{"go":2,"node":1,"python":2},`+
		`"files":{"go":["go.mod","testdata/go.mod"],"node":["web/package.json"],"python":["py/pyproject.toml","py/setup.py"]},`+
		`"is_truncated":false,"packages":[{"path":".","name":"example.com/shop","ecosystem":"go"},`+
		`{"path":"py","name":"ranker","ecosystem":"python"},{"path":"web","name":null,"ecosystem":"node"}]}`, string(encoded))

	encoded, err = json.Marshal(newFolder(t, nil).monorepo())
	require.NoError(t, err)
	assert.Equal(t, `{"shape":null,"totals":{},"files":{},"is_truncated":false,"packages":[]}`, string(encoded))
}

func TestPackageNamesHoweverTheFileIsSaved(t *testing.T) {
	for _, c := range []struct{ file, text, ecosystem string }{
		{"project.clj", "; (defproject old)\n(defproject shop \"1.0\")", "clojure"},
		{"Package.JSON", `{"name": "shop"}`, "node"},
		{"Cargo.toml", "[package]\nname = \"shop\"\nversion.workspace = true", "rust"},
		{"pyproject.toml", "[project]\nname = \"shop\"\nabout = '''\n" + strings.Repeat("[.", 40) + "'''", "python"},
		{"pyproject.toml", "[tool.poetry]\nname = \"shop\"", "python"},
		{"setup.py", "# setup(name='old')\nsetup(\n ext_modules=[Extension(name='fast')],\n name='shop',\n)", "python"},
		{"go.mod", "// module old\nmodule \"shop\"\nfuture directive\n", "go"},
		{"pom.xml", "<?xml version='1.0' encoding='ISO-8859-1'?>\n<project xmlns='urn:pom'><parent><artifactId>up</artifactId></parent>" +
			"<artifactId>\nshop\n</artifactId></project>", "maven"},
		{"a.gemspec", "Gem::Specification.new do |s|\n  # s.name = 'old'\n  s.name = 'shop'\nend", "ruby"},
		{"mix.exs", "def project do\n  [app: :shop]\nend", "elixir"},
		{"shop.csproj", "<Project><PropertyGroup><PackageId>$(Name)</PackageId></PropertyGroup></Project>", "dotnet"},
		{"a.fsproj", "<Project><PropertyGroup><AssemblyName>shop</AssemblyName></PropertyGroup></Project>", "dotnet"},
		{"composer.json", `{"name": "shop"}`, "php"},
	} {
		for form, saved := range savedForms(strings.ReplaceAll(c.text, "\n", "\r\n")) {
			monorepo := newFolder(t, files{c.file: saved}).monorepo()
			assert.Equal(t, []Package{{".", new("shop"), c.ecosystem}}, monorepo.Packages, "%s in %s", c.file, form)
			assert.Empty(t, monorepo.Warnings, "%s in %s", c.file, form)
		}
	}
	gradle := newFolder(t, files{"build.gradle.kts": "", "settings.gradle.kts": `rootProject.name = "shop"`})
	assert.Equal(t, []Package{{".", new("shop"), "gradle"}}, gradle.monorepo().Packages)
}

// The member is under examples, where only a declaration makes it a package.
func TestDeclaredWorkspaces(t *testing.T) {
	for _, c := range []struct{ file, text, manifest string }{
		{"go.work", "go 1.26\nuse (\n\t./examples/a // ./examples/b\n)", "go.mod"},
		{"package.json", `{"workspaces": ["./examples/{a,c}/"]}`, "package.json"},
		{"package.json", `{"workspaces": {"packages": ["examples/*", "!examples/b"]}}`, "package.json"},
		{"pnpm-workspace.yaml", "packages:\n  - 'examples/**'\n  - '!**/b'", "package.json"},
		{"Cargo.toml", "[workspace]\nmembers = ['examples/*']\nexclude = ['examples/b']", "Cargo.toml"},
		{"pyproject.toml", "[tool.uv.workspace]\nmembers = ['examples/*']\nexclude = ['examples/b']", "pyproject.toml"},
		{"pom.xml", "<project><modules><module>examples/a</module><!-- <module>examples/b</module> --></modules></project>", "pom.xml"},
		{"settings.gradle", "include 'c',\n  ':examples:a'\n// include ':examples:b'", "build.gradle"},
		{"settings.gradle.kts", "include(\n\":examples:a\",\n)\n/*\ninclude(\":examples:b\")\n*/", "build.gradle.kts"},
		{"mix.exs", `[apps_path: "examples"]`, "mix.exs"},
	} {
		other := "examples/b/"
		if c.file == "mix.exs" {
			other = "examples/b/deeper/"
		}
		for _, base := range []string{"", "nested/"} {
			monorepo := newFolder(t, files{base + c.file: c.text, base + "examples/a/" + c.manifest: "", base + other + c.manifest: ""}).monorepo()
			assert.Equal(t, new("workspace"), monorepo.Shape, c.text)
			require.NotEmpty(t, monorepo.Packages, c.text)
			assert.Equal(t, base+"examples/a", monorepo.Packages[len(monorepo.Packages)-1].Path, c.text)
		}
	}
}

func TestShapes(t *testing.T) {
	submodule := "[submodule \"lib\"]\n\tpath = lib\n"
	for name, c := range map[string]struct {
		contents files
		shape    string
	}{
		"Clojure polylith":        {files{"workspace.edn": "", "bases/a/deps.edn": "", "components/b/deps.edn": ""}, "polylith"},
		"Python polylith":         {files{"workspace.toml": "", "components/a.py": ""}, "polylith"},
		"components alone":        {files{"components/a.js": "", "bases/b.js": ""}, ""},
		"declared first":          {files{"go.work": "use ./a", ".gitmodules": submodule}, "workspace"},
		"submodules next":         {files{"go.mod": "", "a/go.mod": "", ".gitmodules": submodule}, "submodules"},
		"a submodule's workspace": {files{"lib/go.work": "use ./a", ".gitmodules": submodule}, "submodules"},
		"two folders":             {files{"go.mod": "", "a/go.mod": ""}, "workspace"},
		"two ecosystems":          {files{"go.mod": "", "web/package.json": "{}"}, ""},
		"two files in a folder":   {files{"Gemfile": "", "a.gemspec": ""}, ""},
		"samples":                 {files{"go.mod": "", "docs/go.mod": "", "a/__fixtures__/go.mod": "", "Examples/go.work": "use ./a"}, ""},
		"its own only member":     {files{"go.work": "use .", "Cargo.toml": "[workspace]", "pnpm-workspace.yaml": "catalog: {}"}, ""},
	} {
		assert.Equal(t, orNil(c.shape), newFolder(t, c.contents).init().monorepo().Shape, name)
	}
}

func TestABrokenManifestIsAWarning(t *testing.T) {
	for _, c := range []struct{ file, text, cause string }{
		{"package.json", "{\n\"name\": \"a\",\n}", "line 3"},
		{"package.json", "", "it is empty"},
		{"package.json", `{"name": 1}`, "name cannot be a JSON number"},
		{"package.json", `{"workspaces": "a"}`, "not a list"},
		{"package.json", strings.Repeat(" ", 1<<20) + "{}", "over 1 MiB"},
		{"Cargo.toml", "[package", "line 1"},
		{"Cargo.toml", strings.Repeat("a.", 5000) + "a = 1", "nested more than 32"},
		{"pyproject.toml", "a = " + strings.Repeat("{b = ", 5000), "nested more than 32"},
		{"pom.xml", "<project>\n<a></project>", "line 2"},
		{"go.mod", "module a\nrequire (", "go.mod:2"},
		{"mix.exs", "\x00\x01\x02", "binary"},
	} {
		monorepo := newFolder(t, files{c.file: c.text, "testdata/" + c.file: c.text}).monorepo()
		assert.Len(t, monorepo.Packages, 1)
		require.Len(t, monorepo.Warnings, 1, c.cause)
		assert.Contains(t, monorepo.Warnings[0], c.file)
		assert.Contains(t, monorepo.Warnings[0], c.cause)
	}
	many := newFolder(t, nil)
	for i := range 13 {
		many.write(files{fmt.Sprint(i, "/package.json"): "{"})
	}
	assert.Equal(t, []string{"and 3 more warnings"}, many.monorepo().Warnings[10:])
}

func TestWhatIsAPackage(t *testing.T) {
	for name, c := range map[string]struct {
		contents        files
		shape, packages string
	}{
		"a member named vendor": {files{
			"package.json": `{"workspaces": ["packages/**"]}`, "packages/vendor/package.json": `{"name": "v"}`,
			"packages/vendor/node_modules/a/package.json": "{}", "vendor/package.json": "{}",
		}, "workspace", ". packages/vendor=v"},
		"Cargo's path dependencies": {files{
			"Cargo.toml": "[package]\nname = 'top'\n[workspace]\nexclude = ['tests/out']\n" +
				"[workspace.dependencies]\nc = { path = 'tests/c' }\nunused = { path = 'tests/unused' }\n" +
				"[dev-dependencies]\nserde = '1'\na = { path = 'examples/a' }\nout = { path = 'tests/out/deep' }",
			"examples/a/Cargo.toml": "[package]\nname = 'a'\n[target.'cfg(unix)'.build-dependencies.b]\npath = '../b/'",
			"examples/b/Cargo.toml": "[package]\nname = 'b'\n[dependencies]\nc.workspace = true\ntop.path = '../..'",
			"tests/c/Cargo.toml":    "[package]\nname = 'c'", "tests/unused/Cargo.toml": "", "tests/out/deep/Cargo.toml": "",
		}, "workspace", ".=top examples/a=a examples/b=b tests/c=c"},
		"path dependencies without a workspace": {files{
			"Cargo.toml": "[package]\nname = 'top'\n[dependencies]\na.path = 'examples/a'", "examples/a/Cargo.toml": "",
		}, "", ".=top"},
		"pnpm's other formats": {files{
			"pnpm-workspace.yaml": "packages: [apps/*]", "package.yaml": "name: top", "apps/a/package.yaml": "name: a",
			"apps/b/package.json5": "// Note.\n{author:{name:'no'}, /* it's */ name:'b', url: 'https://b.example',}", "haskell/package.yaml": "name: h",
		}, "workspace", ".=top apps/a=a apps/b=b"},
		"settings for tools": {files{
			"pyproject.toml": "[project]\nname = 'top'", "scripts/pyproject.toml": "[tool.ruff]\nline-length = 99", "empty/pyproject.toml": "",
			"package.json": "{}", "esm/package.json": `{"type": "module"}`,
		}, "", ". .=top"},
		"a build system alone": {files{"pyproject.toml": "[build-system]\nrequires = []", "a/pyproject.toml": "[tool.poetry]"}, "workspace", ". a"},
	} {
		for _, root := range []folder{newFolder(t, c.contents), newFolder(t, c.contents).init()} {
			monorepo := root.monorepo()
			var packages []string
			for _, found := range monorepo.Packages {
				if packages = append(packages, found.Path); found.Name != nil {
					packages[len(packages)-1] += "=" + *found.Name
				}
			}
			assert.Equal(t, c.packages, strings.Join(packages, " "), name)
			assert.Equal(t, orNil(c.shape), monorepo.Shape, name)
			assert.Empty(t, monorepo.Warnings, name)
		}
	}
}
