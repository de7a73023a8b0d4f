package excerpt

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/search"
)

func TestCitationsAreANumberedList(t *testing.T) {
	got := Render([]search.Citation{
		{Type: "web", Title: "Sizing a rain barrel for a small garden", URL: "https://garden.example/a/long/path/to/rain-barrels",
			Published: new("2026-03-14T00:00:00.000Z"), Authors: new("Garden Club"), Excerpt: "# Barrels\nThey **fill** fast."},
		{Type: "web", URL: "https://files.example/x", Published: new("last spring")},
		{Type: "paper", Title: "Sand", URL: "https://arxiv.org/abs/1", Excerpt: `1. With $a_1 *b* \{c\}$.`},
	}, Options{Width: 30})
	assert.Equal(t, `1. Sizing a rain barrel for a
   small garden
   https://garden.example/a/long/path/to/rain-barrels
   2026-03-14 · Garden Club

   # Barrels

   They fill fast.

2. (untitled)
   https://files.example/x
   last spring

3. Sand
   https://arxiv.org/abs/1

   1. With $a_1 *b* \{c\}$.
`, got)
	assert.Empty(t, Render(nil, Options{}))
}

func TestWidthHasADefaultAndAFloor(t *testing.T) {
	citations := []search.Citation{{Title: strings.Repeat("x", 200)}}
	for width, want := range map[int]int{0: 80, -1: 80, 1: 20, 50: 50} {
		assert.Equal(t, want, strings.Index(Render(citations, Options{Width: width}), "\n"))
	}
}

func layOut(markdown string, hasColor bool) string {
	page := &page{width: 24, hasColor: hasColor}
	page.markdown(markdown)
	return strings.TrimSuffix(page.text.String(), "\n")
}

func TestMarkdownLayout(t *testing.T) {
	for name, c := range map[string][2]string{
		"wrapping":        {"one two three four five six seven", "one two three four five\nsix seven"},
		"exact fit":       {"one two three four fives six", "one two three four fives\nsix"},
		"line breaks":     {"one\n...\ntwo", "one\n...\ntwo"},
		"headings":        {"## Two ##\nOne\n===", "## Two\n\n# One"},
		"bullets":         {"* one two three four five six\n  - inner\n* last", "• one two three four\n  five six\n  • inner\n• last"},
		"numbers":         {"9. a\n9. b", "9. a\n10. b"},
		"loose list":      {"- a\n\n- b", "• a\n\n• b"},
		"empty item":      {"- a\n-\n- b", "• a\n•\n• b"},
		"quote":           {"x\n> a\n>\n> b", "x\n\n│ a\n│\n│ b"},
		"code":            {"```go\nif x {\n\treturn *a* + a_long_line_of_code\n\n}\n```", "    if x {\n        return *a* + a_long_line_of_code\n\n    }"},
		"open fence":      {"```yaml\na: 1\n---\n# b", "    a: 1\n    ---\n    # b"},
		"code in a list":  {"- a\n  ```\n  b\n  ```", "• a\n      b"},
		"inline code":     {"use `a &amp; \\*`", "use `a &amp; \\*`"},
		"emphasis":        {"*a* **b** _c_ __d e__", "a b c d e"},
		"not emphasis":    {"__init__ a*b*c x_y_z", "__init__ a*b*c x_y_z"},
		"link":            {"[docs](https://a.example/a/very/long/path) x", "docs\n(https://a.example/a/very/long/path)\nx"},
		"link to itself":  {"[http://a.example](http://a.example)", "http://a.example"},
		"image, autolink": {"![a](b) <http://c.d>", "a (b) http://c.d"},
		"definition":      {"[1]: http://a.example", "[1]: http://a.example"},
		"angle brackets":  {"a Vec<T> b", "a Vec<T> b"},
		"html block":      {"<script>\nx()\n</script>", "<script>\nx()\n</script>"},
		"escapes":         {`\* &lt; &#65; \&amp; \d`, `* < A &amp; \d`},
		"rule":            {"a\n\n---", "a\n\n" + strings.Repeat("─", 20)},
		"wide characters": {strings.Repeat("雨", 14), strings.Repeat("雨", 12) + "\n雨雨"},
		"combining marks": {strings.Repeat("e\u0301", 25), strings.Repeat("e\u0301", 24) + "\ne\u0301"},
		"deep nesting":    {strings.Repeat(">", 200) + " a", strings.Repeat("│ ", 6) + "a"},
	} {
		assert.Equal(t, c[1], layOut(c[0], false), name)
	}
}

func TestColorEndsWithEachLine(t *testing.T) {
	assert.Equal(t, "\x1b[0;1;35mTitle\x1b[0m\n\na \x1b[0;36mb\x1b[0m, \x1b[0;1mone two three four\x1b[0m\n\x1b[0;1;3mfive\x1b[0m",
		layOut("# Title\na `b`, **one two three four _five_**", true))
}

var hostile = map[string]string{
	"a\x1b[31;1mb\x1b[0m":                            "ab",
	"a\x1b]0;title\ab":                               "ab",
	"a\x1b]8;;http://x.example\x1b\\b\x1b]8;;\x1b\\": "ab",
	"a\x1b]52;c;never ends\nb":                       "a52;c;never ends\nb",
	"a\x1bcb\x1b":                                    "ab",
	"a\x1b\x1b[m[2Jb":                                "a[2Jb",
	"a\u009b2Jb\u009d0;t\u009c":                      "ab",
	"a\x9b2J":                                        "a\uFFFD2J",
	"a\x00\a\b\x7f\u0080b":                           "ab",
	"a\u202e\u2066\u2069\u200f\u061cb":               "ab",
	"a\r\nb\rc\u2028d\u0085e":                        "a\nb\nc\nd\ne",
	"a\tcafé 👩\u200d💻":                               "a\tcafé 👩\u200d💻",
}

func TestClean(t *testing.T) {
	for text, want := range hostile {
		assert.Equal(t, want, Clean(text), "%q", text)
	}
}

var (
	ownStyles = regexp.MustCompile(`\x1b\[0(;(1|2|3|4|34|35|36))*m`)
	controls  = regexp.MustCompile(`[\x00-\x09\x0b-\x1f\x7f-\x9f\x{61c}\x{200e}\x{200f}\x{2028}-\x{202e}\x{2066}-\x{2069}]`)
)

func TestEscapeJSONKeepsTheValue(t *testing.T) {
	const text = "é\x1b\x7f\u009b\u202e\\\u2066👩"
	encoded, err := json.MarshalIndent([]string{text}, "", " ")
	require.NoError(t, err)
	escaped := EscapeJSON(encoded)
	assert.NotRegexp(t, controls, string(escaped))
	var decoded []string
	require.NoError(t, json.Unmarshal(escaped, &decoded))
	assert.Equal(t, []string{text}, decoded)
}

func FuzzNoControlCharacterIsRendered(f *testing.F) {
	for text := range hostile {
		f.Add(text)
		f.Add("```\n" + text)
	}
	f.Add("&#27;[2J &#x9b;2J &#x202e; &rlm; &Tab; &#38;#27; [a](&#27;c) ![&#7;](<\t>)")
	f.Add("- > `a\tb` <a\tb> ***c***\n\n\t1. <div>\t")
	f.Fuzz(func(t *testing.T, text string) {
		citations := []search.Citation{
			{Type: "web", Title: text, URL: text, Excerpt: text, Published: &text, Authors: &text},
			{Type: "paper", Excerpt: text},
		}
		for _, got := range []string{
			Render(citations, Options{Width: 30}),
			ownStyles.ReplaceAllString(Render(citations, Options{Width: 30, Color: true}), ""),
		} {
			require.True(t, utf8.ValidString(got), "%q", got)
			require.False(t, controls.MatchString(got), "%q", got)
		}
	})
}
