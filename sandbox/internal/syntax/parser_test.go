package syntax

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type recordedCase struct{ source, answer string }

// recorded reads a table written by testdata/record.py.
func recorded(t testing.TB, name string) (cases []recordedCase) {
	table, err := os.ReadFile("testdata/" + name + ".tsv")
	require.NoError(t, err)
	for line := range strings.Lines(string(table)) {
		var c recordedCase
		source, answer, _ := strings.Cut(line, "\t")
		require.NoError(t, json.Unmarshal([]byte(source), &c.source))
		require.NoError(t, json.Unmarshal([]byte(answer), &c.answer))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

func check(source string) *Error {
	body, err := Parse(source)
	if err == nil {
		_, err = Analyze(body)
	}
	return err
}

func TestErrorsAreCPythons(t *testing.T) {
	for _, c := range recorded(t, "errors") {
		if err := check(c.source); assert.NotNil(t, err, c.source) {
			line := strings.Split(c.source, "\n")[err.Line-1]
			offset := utf8.RuneCountInString(line[:err.Col]) + 1
			assert.Equal(t, c.answer, fmt.Sprintf("%d:%d %v", err.Line, offset, err), c.source)
		}
	}
}

func spansIn(value reflect.Value) (spans []string) {
	switch value.Kind() {
	case reflect.Interface, reflect.Pointer:
		if value.IsNil() {
			return nil
		}
		switch node := value.Interface().(type) {
		case Expr, Stmt, Pattern:
			value = reflect.ValueOf(node)
			at := node.(Node).Position()
			spans = []string{fmt.Sprintf("%d:%d-%d:%d %s", at.Line, at.Col, at.EndLine, at.EndCol, value.Elem().Type().Name())}
			if is[*MatchSingleton](node.(Node)) { // CPython's has no Constant node
				return spans
			}
		}
		return append(spans, spansIn(value.Elem())...)
	case reflect.Slice:
		for i := range value.Len() {
			spans = append(spans, spansIn(value.Index(i))...)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			spans = append(spans, spansIn(value.Field(i))...)
		}
	}
	return spans
}

func TestNodesAndSpansAreCPythons(t *testing.T) {
	for _, c := range recorded(t, "spans") {
		for _, source := range []string{c.source, strings.TrimSuffix(c.source, "\n"), strings.ReplaceAll(c.source, "\n", "\r\n")} {
			body, err := Parse(source)
			require.Nil(t, err, source)
			assert.Equal(t, c.answer, strings.Join(slices.Sorted(slices.Values(spansIn(reflect.ValueOf(body)))), ", "), source)
		}
	}
}

func TestUnparseWritesCPythonsAnnotations(t *testing.T) {
	for _, c := range recorded(t, "annotations") {
		e, err := ParseEval(c.source)
		require.Nil(t, err, c.source)
		assert.Equal(t, c.answer, Unparse(e))
	}
}

func TestParseEval(t *testing.T) {
	for source, want := range map[string]string{
		"1 + 2\n\n": "1 + 2", "\na, # note": "(a,)", "(yield)": "(yield)", "(a := await b)": "(a := (await b))",
	} {
		e, err := ParseEval(source)
		require.Nil(t, err, source)
		assert.Equal(t, want, Unparse(e))
	}
	for _, source := range []string{"", "a = 1", "a\nb", "*a, b", "yield", "a := 1", "a;"} {
		_, err := ParseEval(source)
		assert.EqualError(t, err, "SyntaxError: invalid syntax", source)
	}
}

func TestLongOctalLiteral(t *testing.T) {
	digits := strings.Repeat("1234567", 1001)
	e, err := ParseEval("0o" + digits)
	require.Nil(t, err)
	assert.Equal(t, digits, e.(*Constant).Big.Text(8))
}

func TestLoneSurrogatesAreKept(t *testing.T) {
	e, err := ParseEval(`"a" "\ud800"`)
	require.Nil(t, err)
	assert.Equal(t, "a\xed\xa0\x80", e.(*Constant).Text)
}

func TestUnreadableSource(t *testing.T) {
	unreadable := func(at Span, message, line string) *Error {
		return &Error{Span: at, Type: "SyntaxError", Message: message, Text: line, IsInToken: true}
	}
	assert.Equal(t, unreadable(point(2, 1), "source code string cannot contain null bytes", "'\x00'"), check("a\n'\x00'"))
	assert.Equal(t, unreadable(point(1, 2), "source code is not UTF-8: invalid byte 0xff", "# \xff"), check("# \xff"))
	assert.ErrorContains(t, check(strings.Repeat("1", 4301)), "value has 4301 digits")
	assert.Nil(t, check(strings.Repeat("1", 4300)))
}

func TestNestingIsBounded(t *testing.T) {
	around := func(left, right string) func(int) string {
		return func(n int) string { return strings.Repeat(left, n) + "a" + strings.Repeat(right, n) }
	}
	for name, nest := range map[string]func(int) string{
		"parentheses": around("(", ")"), "calls": around("f(", ")"), "dicts": around("{1:", "}"),
		"signs": around("-", ""), "nots": around("not ", ""), "powers": around("a**", ""),
		"lambdas": around("lambda:", ""), "defaults": around("lambda a=", ":0"), "branches": around("a if b else lambda:", ""),
		"blocks": func(n int) (source string) {
			for i := range n {
				source += strings.Repeat(" ", i) + "if a:\n"
			}
			return source + strings.Repeat(" ", n) + "a"
		},
	} {
		assert.Nil(t, check(nest(maxNesting)), name)
		assert.ErrorContains(t, check(nest(maxNesting+1)), "too many", name)
	}
	assert.ErrorContains(t, check(around("f'{", "}'")(150)), "too many nested f-strings")
}

// A parser that backtracks never finishes these.
func TestDeepMistakesAreFoundAtOnce(t *testing.T) {
	for _, opening := range []string{"(", "(a b ", "(a = ", "(print ", "(**", "(1 + not ", "(a.b := ", "(x, y for x in "} {
		nested := strings.Repeat(opening, 190) + "?" + strings.Repeat(")", 190)
		for _, format := range []string{"%s", "with %s: pass", "match %s", "f'{%s}'", "%s = 1"} {
			assert.NotNil(t, check(fmt.Sprintf(format, nested)), opening)
		}
	}
}

func TestChainsAreNotNesting(t *testing.T) {
	// A walk that recursed along a chain would overflow this stack, and end the test binary.
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	chain := func(link string) string { return strings.Repeat(link, 1<<18/len(link)) }
	for _, link := range []string{" + a", ".a", "()", "[a]", ".a()[b]", " if b else a", " and a", " < a"} {
		source := "a" + chain(link)
		require.Nil(t, check(source), link)
		e, _ := ParseEval(source)
		assert.True(t, Unparse(e) == source, link)
	}
	assert.Nil(t, check("if a: b\n"+chain("elif a: b\n")))
	assert.Nil(t, check("a"+chain(".a")+" = 1"))
}

func FuzzParse(f *testing.F) {
	for _, table := range []string{"errors", "spans", "annotations"} {
		for _, c := range recorded(f, table) {
			f.Add(c.source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		IsIncomplete(source)
		if err := check(source); err != nil {
			require.Positive(t, err.Line)
			require.GreaterOrEqual(t, err.Col, int32(0))
			require.LessOrEqual(t, int(err.Line), strings.Count(normalizeNewlines(source), "\n")+1)
		} else {
			require.Nil(t, check(Clean(source)), "Clean broke valid Python")
		}
		if e, err := ParseEval(source); err == nil {
			require.NotEmpty(t, Unparse(e))
		}
	})
}

func BenchmarkParseAndAnalyze(b *testing.B) {
	const snippet = "r = await git()\nprint(f\"{r['branch']}: {[p for p in r['paths'] if p]}\")\n"
	for name, source := range map[string]string{
		"snippet": snippet, "1MiB": strings.Repeat(snippet, 1<<20/len(snippet)), "1MiB_chain": "a" + strings.Repeat("+a", 1<<19-1),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := check(source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
