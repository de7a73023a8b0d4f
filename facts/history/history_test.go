//go:build linux

package history

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var oddNames = []string{" space ", `"quoted\`, "-dash", ":(top)magic", "*", "line\nbreak", "tab\tbed", "日本語", "latin\xe9", "x b/y"}

// eventful has renames, a merge, binary files, odd names, and changes of mode and type.
func eventful(t *testing.T, options ...string) *repo {
	r := newRepo(t, options...)
	r.write(files{"a.go": lines("alpha", 20), "dir/b": lines("beta", 9), "logo": "\x00\x01", "empty": "", "becomes link": "text\n", "run": "x\n"})
	for _, name := range oddNames {
		r.write(files{name: lines(fmt.Sprintf("%x", name), 3)})
	}
	r.commit("Start\n\nThe body,\nin two lines.\n").git("tag", "-a", "-m", "One", "v1")
	r.git("checkout", "-q", "-b", "topic")
	r.author = "Second"
	r.move("a.go", "dir/c.go").write(files{"dir/c.go": lines("alpha", 21), "logo": "\x00\x02"}).commit("Move and grow")
	r.move("line\nbreak", "é\n").write(files{"latin\xe9": "diff --git a/x b/x\n\nno end"}).commit("Fix odd names\n\nCloses the bug.")
	r.git("checkout", "-q", "main")
	r.author = "First"
	require.NoError(t, os.Chmod(r.path("run"), 0o755))
	r.remove("becomes link").link("becomes link", "dir/b").remove("empty").write(files{"dir/b": "first\n" + lines("beta", 9)}).commit("Fix modes")
	r.git("tag", "before-merge")
	r.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
	return r.commit("Nothing").write(files{"dir/c.go": "package c\r\n" + lines("alpha", 21)}).commit("Name the package")
}

func TestAgainstGit(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			r := eventful(t, "--object-format="+format)
			before := r.gitFolder()
			checkLog(t, r)
			checkDiff(t, r)
			checkFilesAndBlame(t, r)
			assert.Equal(t, before, r.gitFolder())
		})
	}
}

func checkLog(t *testing.T, r *repo) {
	log := r.log(LogQuery{})
	require.Len(t, log.Commits, 7)
	assert.False(t, log.IsTruncated)
	for _, c := range log.Commits {
		assert.Equal(t, strings.TrimRight(r.git("log", "-1", "--format=%P|%an|%ae|%aI|%s|%b", c.Commit), "\n"),
			strings.Join([]string{strings.Join(c.Parents, " "), c.Author, c.Email, c.Date, c.Subject, c.Body}, "|"))
		assert.Equal(t, r.git("log", "-1", "--format=", "--numstat", "-z", c.Commit), numstat(c.Files), c.Subject)
	}
	assert.Empty(t, r.warnings)
	for _, revision := range []string{
		"topic", "v1", "v1..", "topic..main", "before-merge...topic", "HEAD~2^!", "HEAD~2^@", "HEAD~2^-", "@~1", ":/Fix mod", "HEAD^{/M..e and}", "main@{1}",
	} {
		assert.Equal(t, r.git("log", "--format=%s", revision, "--"), r.subjects(LogQuery{Revision: revision}), revision)
	}
	for _, name := range append([]string{"dir/c.go", "a.go", "é\n", "empty", "never"}, oddNames...) {
		assert.Equal(t, r.git("--literal-pathspecs", "log", "--format=%s", "--follow", "--", name), r.subjects(LogQuery{Path: name}), name)
	}
	assert.Equal(t, r.git("log", "--format=%s", "--", "dir"), r.subjects(LogQuery{Path: r.dir + "/dir/"}))
	assert.Equal(t, r.git("log", "--format=%s", "--author=second@"), r.subjects(LogQuery{Author: regexp.MustCompile("second@")}))
	assert.Equal(t, r.git("log", "--format=%s", "-E", "--grep=bug|^Name"), r.subjects(LogQuery{Message: regexp.MustCompile("bug|^Name")}))
	assert.Equal(t, "Fix modes\n", r.subjects(LogQuery{Path: "dir", Message: regexp.MustCompile("Fix")}))
	assert.Equal(t, "Name the package\nStart\n", r.subjects(LogQuery{Path: "dir/c.go", Author: regexp.MustCompile("First")}), "another author renamed it")
	since, err := time.Parse(time.RFC3339, log.Commits[2].Date)
	require.NoError(t, err)
	assert.Equal(t, "Name the package\nNothing\nMerge\n", r.subjects(LogQuery{Since: since}))
	assert.Equal(t, Log{Commits: log.Commits[:6], IsTruncated: true}, r.log(LogQuery{Limit: 6}))
	assert.Equal(t, log, r.log(LogQuery{Limit: 7, Author: regexp.MustCompile(".")}))
}

func checkDiff(t *testing.T, r *repo) {
	for _, c := range [][]string{
		{"v1", "HEAD", ""}, {"HEAD", "v1", ""}, {"v1", "HEAD", "dir"}, {"v1", "HEAD", "*"}, {"v1..topic", "", ""}, {"before-merge...topic", "", ""},
		{"topic^!", "", ""}, {emptyTree(r.id("HEAD")), "v1^{tree}", ""}, {"HEAD", "HEAD", ""},
	} {
		asGit := func(options ...string) string {
			return r.git(append(append([]string{"--literal-pathspecs", "diff"}, options...), strings.Fields(c[0]+" "+c[1]+" -- "+c[2])...)...)
		}
		diff := r.diff(c[0], c[1], c[2])
		assert.Equal(t, asGit(), diff.patch(), c)
		assert.Equal(t, asGit("--numstat", "-z"), numstat(diff.changes()), c)
	}
	assert.Equal(t, r.diff("v1", "topic", ""), r.diff("before-merge...", "topic", ""))
	assert.Equal(t, "modified becomes link, modified dir/b, renamed dir/c.go, removed empty, modified latin\xe9, modified logo, modified run, renamed é\n",
		summary(r.diff("v1", "HEAD", "").changes()))
}

func checkFilesAndBlame(t *testing.T, r *repo) {
	for _, name := range append([]string{"a.go", "logo", "empty"}, oddNames...) {
		content, err := r.reader().File(t.Context(), name, "v1")
		require.NoError(t, err, name)
		assert.Equal(t, r.git("cat-file", "blob", "v1:"+name), string(content), name)
	}
	for _, query := range []BlameQuery{
		{Path: "dir/c.go"}, {Path: "dir/c.go", Start: 20, End: 99}, {Path: "dir/c.go", Revision: "topic", End: 21}, {Path: "é\n"}, {Path: ":(top)magic", Revision: "v1"},
	} {
		blame, err := r.reader().Blame(t.Context(), query)
		require.NoError(t, err)
		porcelain := r.git(append(strings.Fields(fmt.Sprintf("--literal-pathspecs blame --line-porcelain -L%d, %s --", max(query.Start, 1), query.Revision)), query.Path)...)
		want := regexp.MustCompile(`(?s)(\w+) \d+ (\d+)[^\n]*\nauthor ([^\n]*).*?\nsummary ([^\n]*).*?\n\t([^\r\n]*)`).FindAllStringSubmatch(porcelain, -1)
		require.Len(t, blame.Lines, len(want), query)
		for i, line := range blame.Lines {
			assert.Equal(t, want[i][1:], []string{*line.Commit, fmt.Sprint(line.Line), *line.Author, *line.Subject, line.Text})
		}
		assert.Equal(t, r.git("log", "-1", "--format=%aI", *blame.Lines[0].Commit), *blame.Lines[0].Date+"\n")
	}
}

func TestTheSessionsOwnChanges(t *testing.T) {
	t.Parallel()
	r := eventful(t)
	r.write(files{"committed.crlf": "a\r\nb\r\n", "assumed": "1\n", "unstaged": "1\n", "file": "f\n"}).commit("Before the attributes")
	r.write(files{".gitattributes": "*.crlf text=auto\n*.bin binary\n", ".gitignore": "*.log\n"}).commit("Attributes")
	r.git("update-index", "--assume-unchanged", "assumed")
	r.git("mv", "dir/b", "indexed")
	r.git("rm", "-q", "--cached", "unstaged")
	r.write(files{"indexed": "first\n" + lines("beta", 10), "new/deep/a": "new\n", "new.crlf": "a\r\n", "committed.crlf": "a\r\nc\r\n", "a.bin": "text", "a.log": "log", "void": ""})
	r.move("日本語", "moved").remove("-dash").remove("file").write(files{"file/inside": "i\n"}).link("link", "run")
	require.NoError(t, os.Chmod(r.path("run"), 0o644))
	staged := files{"dir/c.go": "staged\n", "born": "staged\n", "new/deep/a": "more\n", "assumed": "2\n"}
	for name, text := range staged {
		r.stage(name, text)
	}
	require.NoError(t, r.view().Remove(t.Context(), "logo"))

	before := r.gitFolder()
	whole, below, branch := r.diff("HEAD", "", ""), r.diff("HEAD", "", "new"), r.diff("topic...", "", "")
	blame, err := r.reader().Blame(t.Context(), BlameQuery{Path: "dir/c.go", Start: 22})
	require.NoError(t, err)
	assert.Equal(t, "Move and grow", *blame.Lines[0].Subject)
	assert.Equal(t, []Line{{Line: 23, Text: "staged"}}, blame.Lines[1:])
	assert.JSONEq(t, asJSON(Blame{Lines: []Line{{Line: 1, Text: "staged"}}}, nil), asJSON(r.reader().Blame(t.Context(), BlameQuery{Path: "born"})))
	assert.Equal(t, before, r.gitFolder())

	for name, text := range staged {
		old, _ := os.ReadFile(r.path(name))
		r.write(files{name: string(old) + text})
	}
	r.remove("logo").git("update-index", "--no-assume-unchanged", "assumed")
	r.git("add", "-A")
	assert.Equal(t, r.git("diff", "--cached"), whole.patch())
	assert.Equal(t, r.git("diff", "--numstat", "-z", "--cached"), numstat(whole.changes()))
	assert.Equal(t, r.git("diff", "--cached", "--", "new"), below.patch())
	assert.Equal(t, r.git("diff", "--cached", "topic"), branch.patch())
}

func TestADiffOfNoneFewOrManyFiles(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"src/.gitattributes": "*.dat binary\n", "src/a.dat": "1\n", "src/same": "same\n", "old": lines("old", 9), "srcs": "1\n"}).commit("Start")
	assert.Empty(t, r.diff("HEAD", "", "").Files)
	r.git("mv", "old", "src/new")
	r.write(files{"src/a.dat": "2\n", "srcs": "2\n", "src/[s]ame": "odd\n"})
	for _, count := range []int{0, maxPathsAtOnce} {
		for i := range count {
			r.write(files{fmt.Sprint("src/more", i): fmt.Sprintln(i)})
		}
		whole, byID, below := r.diff("HEAD", "", ""), r.diff(r.id("HEAD"), "", ""), r.diff("HEAD", "", "src")
		assert.Empty(t, r.diff("HEAD", "", "src/same").Files)
		r.git("add", "-A")
		assert.Len(t, whole.Files, 4+count)
		assert.Equal(t, r.git("diff", "--cached"), whole.patch())
		assert.Equal(t, whole, byID)
		assert.Equal(t, r.git("diff", "--cached", "--", "src"), below.patch())
	}
}

func TestALongLogLeavesOutWhatIsIgnored(t *testing.T) {
	t.Parallel()
	many := files{"a.key": "secret\n"}
	for i := range 300 {
		many[fmt.Sprint("file", i)] = fmt.Sprintln(i)
	}
	r := newRepo(t).write(many).commit("Start").remove("a.key").write(files{".gitignore": "*.key\n"}).commit("Ignore keys")
	log := r.log(LogQuery{})
	assert.Equal(t, "added .gitignore", summary(log.Commits[0].Files))
	assert.Len(t, log.Commits[1].Files, 300)
	assert.NotContains(t, summary(log.Commits[1].Files), "key")
}

func TestAConflictAndASubmodule(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"a": "0\n"})
	r.git("submodule", "add", "-q", newRepo(t).write(files{"in": "1\n"}).commit("Inner").dir, "lib")
	r.commit("Start").git("checkout", "-q", "-b", "topic")
	r.write(files{"a": "1\n"}).commit("One").git("checkout", "-q", "main")
	_, err := r.write(files{"a": "2\n"}).commit("Two").tryGit("merge", "topic")
	require.Error(t, err)
	r.git("-C", "lib", "commit", "-q", "--allow-empty", "-m", "Moved")
	r.stage("lib/in", "2\n")

	diff := r.diff("HEAD", "", "")
	assert.Equal(t, r.git("diff", "HEAD"), diff.patch())
	assert.Equal(t, "modified a, modified lib", summary(diff.changes()))
	assert.Contains(t, r.warnings[0], "'lib' belong to another repository")
	assert.Equal(t, "Start\n", r.subjects(LogQuery{Path: "lib"}))
	for _, said := range []string{
		asJSON(r.reader().Log(t.Context(), LogQuery{Revision: "HEAD", Path: "lib/in", Limit: 1})),
		asJSON(r.reader().File(t.Context(), "lib/in", "HEAD")), asJSON(r.reader().Blame(t.Context(), BlameQuery{Path: "lib/in"})),
	} {
		assert.Contains(t, said, "belongs to the repository at 'lib'")
	}
}

func TestAnEmptyRepository(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"a": "1\n"})
	assert.Equal(t, Log{}, r.log(LogQuery{}))
	assert.Equal(t, "1\t0\ta\x00", numstat(r.diff("HEAD", "", "").changes()))
	assert.Equal(t, asJSON(Refs{}, nil), asJSON(r.reader().Refs(t.Context())))
	assert.Equal(t, asJSON(Blame{Lines: []Line{{Line: 1, Text: "1"}}}, nil), asJSON(r.reader().Blame(t.Context(), BlameQuery{Path: "a"})))
	assert.Contains(t, asJSON(r.reader().File(t.Context(), "a", "HEAD")), "bad revision 'HEAD'")

	_, err := NewReader(emptyFolder(t).view(), NewMemory(), nil)
	assert.ErrorContains(t, err, "not a git repository")
}

func TestIncompleteClones(t *testing.T) {
	t.Parallel()
	origin := eventful(t)
	whole := origin.log(LogQuery{})

	shallow := origin.clone("--depth=2")
	assert.Equal(t, shallow.git("log", "--format=%s"), shallow.subjects(LogQuery{}))
	assert.Contains(t, shallow.warnings[0], "shallow")
	shallow.warnings = nil
	shallow.diff("HEAD^!", "", "")
	assert.Empty(t, shallow.warnings)
	shallow.diff("HEAD~^!", "", "")
	assert.Contains(t, shallow.warnings[0], "shallow")
	assert.Contains(t, asJSON(shallow.reader().Diff(t.Context(), "HEAD~2", "", "")), "no commit of this shallow clone")

	bare := origin.clone("--bare")
	assert.Equal(t, whole, bare.log(LogQuery{}))
	assert.Equal(t, origin.diff("v1", "HEAD", ""), bare.diff("v1", "HEAD", ""))
	assert.Contains(t, asJSON(bare.reader().Diff(t.Context(), "v1", "", "")), "pass head")

	for filter, files := range map[string]string{"blob:none": "modified dir/c.go", "tree:0": ""} {
		partial := origin.clone("--filter=" + filter)
		partial.git("config", "protocol.file.allow", "always")
		before := partial.gitFolder()
		log := partial.log(LogQuery{})
		require.Len(t, log.Commits, 7)
		assert.True(t, log.IsTruncated)
		assert.Equal(t, files, summary(log.Commits[0].Files))
		assert.Contains(t, partial.warnings[0], "nothing is fetched")
		assert.Empty(t, partial.diff("HEAD", "", "").Files)
		assert.Contains(t, asJSON(partial.reader().Diff(t.Context(), "HEAD~1", "HEAD", ""))+strings.Join(partial.warnings, ""), "nothing is fetched")
		assert.Contains(t, asJSON(partial.reader().File(t.Context(), "dir/b", "v1")), "nothing is fetched")
		assert.Contains(t, asJSON(partial.reader().Blame(t.Context(), BlameQuery{Path: "dir/b"})), "nothing is fetched")
		assert.Equal(t, before, partial.gitFolder())
	}
}

func TestRefs(t *testing.T) {
	t.Parallel()
	origin := newRepo(t).write(files{"a": "1"}).commit("One")
	origin.git("branch", "-m", "stable")
	origin.git("branch", "topic/a")
	origin.git("tag", "-a", "-m", "x", "v1")
	origin.git("tag", "-a", "-m", "x", "nested", "v1")
	origin.git("tag", "light")
	origin.git("tag", "blob", "HEAD:a")
	row := func(name string) Ref {
		return Ref{name, origin.id("HEAD"), strings.TrimSpace(origin.git("log", "-1", "--format=%cI"))}
	}
	refs, err := origin.clone().reader().Refs(t.Context())
	require.NoError(t, err)
	assert.Equal(t, Refs{
		DefaultBranch: new("stable"), Branches: []Ref{row("stable")}, RemoteBranches: []Ref{row("origin/stable"), row("origin/topic/a")},
		Tags: []Ref{row("light"), row("nested"), row("v1")},
	}, refs)
	assert.Contains(t, asJSON(origin.clone("-b", "topic/a").reader().Refs(t.Context())), `"default_branch":"origin/stable"`)
	assert.Contains(t, asJSON(origin.reader().Refs(t.Context())), `"default_branch":null`)
	origin.git("branch", "master")
	assert.Contains(t, asJSON(origin.reader().Refs(t.Context())), `"default_branch":"master"`)
}

func TestBadArguments(t *testing.T) {
	t.Parallel()
	r := newRepo(t).write(files{"dir/a": "text\n", "binary": "\x00"}).link("link", "dir").link("out", "../x").link("loop", "loop").commit("One")
	for _, revision := range []string{
		"--output=x", "-p", "--all", "", "nothing", "HEAD~9", "HEAD:dir/a", "HEAD:dir", "HEAD:none", "HEAD:", ":dir/a", ":0:dir/a", ":/no such message",
		r.id("HEAD:dir/a"), r.id("HEAD:dir"), r.id("HEAD:dir") + "^{tree}", "HEAD..--output=x", "HEAD:dir..HEAD", "..", "@{upstream}", "HEAD\nHEAD", "HEAD\x00", "HEAD --all", "dir/a",
	} {
		_, logErr := r.reader().Log(t.Context(), LogQuery{Revision: revision, Limit: 1})
		_, diffErr := r.reader().Diff(t.Context(), revision, "HEAD", "")
		_, fileErr := r.reader().File(t.Context(), "a", revision)
		for _, err := range []error{logErr, diffErr, fileErr} {
			assert.ErrorIs(t, err, fs.ErrInvalid, revision)
			assert.ErrorContains(t, err, "bad revision '"+revision+"'")
		}
	}
	assert.NoFileExists(t, r.path("x"))

	for name, want := range map[string]error{
		"link/a": nil, "./dir/../dir/a": nil, "none": fs.ErrNotExist, "dir/a/b": fs.ErrNotExist, "dir": ErrFolder, ".": ErrFolder, "link": ErrFolder,
		"../a": fs.ErrPermission, "/elsewhere": fs.ErrPermission, ".git/config": fs.ErrPermission, "out": fs.ErrPermission, "loop": fs.ErrPermission, "a\x00": fs.ErrInvalid,
	} {
		_, err := r.reader().File(t.Context(), name, "HEAD")
		assert.ErrorIs(t, err, want, name)
	}
	assert.Contains(t, asJSON(r.reader().Blame(t.Context(), BlameQuery{Path: "binary"})), "binary file")
	assert.Empty(t, r.subjects(LogQuery{Path: "dir/*"}))
	assert.Contains(t, r.warnings[0], "not as a pattern")
}

func TestSettingsChangeNothingAndRunNothing(t *testing.T) {
	t.Parallel()
	r := eventful(t).write(files{".gitattributes": "* diff=own filter=own\n"}).commit("Attributes")
	signed := strings.Replace(r.git("cat-file", "commit", "HEAD"), "\n\n", "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n", 1)
	r.write(files{".git/signed": signed}).git("update-ref", "HEAD", strings.TrimSpace(r.git("hash-object", "-t", "commit", "-w", ".git/signed")))
	r.git("notes", "add", "-m", "A note")
	r.write(files{"dir/b": "\n" + lines("beta", 8), "é": "new"})
	everything := func() []string {
		ctx := t.Context()
		return []string{
			asJSON(r.log(LogQuery{}), nil), asJSON(r.log(LogQuery{Path: "dir"}), nil), asJSON(r.diff("v1", "HEAD", ""), nil), asJSON(r.diff("v1", "", ""), nil),
			asJSON(r.reader().Blame(ctx, BlameQuery{Path: "dir/b"})), asJSON(r.reader().Blame(ctx, BlameQuery{Path: "dir/c.go", Revision: "HEAD"})),
			asJSON(r.reader().File(ctx, "a.go", "v1")), asJSON(r.reader().Refs(ctx)),
		}
	}
	plain := everything()

	program, marker := r.path(".git/program"), r.path(".git/ran")
	require.NoError(t, os.WriteFile(program, []byte("#!/bin/sh\ntouch '"+marker+"'\n"), 0o755))
	config, err := os.ReadFile(r.path(".git/config"))
	require.NoError(t, err)
	r.write(files{".git/order": "run\n", ".git/config": string(config) + strings.ReplaceAll(`
[diff]
external = PROGRAM
noprefix = true
mnemonicPrefix = true
context = 0
interHunkContext = 50
renames = false
renameLimit = 1
algorithm = patience
orderFile = .git/order
suppressBlankEmpty = true
relative = true
autoRefreshIndex = false
[diff "own"]
textconv = PROGRAM
command = PROGRAM
[filter "own"]
clean = PROGRAM
smudge = PROGRAM
[log]
showSignature = true
showRoot = false
follow = true
date = relative
decorate = full
diffMerges = separate
abbrevCommit = true
[gpg]
program = PROGRAM
[blame]
ignoreRevsFile = .git/config
showEmail = true
blankBoundary = true
[color]
ui = always
[format]
pretty = oneline
[i18n]
logOutputEncoding = UTF-16
[core]
fsmonitor = PROGRAM
pager = PROGRAM
quotePath = false
abbrev = 5
splitIndex = true
`, "PROGRAM", program)})
	before := r.gitFolder()
	assert.Equal(t, plain, everything())
	assert.Equal(t, before, r.gitFolder())
	_, _ = r.tryGit("diff", "v1")
	assert.FileExists(t, marker, "plain git should run it, or this test shows nothing")
}

func TestOutputIsBounded(t *testing.T) {
	t.Parallel()
	r := newRepo(t).commit("Empty")
	long := strings.Repeat(strings.Repeat("x", 1023)+"\n", 1100)
	for i := range 18 {
		r.write(files{fmt.Sprintf("%02d", i): long})
	}
	r.write(files{"-one line": strings.Repeat("y", 2<<20), "-short": "1\n"})
	diff := r.diff("HEAD", "", "")
	require.Len(t, diff.Files, 20)
	assert.True(t, diff.IsTruncated)
	assert.Contains(t, r.warnings[0], "19 were cut")
	assert.NotContains(t, diff.Files[0].Patch, "yyy")
	assert.True(t, strings.HasSuffix(diff.Files[1].Patch, "+1\n"))
	assert.InDelta(t, maxPatchBytes-600, len(diff.Files[2].Patch), 600)
	assert.LessOrEqual(t, len(diff.patch()), maxResultBytes)
	assert.Equal(t, 1100, *diff.Files[19].Added, "counts stay whole")

	huge := newRepo(t).write(files{".git/message": "Subject\n\n" + long, "lines": strings.Repeat("\n", 200_000), "sparse": ""})
	huge.git("commit", "-q", "--allow-empty", "-F", ".git/message")
	log := huge.log(LogQuery{})
	assert.True(t, log.IsTruncated)
	assert.InDelta(t, 64<<10, len(log.Commits[0].Body), 1)
	blame, err := huge.reader().Blame(t.Context(), BlameQuery{Path: "lines"})
	require.NoError(t, err)
	assert.True(t, blame.IsTruncated)
	require.NoError(t, os.Truncate(huge.path("sparse"), 1<<32))
	assert.True(t, huge.diff("HEAD", "", "sparse").IsTruncated)
	assert.Contains(t, huge.warnings[0], "'sparse'")
}

func TestALinkedSparseWorktree(t *testing.T) {
	t.Parallel()
	origin, r := newRepo(t).write(files{"in/a": "1\n", "out/b": "1\n"}).commit("One"), emptyFolder(t)
	origin.write(files{"out/b": "2\n"}).commit("Two").git("worktree", "add", "-q", "-b", "topic", r.dir)
	r.git("sparse-checkout", "set", "--sparse-index", "in")
	r.write(files{"in/a": "2\n"})
	before := origin.gitFolder()
	diff := r.diff("HEAD~", "", "")
	_, err := r.reader().Blame(t.Context(), BlameQuery{Path: "in/a"})
	require.NoError(t, err)
	assert.Equal(t, "Two\nOne\n", r.subjects(LogQuery{Path: "out/b"}))
	assert.Equal(t, before, origin.gitFolder())
	assert.Equal(t, "modified in/a, modified out/b", summary(diff.changes()))
	assert.Equal(t, r.git("diff", "HEAD~"), diff.patch())
}
