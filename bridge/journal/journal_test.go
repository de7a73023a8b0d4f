package journal

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
)

func plain(source string) *Snippet {
	return &Snippet{Source: source, ElapsedUS: 7, Tape: &Tape{}, Result: sandbox.Result{Status: sandbox.StatusOK, Warnings: []string{}, Edits: []sandbox.Edit{}}}
}

func written(t *testing.T, snippets ...*Snippet) string {
	var out strings.Builder
	w := NewWriter(&out)
	require.NoError(t, w.WriteHeader(Header{}))
	for _, snippet := range snippets {
		require.NoError(t, w.Write(Entry{Snippet: snippet}))
	}
	return out.String()
}

func TestThePlainLineIsWhatTheEncoderWouldWrite(t *testing.T) {
	for i, change := range []func(*Snippet){
		func(*Snippet) {},
		func(s *Snippet) { s.Result.Stdout, s.Result.Value = "\t\x00\"é\\\r\n\u2028<", new("'a'") },
		func(s *Snippet) { s.Result.Data, s.Tape.Readings = json.RawMessage(`{"b":1.0,"a":[]}`), []byte{0, 255} },
		func(s *Snippet) { s.Result.Data = json.RawMessage("[1,\n2]") },
		func(s *Snippet) { s.Result.Stderr = "e" },
		func(s *Snippet) { s.Result.IsStateLost = true },
		func(s *Snippet) { s.Tape.Witness = 1 },
		func(s *Snippet) { s.IsRenewed = true },
	} {
		snippet := plain("x")
		change(snippet)
		entry := Entry{Number: 1, AtUS: 3, Snippet: snippet}
		line, isPlain := appendPlain(nil, &entry)
		if assert.Equal(t, i < 3, isPlain, i); isPlain {
			want, err := json.Marshal(entry)
			require.NoError(t, err)
			assert.JSONEq(t, string(want), string(line)+"}")
		}
	}
}

func TestADamagedJournalIsRefusedByItsLine(t *testing.T) {
	whole := written(t, plain("a = 1"), plain("b = 2"), plain("c = 3"))
	lines := strings.SplitAfter(whole, "\n")
	unsummed := regexp.MustCompile(`,"sum":"\w+"`).ReplaceAllString(whole, "")
	for text, want := range map[string]string{
		"": "it has no whole line",
		strings.Replace(whole, "b = 2", "b = 3", 1):    "line 3: it has changed since it was written",
		lines[0] + lines[1] + lines[3]:                 "line 3: entry 2 should stand here",
		lines[0] + lines[1] + lines[1]:                 "line 3: entry 2 should stand here",
		whole + whole:                                  "line 5: entry 4 should stand here",
		lines[1]:                                       `line 1: the first line must have "periscope_journal"`,
		lines[0] + lines[1][:40] + "\n" + lines[2]:     "line 2: each line must be one JSON object",
		lines[0] + "null\n":                            "line 2: each line must be one JSON object",
		lines[0] + `{"entry":1}`:                       "line 2: it needs just one of",
		lines[0] + `{"entry":"1"}`:                     `line 2: "entry" can't be a JSON string`,
		strings.Replace(whole, "a = 1", "a = \xe9", 1): "line 2: not UTF-8",
		strings.Replace(unsummed, `"status":"ok"`, `"status":"limit"`, 1): `line 2: the result's "status"`,
		`{"periscope_journal":2,"limits":"new"}`:                          "line 1: its format is version 2",
		`{"call":"git","result":1}`:                                       "line 1: this is a recording",
	} {
		_, err := Read(strings.NewReader(text))
		assert.ErrorIs(t, err, ErrInvalid, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestAJournalIsReadAsEditorsSaveIt(t *testing.T) {
	whole := written(t, plain("a = 'é'"), plain(`b = ',"sum":"0"}'`))
	want, err := Read(strings.NewReader(whole))
	require.NoError(t, err)
	for _, text := range []string{
		"\uFEFF" + strings.ReplaceAll(whole, "\n", "\r\n"),
		strings.TrimSpace(whole),
		strings.ReplaceAll(whole, `,"sum":`, `, "sum": `),
		regexp.MustCompile(`,"sum":"\w+"`).ReplaceAllString(whole, `,"note":1`),
	} {
		got, err := Read(strings.NewReader(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestARedactedSnippetIsInexact(t *testing.T) {
	var out bytes.Buffer
	w := NewWriter(&out)
	w.Redact = func(line []byte) []byte { return bytes.ReplaceAll(line, []byte("hush"), []byte("X")) }
	require.NoError(t, w.WriteHeader(Header{Inputs: map[string]json.RawMessage{"key": []byte(`"hush"`)}}))
	require.NoError(t, w.Write(Entry{Snippet: plain("key = 'hush'")}))
	require.NoError(t, w.Write(Entry{Snippet: plain("1")}))
	assert.NotContains(t, out.String(), "hush")
	read, err := Read(&out)
	require.NoError(t, err)
	assert.True(t, read.Header.IsRedacted)
	assert.Equal(t, []string{Redacted, ""}, []string{read.Entries[0].Snippet.Inexact, read.Entries[1].Snippet.Inexact})
}
