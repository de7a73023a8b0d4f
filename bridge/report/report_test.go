package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

func ran(source string) journal.Entry {
	return journal.Entry{Snippet: &journal.Snippet{Source: source, ElapsedUS: 1000, Result: sandbox.Result{Status: sandbox.StatusOK}}}
}

func runOf(entries ...journal.Entry) Run {
	return Run{Name: "run", Journal: &journal.Journal{Entries: entries}}
}

func parsed(t require.TestingT, runs ...Run) *html.Node {
	var page bytes.Buffer
	require.NoError(t, Write(&page, runs...))
	require.True(t, utf8.Valid(page.Bytes()))
	root, err := html.Parse(&page)
	require.NoError(t, err)
	return root
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// find takes a tag or a class.
func find(root *html.Node, name string) (found []*html.Node) {
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && (node.Data == name || slices.Contains(strings.Fields(attribute(node, "class")), name)) {
			found = append(found, node)
		}
	}
	return found
}

func texts(root *html.Node, name string) (all []string) {
	for _, node := range find(root, name) {
		var text strings.Builder
		for inner := range node.Descendants() {
			if inner.Type == html.TextNode {
				text.WriteString(inner.Data)
			}
		}
		all = append(all, text.String())
	}
	return all
}

// everywhere has text in every field that a page shows.
func everywhere(text string) Run {
	name, value := view.Text(text), json.RawMessage(fmt.Sprintf("[%q]", text))
	inputs, edits := map[string]json.RawMessage{text: value}, []sandbox.Edit{{Path: text, Change: text}}
	return Run{Name: text, Journal: &journal.Journal{
		Header:   journal.Header{Capabilities: []string{text}, Functions: []journal.Function{{Name: text}}, Inputs: inputs},
		Warnings: []string{text},
		Entries: []journal.Entry{
			{Snippet: &journal.Snippet{
				Source: text, Inputs: inputs, Diff: name, Inexact: text,
				Result: sandbox.Result{
					Status: sandbox.StatusError, Stdout: text, Stderr: text, Value: &text, Warnings: []string{text}, Edits: edits,
					Error: &sandbox.Failure{Type: text, Message: text, Traceback: text},
				},
				Calls:    []journal.Call{{Name: text, Args: value, Result: value}, {Name: text, Error: &sandbox.Exception{Type: text, Message: text}}},
				Files:    []journal.FileUse{{Op: text, Path: name, Target: name, Error: text}},
				Refusals: []journal.Refusal{{Layer: journal.Layer(text), What: name, Reason: text}},
			}},
			{Command: &journal.Command{Name: text, Argument: name, Edits: edits, Error: text}},
			{Begun: &journal.Begun{Source: text}},
		},
	}}
}

// skeleton is a page's elements and attributes, less those that mark escapes or the lines of a diff.
func skeleton(root *html.Node) (shape []string) {
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && node.Data != "span" {
			shape = append(shape, fmt.Sprint(node.Data, node.Attr))
		}
	}
	return shape
}

func TestNoTextOfARunBecomesMarkup(t *testing.T) {
	want := skeleton(parsed(t, everywhere("x")))
	pieces := []string{"<script>", "</pre>", "</title>", "</style>", "<img src=x>", "<!--", `"`, "'", "&lt;", "\n", "\r", "\x00", "\xff", "\u202e", "é", " "}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "pieces"), "") + "x"
		page := parsed(t, everywhere(text))
		require.Equal(t, want, skeleton(page))
		spelled := strings.NewReplacer("\r", `\r`, "\x00", `\x00`, "\xff", `\xff`, "\u202e", `\u202e`).Replace(text)
		for _, class := range []string{"stdout", "stderr", "value", "diff", "reason"} {
			require.Equal(t, []string{spelled}, texts(page, class), class)
		}
		require.Equal(t, "Periscope: "+spelled, texts(page, "title")[0])
	})
}

func TestAnEscapeIsToldFromABackslash(t *testing.T) {
	assert.Equal(t, []string{`\x1b\r`, `\U000e0041`}, texts(parsed(t, runOf(ran("\\x07 \x1b\r 👨‍💻 \U000e0041"))), "escape"))
}

func TestATimelineIsInTheOrderOfTime(t *testing.T) {
	entry := ran("x")
	entry.Snippet.Layout = &journal.Layout{Root: "/shop"}
	entry.Snippet.Calls = []journal.Call{
		{Name: "rg", Args: []byte(`["a", 1]`), Keywords: []byte(`{"glob": "*.py"}`), AtUS: 250, ElapsedUS: 500, Result: []byte(`{"n": 1}`)},
		{Name: "ask", Args: []byte(`[]`), AtUS: 900, ElapsedUS: 5000},
	}
	entry.Snippet.Files = []journal.FileUse{{Op: "read", Path: "/shop/a.py", Bytes: 1234, AtUS: 100}, {Op: "rename", Path: "/shop2/a", Target: "/shop/b", AtUS: 800, Error: "no"}}
	timeline := find(parsed(t, runOf(entry)), "timeline")[0]
	assert.Equal(t, []string{"read a.py", `rg("a", 1, glob="*.py")`, "rename /shop2/a → b", "ask()"}, texts(timeline, "code"))
	assert.Equal(t, []string{"1,234 bytes", "500 µs", "failed", "no answer"}, texts(timeline, "times"))
	assert.Equal(t, []string{`{"n":1}`, "no"}, texts(timeline, "answer"))
	bars := find(timeline, "i")
	assert.Equal(t, "left:25.0%;width:50.0%", attribute(bars[1], "style"))
	assert.Equal(t, "left:90.0%;width:10.0%", attribute(bars[3], "style"))
}

func TestADiffsLinesAreToldByTheirPlace(t *testing.T) {
	entry := ran("x")
	entry.Snippet.Result.Edits = []sandbox.Edit{{Path: "a", Change: "modified"}}
	entry.Snippet.Diff = "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,3 @@\n same\n--- dashes\n+++ pluses\n+more\ndiff --git a/b b/b\n--- a/b\n"
	page := parsed(t, runOf(entry))
	assert.Equal(t, []string{"--- dashes\n"}, texts(page, "removed"))
	assert.Equal(t, []string{"+++ pluses\n+more\n"}, texts(page, "added"))
	assert.Equal(t, []string{string(entry.Snippet.Diff)}, texts(page, "diff"))
}

func TestOnlyASnippetThatNeverEndedIsUnfinished(t *testing.T) {
	begun := func(source string) journal.Entry { return journal.Entry{Begun: &journal.Begun{Source: source}} }
	reload, afterResuming := journal.Entry{Command: &journal.Command{Name: "/reload"}}, ran("b")
	afterResuming.AtUS = 9
	page := parsed(t, runOf(begun("a"), reload, ran("a"), begun("b"), afterResuming, begun("d")))
	assert.Equal(t, []string{"Host command", "Snippet 1", "Unfinished snippet", "Snippet 2", "Unfinished snippet"}, texts(find(page, "main")[0], "a"))
}

func TestWhereTwoRunsPart(t *testing.T) {
	read := func(root view.Text, content string) journal.Entry {
		entry, path := ran("x"), root+"/a"
		entry.Snippet.Layout = &journal.Layout{Root: root}
		entry.Snippet.Files = []journal.FileUse{{Op: "read", Path: path, Bytes: 1}}
		entry.Snippet.Calls = []journal.Call{{Name: "git", Args: []byte("[]"), Result: []byte(`{"a":1}`)}}
		entry.Snippet.Disk = []journal.DiskAnswer{{
			DiskQuestion: journal.DiskQuestion{Op: "read", Path: path},
			Answer:       fmt.Appendf(nil, `{"mtime_ns":%d,"text":%q}`, len(root), content),
		}}
		return entry
	}
	for want, change := range map[string]func(*journal.Snippet){
		"code":          func(s *journal.Snippet) { s.Source = "y" },
		"inputs":        func(s *journal.Snippet) { s.Inputs = map[string]json.RawMessage{"n": []byte("1")} },
		"output":        func(s *journal.Snippet) { s.Result.Stderr = "!" },
		"value":         func(s *journal.Snippet) { s.Result.Value = new("") },
		"error":         func(s *journal.Snippet) { s.Result.IsStateLost = true },
		"warnings":      func(s *journal.Snippet) { s.Result.Warnings = []string{"!"} },
		"calls":         func(s *journal.Snippet) { s.Calls[0].Args = []byte("[1]") },
		"answers":       func(s *journal.Snippet) { s.Calls[0].Result = []byte(`{"a":2}`) },
		"file uses":     func(s *journal.Snippet) { s.Files[0].Bytes = 2 },
		"file contents": func(s *journal.Snippet) { *s = *read("/shop", "b").Snippet },
		"refusals":      func(s *journal.Snippet) { s.Refusals = []journal.Refusal{{Layer: journal.Limit}} },
		"edits":         func(s *journal.Snippet) { s.Diff = "+" },
	} {
		changed := read("/shop", "a")
		change(changed.Snippet)
		page := parsed(t, runOf(ran("1"), read("/shop", "a"), ran("3")), runOf(ran("1"), changed, ran("3"), ran("4")))
		assert.Equal(t, []string{"The runs part at step 2: they differ in " + want + "."}, texts(page, "verdict"))
		assert.Equal(t, []string{"Step 2: they differ in " + want, "Step 3: they agree", "Step 4: only B goes on"}, texts(page, "contrast"))
		assert.Equal(t, []string{"1"}, texts(find(page, "shared")[0], "source"))
	}

	elsewhere := read("/another/checkout", "a")
	elsewhere.AtUS, elsewhere.Snippet.ElapsedUS, elsewhere.Snippet.Calls[0].Result = 7, 7, []byte(`{"a": 1}`)
	assert.Equal(t, []string{"The runs agree in every step."}, texts(parsed(t, runOf(read("/shop", "a")), runOf(elsewhere)), "verdict"))
	assert.Equal(t, []string{"The runs part at step 1: they differ in kind."},
		texts(parsed(t, runOf(ran("1")), runOf(journal.Entry{Command: &journal.Command{Name: "/reset"}})), "verdict"))
}

func TestHowLongLanguagesTookIsNoDifference(t *testing.T) {
	answered := func(result string) step {
		entry := ran("x")
		entry.Snippet.Calls = []journal.Call{{Name: "languages", Result: []byte(result)}}
		return step{Entry: entry}
	}
	first := answered(`{"total_files":1,"elapsed_ms":1}`)
	assert.Empty(t, differences(first, answered(`{"total_files":1,"elapsed_ms":2}`)))
	assert.Equal(t, []string{"answers"}, differences(first, answered(`{"total_files":2,"elapsed_ms":1}`)))
}

func TestSettingsThatDifferAreMarked(t *testing.T) {
	a, b := runOf(), runOf()
	a.Journal.Header.Seed = new(int64(7))
	var marked []string
	for _, list := range find(parsed(t, a, b), "dl") {
		marked = append(marked, texts(list, "mark")...)
	}
	assert.Equal(t, []string{"seed 7", "none"}, marked)
}

func TestEveryLinkLeadsToOnePlace(t *testing.T) {
	a, b := everywhere("x"), everywhere("x")
	b.Journal.Entries[1] = b.Journal.Entries[0]
	page, places := parsed(t, a, b), map[string]int{}
	for node := range page.Descendants() {
		places["#"+attribute(node, "id")]++
	}
	require.NotEmpty(t, find(page, "a"))
	for _, node := range find(page, "a") {
		assert.Equal(t, 1, places[attribute(node, "href")], attribute(node, "href"))
	}
}

func TestALongRunSaysWhatItLeavesOut(t *testing.T) {
	entries := slices.Repeat([]journal.Entry{ran("1")}, 1000)
	entries[0] = ran("2")
	entries[0].Snippet.Result.Stdout = "a" + strings.Repeat("é", 50_000) + "z"
	entries[0].Snippet.Files = slices.Repeat([]journal.FileUse{{Op: "stat", Path: "/a"}}, 25)
	page := parsed(t, runOf(entries...))
	assert.Len(t, find(page, "article"), 1000)
	assert.Equal(t, []string{"15 more rows in the journal"}, texts(page, "more"))
	assert.Equal(t, []string{"91,614 bytes left out"}, texts(page, "cut"))
	assert.Equal(t, "a"+strings.Repeat("é", 3145)+"91,614 bytes left out"+strings.Repeat("é", 1048)+"z", texts(page, "stdout")[0])

	alone := parsed(t, runOf(entries[0]))
	assert.Empty(t, find(alone, "cut"))
	assert.Len(t, find(alone, "row"), 25)
}

func TestWriteWantsOneRunOrTwo(t *testing.T) {
	assert.ErrorContains(t, Write(&bytes.Buffer{}), "one run or two")
	assert.ErrorContains(t, Write(&bytes.Buffer{}, runOf(), runOf(), runOf()), "one run or two")
	assert.ErrorContains(t, Write(&bytes.Buffer{}, Run{}), "no journal")
}
