package linguist

import (
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/go-enry/go-enry/v2/data"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// These tests tie the shortcuts of this package to enry's tables, so that an upgrade shows what moved.

func TestUsualLanguagesAreAmongLinguists(t *testing.T) {
	for extension, language := range usualLanguages() {
		assert.True(t, slices.ContainsFunc(data.LanguagesByExtension[extension], func(candidate string) bool {
			return group(candidate) == language
		}), "%s is not listed for %s", language, extension)
	}
}

func TestTheVendorIndexAgreesWithEveryRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			rule := rapid.SampledFrom(data.VendorMatchers).Draw(t, "rule")
			path := rapid.StringMatching(rule.String()).Draw(t, "path")
			for _, path := range []string{path, "src/" + path + "/a.go", path[1:]} {
				require.Equal(t, data.FastVendorMatcher.MatchString(path), new(VendorFilter).Matches(path, true), path)
			}
		}
	})
}

func TestRequiredText(t *testing.T) {
	for pattern, want := range map[string]string{`(^|/)[Vv]endors?/`: "endor", `a|bc`: "", `(?i)abc`: "", `x(long)?yz`: "yz"} {
		tree, err := syntax.Parse(pattern, syntax.Perl)
		require.NoError(t, err)
		assert.Equal(t, want, requiredText(tree), pattern)
	}
}

func TestEveryRuleForGeneratedNamesIsCovered(t *testing.T) {
	paths := strings.Fields(`.idea/a.xml Pods/a.m Carthage/Build/a.h A.Designer.cs a.feature.cs node_modules/a.js
		vendor/example.com/a.go Gopkg.lock glide.lock poetry.lock pdm.lock uv.lock esy.lock deno.lock npm-shrinkwrap.json
		package-lock.json pnpm-lock.yaml .pnp.cjs Godeps/a.go composer.lock a.zep.c Cargo.lock Cargo.toml.orig flake.lock
		MODULE.bazel.lock Pipfile.lock .terraform.lock.hcl __generated__/a.js a_TLB.pas htmlcov/a.html .sqlx/query-1.json`)
	for i, matches := range data.GeneratedCodeNameMatchers {
		assert.True(t, slices.ContainsFunc(paths, matches), "rule %d has no sample", i)
	}
	for _, path := range paths {
		assert.True(t, IsGenerated(path) || new(VendorFilter).Matches(path, false), path)
	}
	for _, path := range []string{"lock.go", "admin.js", "generator.go", "pods/a.go", "designer.cs"} {
		assert.False(t, IsGenerated(path), path)
	}
}

func TestFilteringAHeaderKeepsItsVerdict(t *testing.T) {
	rules := *data.ContentHeuristics[".h"]
	for _, line := range []string{
		" @protocol A", `#import "a.h"`, "# include <map>", "#include<map>", "template <int>", "try {", "constexpr int a;",
		"catch (...)", "class A;", "using namespace a;", "namespace a {", "protected:", "#if __has_cpp_attribute(a)",
		"#if __cplusplus > 1", "void a(std::string);", "int a;",
	} {
		text := "int before;\n" + line + "\n"
		assert.Equal(t, rules.Match([]byte(text)), rules.Match([]byte(tellingHeaderLines(text))), line)
	}
}

func TestANamespaceAloneIsNotNASL(t *testing.T) {
	assert.Empty(t, ByName("Enums.inc").Refine("#ifdef GET_ENUMS\nnamespace shop {\nenum Kind { A };\n}\n#endif\n"))
	assert.Equal(t, "NASL", ByName("checks.inc").Refine("include(\"http.inc\");\nglobal_var port;\n"))
}
