package facts

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f folder) languageCounts() map[string]int {
	counts := map[string]int{}
	for _, row := range read(f, (*Workspace).Languages).Languages {
		counts[row.Language] = row.Files
	}
	return counts
}

func TestLanguagesOrderAndShares(t *testing.T) {
	root := newRepository(t, files{"a.md": "1", "b.md": "1", "a.py": "12", "a.rb": "123"}).write(files{"a.go": "123"})
	languages := read(root, (*Workspace).Languages)
	assert.Equal(t, []Language{
		{"markdown", 2, 2, 0.4, 0.2}, {"go", 1, 3, 0.2, 0.3}, {"ruby", 1, 3, 0.2, 0.3}, {"python", 1, 2, 0.2, 0.2},
	}, languages.Languages)
	assert.Equal(t, new("go"), languages.Primary)
	assert.Equal(t, 5, languages.TotalFiles)
	assert.EqualValues(t, 10, languages.TotalBytes)
}

func TestLanguagesWithLittleToCount(t *testing.T) {
	empty := *read(newFolder(t, nil), (*Workspace).Languages)
	empty.ElapsedMS = 0
	encoded, err := json.Marshal(empty)
	require.NoError(t, err)
	assert.Equal(t, `{"total_files":0,"total_bytes":0,"primary":null,"languages":[],"is_truncated":false,"elapsed_ms":0}`, string(encoded))

	prose := read(newFolder(t, files{"a.md": ""}), (*Workspace).Languages)
	assert.Equal(t, new("markdown"), prose.Primary)
	assert.Equal(t, []Language{{"markdown", 1, 0, 1, 0}}, prose.Languages)
}

func TestLanguageOfOneFile(t *testing.T) {
	for _, c := range []struct{ name, text, language string }{
		{"a.cs", "class A {}", "c#"},
		{"a.cs", savedForms("class A {}")["UTF-16LE"], "c#"},
		{"a.ml", "1", "ocaml"},
		{"a.ex", "1", "elixir"},
		{"a.R", "1", "r"},
		{"a.pl", "1;", "perl"},
		{"a.pl", "parent(X, Y) :- father(X, Y).\n", "prolog"},
		{"a.m", "1", "objective-c"},
		{"a.m", "% sums\nx = 1;\n", "matlab"},
		{"a.rs", "struct A;", "rust"},
		{"a.rs", "#pragma version(1)\n", "renderscript"},
		{"a.cs", "!Cart methodsFor: 'adding'!", "smalltalk"},
		{"a.h", "#include <stdio.h>\nint a;\n", "c"},
		{"a.h", "struct A {\r\npublic:\r\n};\r\n", "c++"},
		{"a.h", "#include <vector>\n", "c++"},
		{"a.h", "@interface A\n@end\n", "objective-c"},
		{"a.tsx", "export const a = <b/>", "typescript"},
		{"a.ts", "function a<TS>(b: TS) {}", "typescript"},
		{"a.ts", "<?xml version=\"1.0\"?>\n<TS>", "xml"},
		{"video.ts", "G@\x00\x10\x01\x02", ""},
		{"a.blade.php", "", "blade"},
		{"MAIN.PY", "", "python"},
		{"Makefile", "", "makefile"},
		{"Dockerfile.dev", "", "dockerfile"},
		{"run", "#!/usr/bin/env -S PYTHONUTF8=1 python3.13 -u\r\n", "python"},
		{"run", "#! /bin/bash\n", "shell"},
		{"run", "\x7fELF\x00\x01", ""},
		{"notes", "words", ""},
		{"a.png", "", ""},
		{"app.log.1", "started\n", ""},
		{"ls.1", ".TH LS 1\n.SH NAME\n", "roff"},
	} {
		want := map[string]int{c.language: 1}
		delete(want, "")
		assert.Equal(t, want, newFolder(t, files{c.name: c.text}).languageCounts(), "%s: %q", c.name, c.text)
	}
}

func TestLanguagesLeaveOutWhatTheProjectDidNotWrite(t *testing.T) {
	root := newRepository(t, files{
		"a.go": "", "internal/cache/a.go": "", "pkg/env/a.go": "", "src/external/a.go": "",
		"vendor/a/a.go": "", "vendor/cache/a.go": "", "third_party/a.c": "", "extern/a.c": "", "api/a.pb.go": "", "package-lock.json": "",
		"web/jquery.js": "", "web/a.min.js": "", "gradlew": "#!/bin/sh", ".gitignore": "*.py",
	}).write(files{"ignored.py": "", "env/lib/untracked.rb": ""})
	root.link("link.go", "a.go")
	assert.Equal(t, map[string]int{"go": 4}, root.languageCounts())
}

func TestLanguagesHonourAttributes(t *testing.T) {
	root := newRepository(t, files{
		".gitattributes": "\uFEFF[attr]theirs linguist-vendored\r\n* text=auto\r\n# *.go linguist-vendored\r\n" +
			"vendor/** -linguist-vendored\r\n\"my lib/*\" theirs\r\n*.pb.go linguist-generated=false\r\n" +
			"gen/** linguist-generated\r\n*.md linguist-documentation\r\n*.json -linguist-detectable\r\n*.sql binary\r\n" +
			"*.inc linguist-language=Common-Lisp\r\n*.rb linguist-language=Nonesuch\r\n",
		"gen/kept/.gitattributes": "*.go !linguist-generated",
		"vendor/a.go":             "", "a.pb.go": "", "gen/kept/a.go": "", "a.inc": "", "a.rb": "",
		"my lib/a.c": "", "gen/a.c": "", "a.md": "", "a.json": "", "a.sql": "", "local.py": "",
	}).write(files{".git/info/attributes": "local.py linguist-language=shell"})
	assert.Equal(t, map[string]int{"go": 3, "common lisp": 1, "ruby": 1, "shell": 1}, root.languageCounts())
	assert.Equal(t, []string{`linguist-language="Nonesuch" in .gitattributes names no known language`},
		read(root, (*Workspace).Languages).Warnings)
}

func TestDocumentationDoesNotDecideThePrimaryLanguage(t *testing.T) {
	primary := func(contents files) string { return *read(newFolder(t, contents), (*Workspace).Languages).Primary }
	for _, folder := range []string{"docs/assets/", "Doc/", "examples/", "demo/", "samples/", "man/", "lib/Documentation/"} {
		contents := files{"src/a.rs": "", folder + "a.js": "", folder + "b.js": ""}
		assert.Equal(t, "rust", primary(contents), folder)
		assert.Equal(t, 3, read(newFolder(t, contents), (*Workspace).Languages).TotalFiles, "they are still counted")
		contents[".gitattributes"] = "*.js -linguist-documentation"
		assert.Equal(t, "javascript", primary(contents), folder)
	}
	assert.Equal(t, "python", primary(files{"README.md": "", "a.md": "", "examples/a.py": ""}), "there is no other code")
}
