package outline

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type sample struct{ name, source, outline string }

// samples reads testdata, where each archive holds a model-written source file and its outline.
func samples(t *testing.T) []sample {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	var all []sample
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		all = append(all, sample{archive.Files[0].Name, string(archive.Files[0].Data), string(archive.Files[1].Data)})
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

func TestSamples(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			require.Equal(t, s.outline, render(Of(s.name, s.source)))
			assert.Equal(t, s.outline, render(Of(s.name, strings.ReplaceAll(s.source, "\n", "\r\n"))), "with CRLF")
		})
	}
}

func assertWellFormed(t require.TestingT, declarations []Declaration) {
	depth := -1
	for _, declaration := range declarations {
		require.LessOrEqual(t, declaration.Depth, depth+1)
		require.NotContains(t, declaration.Signature, "\n")
		depth = declaration.Depth
	}
}

func TestEveryPrefixOfASampleHidesItsStrings(t *testing.T) {
	for _, s := range samples(t) {
		for end := range len(s.source) {
			declarations := Of(s.name, s.source[:end])
			assertWellFormed(t, declarations)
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
		}
	})
}

// Quadratic work on 128 KiB takes many seconds; linear work takes milliseconds.
func TestRepetitionCostsLittle(t *testing.T) {
	units := []string{
		"(", "{", "<", "a<", "a ", "a,\n", "A\n", "A(x) ", "=/[", "x=", "`${", `"#{`, `f"{`, "/*", "#if 1\n", "<<A ", "@a ",
		"class A {", "operator ", "public ", "template<", "a::", "const a = (b): ", "[a]",
	}
	for _, s := range samples(t) {
		for _, unit := range units {
			source := strings.Repeat(unit, 128<<10/len(unit))
			started := time.Now()
			Of(s.name, source)
			assert.Less(t, time.Since(started), 3*time.Second, "%s of %q", s.name, unit)
		}
	}
}

func TestGoCutInsideASignature(t *testing.T) {
	assert.Equal(t, "func Whole(a int)\n", render(Of("a.go", "package a\nfunc Whole(a int) {}\nfunc Cut(a int,\n")))
}
