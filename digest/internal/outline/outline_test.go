package outline

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type sample struct{ name, source, outline, symbols string }

// samples reads testdata, where each archive holds a model-written source file, its outline and its symbols.
// Those in testdata/names hold the less usual ways to declare a name.
func samples(t *testing.T) []sample {
	return append(samplesIn(t, "testdata"), samplesIn(t, "testdata/names")...)
}

func samplesIn(t *testing.T, folder string) []sample {
	paths, err := filepath.Glob(folder + "/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	var all []sample
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		files := archive.Files
		all = append(all, sample{files[0].Name, string(files[0].Data), string(files[1].Data), string(files[2].Data)})
	}
	return all
}

func render(declarations []Declaration) string {
	var text strings.Builder
	for _, declaration := range declarations {
		text.WriteString(strings.Repeat("  ", declaration.Depth))
		if declaration.IsPrivate {
			text.WriteString("private: ")
		}
		text.WriteString(declaration.Signature + "\n")
	}
	return text.String()
}

func renderSymbols(symbols []Declaration) string {
	var text strings.Builder
	for _, symbol := range symbols {
		fmt.Fprintf(&text, "%d-%d %s %s", symbol.Line, symbol.EndLine, symbol.Kind, symbol.Name)
		if symbol.Parent != "" {
			text.WriteString(" in " + symbol.Parent)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestSamples(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			require.Equal(t, s.outline, render(Of(s.name, s.source)))
			assert.Equal(t, s.outline, render(Of(s.name, strings.ReplaceAll(s.source, "\n", "\r\n"))), "with CRLF")
			assert.Equal(t, s.symbols, renderSymbols(Symbols(s.name, s.source)))
			assert.Equal(t, s.symbols, renderSymbols(Symbols(s.name, strings.ReplaceAll(s.source, "\n", "\r\n"))), "with CRLF")
		})
	}
}

func TestUsesAreInCodeOnly(t *testing.T) {
	for _, c := range []struct {
		name, source string
		lines        []int
	}{
		{"a.py", "total()\n# total\n'total'\nf'total {total!r:total}'\n\"\"\"\ntotal\n\"\"\"; subtotal; a.total", []int{1, 4, 7}},
		{"a.go", "// total\nvar a = `\ntotal` + total\n/* total */", []int{3}},
		{"a.jsx", "const a = <p total='total'>total\n{total}<total.B/>it's</p>\n;/total/\n;`total\n${total}`", []int{2, 2, 5}},
		{"a.tsx", "const f = <T,>(a: T) => total\nconst g = <T extends U>(a: T) => total\n// total", []int{1, 2}},
		{"a.vue", "<p>total</p>\n<!-- <script>total</script> -->\n<script>\ntotal()\n</script>", []int{4}},
		{"a.c", "#include <total.h>\n#define A total(1)\n#if 0\ntotal\n#endif\n#if B\nf() {\n#else\ntotal() {\n#endif", []int{2, 9}},
		{"a.rb", "a = <<~X\n  total\n  #{total}\nX\nb(:total, total?) # total", []int{3, 5}},
		{"a.sh", "total 1 # total\necho \"total $(total)\" 'total'\ncat <<EOF\ntotal\nEOF\nsub-total", []int{1, 2}},
		{"a.lua", "--[[\ntotal ]] total()\nx = [==[ ]] total ]==] -- total", []int{2}},
		{"a.ex", "@doc \"\"\"\ntotal\n\"\"\"\n~S(#{total}) <> \"#{total}\"", []int{4}},
		{"a.clj", "(cart/total 1) ; total\n#'total \"total\"", []int{1, 2}},
		{"a.dart", "r'${total}' + 'total'\n'${total()}'", []int{2}},
		{"a.scala", "\"${total}\"\ns\"${total}\"", []int{2}},
		{"a.php", "total <?php '{$a->total()}';\n\"total {$a->total()}\";", []int{2}},
		{"a.kt", "\"${f(\ntotal)} total\"", []int{2}},
		{"a.txt", "total", nil},
	} {
		assert.Equal(t, c.lines, Uses(c.name, c.source, "total"), c.name)
	}
}

func TestAScriptIsKnownByItsFirstLine(t *testing.T) {
	assert.Equal(t, "2-2 function main\n", renderSymbols(Symbols("bin/run", "#!/usr/bin/env python3.13\ndef main(): pass\n")))
	assert.Equal(t, "shell", Language("run", "#!/bin/sh -e\n"))
	assert.Empty(t, Language("run", "#!/usr/bin/perl\n"))
}

func assertWellFormed(t require.TestingT, declarations []Declaration) {
	depth := -1
	for _, declaration := range declarations {
		require.LessOrEqual(t, declaration.Depth, depth+1)
		require.NotContains(t, declaration.Signature, "\n")
		depth = declaration.Depth
	}
}

func assertRangesHold(t require.TestingT, name, source string) {
	for _, symbol := range Symbols(name, source) {
		isInOrder := 1 <= symbol.Line && symbol.Line <= symbol.EndLine && symbol.EndLine <= 1+strings.Count(source, "\n")
		require.True(t, isInOrder, "%+v in %s:\n%s", symbol, name, source)
	}
}

func TestEveryPrefixOfASampleHidesItsStrings(t *testing.T) {
	for _, s := range samples(t) {
		for end := range len(s.source) {
			declarations := Of(s.name, s.source[:end])
			assertWellFormed(t, declarations)
			assertRangesHold(t, s.name, s.source[:end])
			require.NotContains(t, render(declarations), "secret", "%s cut at %d", s.name, end)
		}
	}
}

func TestScrambledSource(t *testing.T) {
	all := samples(t)
	rapid.Check(t, func(t *rapid.T) {
		for _, s := range all {
			var source strings.Builder
			for _, start := range rapid.SliceOfN(rapid.IntRange(0, len(s.source)), 1, 12).Draw(t, s.name) {
				source.WriteString(s.source[start:min(len(s.source), start+1+start%60)])
			}
			assertWellFormed(t, Of(s.name, source.String()))
			assertRangesHold(t, s.name, source.String())
			for _, line := range Uses(s.name, source.String(), "a") {
				require.LessOrEqual(t, line, 1+strings.Count(source.String(), "\n"))
			}
		}
	})
}

// Quadratic work on 64 KiB takes seconds; linear work takes milliseconds.
func TestRepetitionCostsLittle(t *testing.T) {
	units := []string{
		"(", "{", "<", "a<", "a ", "a,\n", "A\n", "A(x) ", "=/[", "x=", "`${", `"#{`, `f"{`, "/*", "#if 1\n", "<<A ", "@a ",
		"class A {", "operator ", "public ", "template<", "a::", "const a = (b): ", "[a]", "(<a>", "=<a {", "a=", "{a:", "function ", "def a do ", "f() {", "x={a<", "new a<", "def a\n", "${", "#define a(\n",
		"a=1,", "a=1\n", "(a,", "const {a,",
	}
	for _, s := range samplesIn(t, "testdata") {
		for _, unit := range units {
			source := strings.Repeat(unit, 64<<10/len(unit))
			started := time.Now()
			Of(s.name, source)
			assert.Less(t, time.Since(started), 3*time.Second, "%s of %q", s.name, unit)
		}
	}
}

func TestAComparisonAmongTypeArguments(t *testing.T) {
	assert.Equal(t, "1-1 function f\n", renderSymbols(Symbols("a.dart", "f<(a > b)>() {}")))
}

func TestGoCutInsideASignature(t *testing.T) {
	assert.Equal(t, "func Whole(a int)\n", render(Of("a.go", "package a\nfunc Whole(a int) {}\nfunc Cut(a int,\n")))
}
