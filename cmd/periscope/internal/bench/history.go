//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

const (
	historyFiles   = 2000
	historyCommits = 50_000
	fileFunctions  = 20
)

func sourcePath(file int) string { return fmt.Sprintf("src/part%d/unit%d.py", file/50, file) }

// longHistory makes a repository in which each commit after the first changes one function.
func (b bench) longHistory() string {
	dir := filepath.Join(b.scratch, "history")
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	var stream bytes.Buffer
	var versions [historyFiles][fileFunctions]int
	put := func(file int) {
		var text strings.Builder
		for function, version := range versions[file] {
			fmt.Fprintf(&text, "def step_%d_%d(rows):\n    return len(rows) + %d\n\n\n", file, function, version)
		}
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", sourcePath(file), text.Len(), text.String())
	}
	random := rand.New(rand.NewPCG(1, 1))
	for commit := range historyCommits {
		file, function := random.IntN(historyFiles), random.IntN(fileFunctions)
		message := fmt.Sprintf("Correct the count of step_%d_%d", file, function)
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Bench <bench@example.com> %d +0000\ndata %d\n%s\n", 1_600_000_000+600*commit, len(message), message)
		versions[file][function] = commit
		put(file)
		for file := 0; commit == 0 && file < historyFiles; file++ {
			put(file)
		}
	}
	execute("git", "init", "--quiet", "--initial-branch=main", dir)
	importer := exec.Command("git", "-C", dir, "fast-import", "--quiet")
	importer.Stdin, importer.Stderr = &stream, os.Stderr
	check(importer.Run())
	execute("git", "-C", dir, "reset", "--quiet", "--hard")
	// Git reads again every file that is as new as the index.
	time.Sleep(time.Second)
	execute("git", "-C", dir, "update-index", "--really-refresh", "--force-write-index")
	return dir
}

func (b bench) history() {
	heading("Call", "Periscope", "Git", "Ratio", "Target")
	dir, file := b.longHistory(), sourcePath(7)
	original := must(os.ReadFile(filepath.Join(dir, file)))
	check(os.WriteFile(filepath.Join(dir, file), append(original, "# Not yet committed.\n"...), 0o644))
	defer func() { check(os.WriteFile(filepath.Join(dir, file), original, 0o644)) }()
	host := must(bridge.New(bridge.Options{Dir: dir, Allow: []builtins.Capability{builtins.History}, WorkerPath: must(filepath.Abs(b.periscope))}))
	session := must(host.NewSession())
	for _, pair := range [][2]string{
		{"git_log()", "log -50 --numstat"},
		{"git_log(limit=5000)", "log -5000 --numstat"},
		{"git_log(path='" + file + "')", "log -50 --numstat --follow -- " + file},
		{"git_log(grep='step_7_')", "log -50 --numstat --grep=step_7_"},
		{"git_diff('HEAD~1000', 'HEAD')", "diff --numstat --patch HEAD~1000 HEAD"},
		{"git_diff('HEAD~1000')", "diff --numstat --patch HEAD~1000"},
		{"git_diff()", "diff --numstat --patch HEAD"},
		{"git_blame('" + file + "')", "blame --porcelain " + file},
		{"cat('" + file + "', rev='HEAD~1000')", "show HEAD~1000:" + file},
		{"git_refs()", "for-each-ref"},
	} {
		ours, git := inTurn(5, averaged(1, func() {
			if result := must(session.Run(context.Background(), "found = "+pair[0])); result.Error != nil {
				log.Fatal(result.Error.Traceback)
			}
		}), process("git", append([]string{"-C", dir}, strings.Fields(pair[1])...)...))
		row("`"+pair[0]+"`", short(ours), "`git "+pair[1]+"`: "+short(git), fmt.Sprintf("%.2f", ratio(ours, git)), "1.5")
	}
	check(session.Close())
	check(host.Close())
}
