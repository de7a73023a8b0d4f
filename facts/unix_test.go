//go:build unix

package facts

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

func (f folder) script(name, body string) string {
	path := f.write(files{name: "#!/bin/sh\n" + body + "\n"}).at(name).path
	require.NoError(f.t, os.Chmod(path, 0o755))
	return path
}

// wrapGit puts a shell command before every run of git.
func wrapGit(t *testing.T, before string) {
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	bin := newFolder(t, nil)
	bin.script("git", before+"\nexec '"+git+`' "$@"`)
	t.Setenv("PATH", bin.path+":"+os.Getenv("PATH"))
}

func (f folder) readEverything() {
	w, ctx := f.workspace(), f.t.Context()
	_, err := w.Git(ctx)
	require.NoError(f.t, err)
	_, err = w.Languages(ctx)
	require.NoError(f.t, err)
	_, err = w.Monorepo(ctx)
	require.NoError(f.t, err)
	_, err = w.Repositories(ctx)
	require.NoError(f.t, err)
}

func (f folder) contents() files {
	all := files{}
	require.NoError(f.t, filepath.WalkDir(f.path, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all[path] = string(data)
		return err
	}))
	return all
}

func (f folder) touch(name string) {
	require.NoError(f.t, os.Chtimes(f.at(name).path, time.Time{}, time.Now().Add(-time.Hour)))
}

func TestReadingRunsNoProgramOfTheRepositoryAndChangesNothing(t *testing.T) {
	for name, configure := range map[string]func(root folder, program string){
		"fsmonitor":        func(root folder, program string) { root.git("config", "core.fsmonitor", program) },
		"hook":             func(root folder, program string) { root.script(".git/hooks/post-index-change", program) },
		"clean filter":     func(root folder, program string) { root.git("config", "filter.My.one.clean", program) },
		"process filter":   func(root folder, program string) { root.git("config", "filter.My.one.process", program) },
		"filter with =":    func(root folder, program string) { root.git("config", "filter.a=b.clean", program) },
		"submodule filter": func(root folder, program string) { root.at("lib").git("config", "filter.My.one.clean", program) },
		"required filter": func(root folder, program string) {
			root.git("config", "filter.My.one.clean", program)
			root.git("config", "filter.My.one.required", "true")
		},
		"included filter": func(root folder, program string) {
			root.write(files{".git/more": "[filter \"My.one\"]\nclean=" + program}).git("config", "include.path", "more")
		},
		"worktree filter": func(root folder, program string) {
			root.git("config", "extensions.worktreeConfig", "true")
			root.git("config", "--worktree", "filter.My.one.clean", program)
		},
	} {
		t.Run(name, func(t *testing.T) {
			contents := files{".gitattributes": "a filter=My.one\nb filter=a=b\n", "a": "text", "b": "text"}
			root, tools := newRepository(t, contents), newFolder(t, nil)
			root.git("submodule", "add", "-q", newRepository(t, contents).path, "lib")
			marker := tools.at("ran").path
			configure(root.commit(), tools.script("program", "touch '"+marker+"'"))
			for _, name := range []string{"a", "b", "lib/a"} {
				root.touch(name)
			}
			before := root.at(".git").contents()

			root.readEverything()
			assert.NoFileExists(t, marker)
			assert.Equal(t, before, root.at(".git").contents())
			_, _ = root.tryGit("status")
			assert.FileExists(t, marker, "plain git status should run it, or this test shows nothing")
		})
	}
}

func TestATouchedFileUnderAFilterWarns(t *testing.T) {
	root := newFolder(t, files{".gitattributes": "a filter=upper", "a": "text"}).init()
	root.git("config", "filter.upper.clean", "tr a-z A-Z")
	root.commit().touch("a")
	git := root.status()
	assert.Equal(t, 1, git.Modified)
	require.Len(t, git.Warnings, 1)
	assert.Contains(t, git.Warnings[0], `"upper"`)
}

func TestAPartialCloneDoesNotFetch(t *testing.T) {
	text := strings.Repeat("line\n", 100)
	origin := newRepository(t, files{"old": text})
	origin.git("config", "uploadpack.allowFilter", "true")
	origin.remove("old")
	clone := origin.write(files{"new": text + "more\n"}).commit().clone("--filter=blob:none")
	clone.git("reset", "-q", "--soft", "HEAD~")
	clone.git("config", "protocol.file.allow", "always")
	before := clone.at(".git").contents()

	git := clone.status()
	assert.Equal(t, []int{1, 1}, []int{git.Added, git.Removed})
	assert.Equal(t, before, clone.at(".git").contents())
}

func TestOneRepositoryTakesThreeProcesses(t *testing.T) {
	root, log := newRepository(t, files{"a.go": "", "go.mod": "module a"}), newFolder(t, nil).at("log").path
	wrapGit(t, "echo >>'"+log+"'")
	root.readEverything()
	runs, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.Len(t, runs, 3)
}

func TestGitThatHangs(t *testing.T) {
	root := newRepository(t, files{"tracked": ""}).write(files{"untracked": ""})
	wrapGit(t, `case "$*" in *--others*|*status*) exec sleep 60;; esac`)

	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err := readGit(ctx, gitcmd.At(root.path), root.workspace().Hides)
	assert.ErrorContains(t, err, "git timed out")

	w := root.workspace()
	w.maxTime = 100 * time.Millisecond
	inventory, err := w.Inventory(t.Context())
	require.NoError(t, err)
	assert.True(t, inventory.IsTruncated)
	assert.Equal(t, []string{"tracked"}, pathsOf(inventory.Files))
}

func TestGitRefusesAnotherUsersRepository(t *testing.T) {
	root := newRepository(t, nil)
	// Git's own switch for this check works without the right to change an owner.
	wrapGit(t, "export GIT_TEST_ASSUME_DIFFERENT_OWNER=1")
	_, err := root.workspace().Git(t.Context())
	assert.ErrorContains(t, err, "safe.directory")
}

func TestOddNames(t *testing.T) {
	names := []string{" space ", "\"quoted\"", "-dash", "line\nbreak", "日本語"}
	root := newFolder(t, nil)
	for _, name := range names {
		root.write(files{name: ""})
	}
	assert.Equal(t, names, root.listed())
	assert.Equal(t, names, root.init().status().Paths.Untracked)
	assert.Equal(t, names, root.commit().listed())
}

func TestFIFOsAndSymlinkLoopsDoNotHang(t *testing.T) {
	for _, isRepository := range []bool{false, true} {
		root := newFolder(t, files{"a.go": "", "sub/b.go": "", "was-a-file.h": ""})
		if isRepository {
			root.init().commit()
		} else {
			require.NoError(t, syscall.Mkfifo(root.at("sub/.gitignore").path, 0o644))
		}
		root.remove("was-a-file.h")
		for _, name := range []string{"was-a-file.h", "package.json", "AGENTS.md"} {
			require.NoError(t, syscall.Mkfifo(root.at(name).path, 0o644))
		}
		root.link("sub/up", "..")
		root.link("self.go", "self.go")

		assert.Equal(t, []string{"a.go", "self.go", "sub/b.go", "sub/up"}, root.listed())
		assert.Equal(t, 2, read(root, (*Workspace).Languages).TotalFiles)
		assert.Contains(t, read(root, (*Workspace).Instructions).Warnings[0], "not a regular file")
		assert.False(t, read(root, (*Workspace).Repositories).IsTruncated)
	}
}

func TestAnUnreadableFolderWarns(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read every folder")
	}
	contents := files{"a.go": "", "locked/b.go": ""}
	for _, root := range []folder{newFolder(t, contents), newRepository(t, contents)} {
		require.NoError(t, os.Chmod(root.at("locked").path, 0))
		t.Cleanup(func() { assert.NoError(t, os.Chmod(root.at("locked").path, 0o755)) })
		languages := read(root, (*Workspace).Languages)
		assert.Equal(t, 1, languages.TotalFiles)
		assert.Equal(t, []string{`folder "locked" could not be read: permission denied`}, languages.Warnings)
	}
}
