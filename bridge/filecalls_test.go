package bridge

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/builtins"
)

func TestAReplayReadsAndEditsAsTheOriginalDid(t *testing.T) {
	dir, library, recording := shop(t), folder(t, map[string]string{"helper.py": "ANSWER = 42\n"}), &bytes.Buffer{}
	write(t, dir, "logo.png", strings.Repeat("\x89PNG\x00\xff", 300_000))
	write(t, dir, "local.py", "NAME = 'local'\n")
	if os.Symlink("web/src", filepath.Join(dir, "link")) != nil {
		write(t, dir, "link/app.js", "")
	}
	play := func(s fixture, meddle func()) (said []string) {
		for _, step := range []string{
			`import os, json, zlib, local, helper; os.getcwd(), local.NAME, helper.ANSWER`,
			`data = open("logo.png", "rb").read(); len(data), zlib.crc32(data), os.stat("logo.png").st_mtime_ns`,
			`list(os.walk(".")), open("link/app.js", newline="").read(), os.path.exists(".env"), os.path.exists("absent")`,
			`open(".env")`, threeEdits, `open("/tmp/note", "w").write("x"); cat("AGENTS.md"), open("/tmp/note").read()`, "/diff",
			"/apply", `open("AGENTS.md").read(), os.listdir("docs")`,
			`open("local.py", "w").write("stale")`, "meddle", "/apply", "/diff", "/discard", `open("local.py").read()`,
		} {
			var output strings.Builder
			if step == "meddle" {
				meddle()
			} else if step[0] == '/' {
				err := s.Command(t.Context(), step, &output, &bytes.Buffer{})
				if said = append(said, output.String()); err != nil {
					said = append(said, err.Error())
				}
			} else {
				result := s.run(step)
				said = append(said, result.EditsNotice(), strings.Join(result.Warnings, "\n"))
				if result.Error != nil {
					said = append(said, result.Error.Traceback)
				} else if result.Value != nil {
					said = append(said, *result.Value)
				}
			}
		}
		return said
	}
	options := editing(dir)
	options.Libraries, options.Record = []string{library}, recording
	original := play(open(t, options), func() { write(t, dir, "local.py", "changed") })
	for _, want := range []string{"'local', 42", "(1800000, ", "PermissionError", "+four", `"local.py" has changed on disk`, "'changed'"} {
		assert.Contains(t, strings.Join(original, "\n"), want)
	}
	assert.NotContains(t, recording.String(), "/tmp/note")

	require.NoError(t, os.RemoveAll(dir))
	require.NoError(t, os.RemoveAll(library))
	options.Dir, options.Record, options.Replay = folder(t, nil), nil, recording
	s := open(t, options)
	assert.Equal(t, original, play(s, func() {}))
	left, err := os.ReadDir(options.Dir)
	require.NoError(t, err)
	assert.Empty(t, left)

	result := s.run(`os.path.exists("never asked")`)
	assert.Equal(t, new("False"), result.Value)
	assert.Contains(t, strings.Join(result.Warnings, "\n"), "the replay file has no line for file:stat(")
}

func TestARecordingOfBuiltinsAloneHasNoFileCalls(t *testing.T) {
	dir, recording := shop(t), &bytes.Buffer{}
	options := editing(dir)
	options.Record = recording
	open(t, options).value(`cat("AGENTS.md")`)
	assert.Equal(t, 1, strings.Count(recording.String(), "\n"))

	write(t, dir, "colorsys.py", "raise SystemExit")
	options.Record, options.Replay = nil, recording
	s := open(t, options)
	result := s.run(`import json, os, colorsys; json.dumps(cat("AGENTS.md"))`)
	assert.Nil(t, result.Error)
	assert.Empty(t, result.Warnings)
	assert.Contains(t, s.failure(`open("AGENTS.md").read()`), "the replay file has no line for file:")
}

func TestAReplayedReadThatHasLostItsTextIsRefused(t *testing.T) {
	recording := &bytes.Buffer{}
	options := editing(folder(t, map[string]string{"full": "words", "empty": ""}))
	options.Record = recording
	assert.Equal(t, "('words', '')", open(t, options).value(`open("full").read(), open("empty").read()`))
	require.Contains(t, recording.String(), `,"text":"words"`)

	options.Record, options.Replay = nil, strings.NewReader(strings.Replace(recording.String(), `,"text":"words"`, "", 1))
	s := open(t, options)
	assert.Regexp(t, `^OSError: .*reading .*/full has a size, but neither text nor base64`, s.failure(`open("full").read()`))
	assert.Equal(t, "''", s.value(`open("empty").read()`))
}

func TestTheKeyIsMaskedInRecordedBytes(t *testing.T) {
	const key = "exa-0123456789abcdef"
	t.Setenv("EXA_API_KEY", key)
	recording := &bytes.Buffer{}
	options := editing(folder(t, map[string]string{"text": key + " end", "binary": "\xff" + key + " end"}))
	options.Record = recording
	const code = `open("text").read(), open("binary", "rb").read()`
	assert.Equal(t, `('`+key+` end', b'\xff`+key+` end')`, open(t, options).value(code))
	assert.NotContains(t, recording.String(), key)
	encoded := regexp.MustCompile(`"base64":"(.*?)"`).FindStringSubmatch(recording.String())
	require.NotNil(t, encoded)
	data, err := base64.StdEncoding.DecodeString(encoded[1])
	require.NoError(t, err)
	assert.Equal(t, "\xffREDACTED____________ end", string(data))
}

func TestEveryCutOfARecordingsLastLineLeavesTheOthers(t *testing.T) {
	const whole, last = `{"call":"git","args":[],"result":1}` + "\n", `{"call":"cat","args":["é\u00e9"],"result":[-1.5e3,true,null]}`
	for length := 1; length < len(last); length++ {
		for _, padding := range []string{"", "\x00\x00"} {
			p, err := newPlayer(strings.NewReader(whole+last[:length]+padding), []string{"git", "cat"}, &builtins.Table{})
			require.NoError(t, err, last[:length])
			assert.Len(t, p.lines, 1)
		}
	}
	result := replay(t, whole+last[:20]).run("git()")
	assert.Equal(t, new("1"), result.Value)
	assert.Equal(t, []string{"line 2 of the replay file, its last, was cut short and is left out"}, result.Warnings)
	_, err := newPlayer(strings.NewReader(last[:20]+"\n"+whole), nil, &builtins.Table{})
	assert.ErrorContains(t, err, "line 1")
}

func TestAReplayedBuiltinNeverShowsAnotherRunsWrites(t *testing.T) {
	options := editing(folder(t, map[string]string{"a.txt": "old", "b.txt": "b", "docs/c.txt": "c"}))
	var recording bytes.Buffer
	options.Record = &recording
	const reads = `cat("a.txt"), cat("b.txt"), len(rg("A")["matches"]), len(rg("c", ["docs"])["matches"]), cat("/tmp/t")`
	writing := func(text string) string {
		return fmt.Sprintf("open('a.txt', 'w').write(%[1]q); open('/tmp/t', 'w').write(%[1]q)\n", text)
	}
	require.Equal(t, "('A', 'b', 1, 1, 'A')", open(t, options).value(writing("A")+reads))
	replaying := func(isLive bool) fixture {
		options.Record, options.Replay, options.LiveOnMiss = nil, bytes.NewReader(recording.Bytes()), isLive
		return open(t, options)
	}

	same := replaying(false).run(writing("A") + reads)
	assert.Equal(t, "('A', 'b', 1, 1, 'A')", *same.Value)
	assert.Empty(t, same.Warnings)

	other := replaying(false)
	assert.Equal(t, `RuntimeError: the replay file has no line for cat("a.txt") after the writes that this session has made there`, other.failure(`cat("a.txt")`))
	assert.Equal(t, "('b', 1)", other.value(writing("B")+`cat(path="b.txt"), len(rg("c", ["docs"])["matches"])`))
	for _, call := range []string{`cat("a.txt")`, `cat(path="a.txt")`, `rg("A")`, `cat("/tmp/t")`} {
		assert.Contains(t, other.failure(call), "the replay file has no line", call)
	}

	live := replaying(true).run(writing("B") + reads)
	assert.Equal(t, "('B', 'b', 0, 1, 'B')", *live.Value)
	assert.Len(t, live.Warnings, 3)
}

func TestAnEditOfARecordedTextIsAppliedOnlyIfTheWorkspaceStillHasIt(t *testing.T) {
	for text, want := range map[string]string{"old": "old!", "newer": "newer"} {
		options := editing(folder(t, map[string]string{"a.txt": text}))
		options.Replay, options.LiveOnMiss = strings.NewReader(`{"call": "cat", "args": ["a.txt"], "result": "old"}`), true
		s := open(t, options)
		s.value(`text = cat("a.txt"); open("a.txt", "w").write(text + "!")`)
		_, err := s.Apply(t.Context())
		if assert.Equal(t, want, onDisk(t, options.Dir, "a.txt")); text == "old" {
			continue
		}
		require.ErrorContains(t, err, `the replay file's answer to cat("a.txt") is not what the workspace holds`)
		s.command("/discard")
		s.value(`open("b.txt", "w").write("b")`)
		s.command("/apply")
		assert.Equal(t, "b", onDisk(t, options.Dir, "b.txt"))
	}
}

func TestEveryMissedFileCallIsNamed(t *testing.T) {
	options := editing(t.TempDir())
	options.Replay = strings.NewReader(`{"call": "file:layout", "args": [1], "result": {"root": "/shop"}}`)
	warnings := open(t, options).run(`import os, shutil, glob, tempfile; os.path.exists("docs")`).Warnings
	require.Len(t, warnings, 6)
	assert.Contains(t, warnings[5], `"docs"`)
}

func TestAJournalIsNoRecording(t *testing.T) {
	_, err := New(Options{Replay: bytes.NewReader(open(t, Options{MaxJournal: 1 << 20}).saved())})
	assert.ErrorContains(t, err, "line 1: it starts a journal, which is for --resume")
}

func TestAReplaySaysWhatBecameOfAnApply(t *testing.T) {
	options := editing(folder(t, map[string]string{"a.txt": "old"}))
	var recording bytes.Buffer
	const edit, reads = `open("a.txt", "a").write("!")`, `open("a.txt").read(), cat("a.txt")`
	options.Record, options.Apply = &recording, true
	open(t, options).value(reads + "; " + edit)
	write(t, options.Dir, "a.txt", "old")

	options.Record, options.Replay = nil, bytes.NewReader(recording.Bytes())
	assert.Equal(t, []string{"a replay writes nothing: the edits count as applied, and are dropped"}, open(t, options).run(edit).Warnings)
	assert.Equal(t, "old", onDisk(t, options.Dir, "a.txt"))

	options.Replay, options.LiveOnMiss = bytes.NewReader(recording.Bytes()), true
	s := open(t, options)
	s.value(edit)
	after := s.run(reads)
	assert.Equal(t, "('old!', 'old!')", *after.Value)
	assert.Contains(t, after.Warnings, "files are read live, since an apply has changed what the replay file describes")
	s.value(edit)
	assert.Equal(t, "old!!", onDisk(t, options.Dir, "a.txt"))
}
