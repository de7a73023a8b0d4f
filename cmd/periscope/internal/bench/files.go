//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

const (
	walkAndRead = `import os
os.chdir(%q)
print(sum(len(open(os.path.join(folder, name), encoding="utf-8").read()) for folder, _, names in os.walk(".") for name in names if name.endswith(".go")))`
	walkOnly = `import os
os.chdir(%q)
print(sum(len(names) for _, _, names in os.walk(".")))`
)

func (b bench) files() {
	heading("Files", "Periscope", "Yardstick", "Ratio", "Target")
	source := filepath.Join(strings.TrimSpace(string(execute("go", "env", "GOROOT").output)), "src")
	compiler := filepath.Join(b.scratch, "compile")
	check(os.CopyFS(compiler, os.DirFS(filepath.Join(source, "cmd", "compile"))))
	large := b.tree(100_000)[1]
	b.besideCPython("Walking and reading the Go files of Go's `cmd/compile`", compiler, walkAndRead, "3", "--expose", "vendor")
	b.besideCPython("The same in a repository", trackedCopy(compiler), walkAndRead, "3")
	b.besideCPython("`os.walk` of 100,000 files", large, walkOnly, "2")
	b.besideCPython("The same in a repository", trackedCopy(large), walkOnly, "2")

	if _, err := exec.LookPath("rg"); err == nil {
		for _, pattern := range []string{"ErrUnexpectedEOF", `(?i)func \w+timeout\(`} {
			code := fmt.Sprintf("assert rg(%q, limit=10000)['matches']", pattern)
			ours, theirs := inTurn(11, processor(b.periscope, "run", "--allow", "files", "--expose", "*", "-C", source, "-c", code),
				processor("rg", "--line-number", "--hidden", "--no-ignore", pattern, source))
			row("`rg` of `"+pattern+"` in Go's source, CPU time", short(ours), "ripgrep: "+short(theirs), fmt.Sprintf("%.2f", ratio(ours, theirs)), "3")
		}
	}
	row("Allocated in the host by a small `cat`", fmt.Sprintf("%.1f KiB", b.catAllocation(compiler)/1024), "", "", "")
}

// trackedCopy lies one folder down in its repository, since only CPython would walk .git.
func trackedCopy(folder string) string {
	root := filepath.Join(folder+"-repository", "files")
	check(os.CopyFS(root, os.DirFS(folder)))
	execute("git", "init", "--quiet", filepath.Dir(root))
	execute("git", "-C", root, "add", "--force", ".")
	return root
}

func (b bench) besideCPython(what, root, format, target string, flags ...string) {
	code := fmt.Sprintf(format, root)
	args := append([]string{"run", "--allow", "files", "-C", root, "-c", code}, flags...)
	if !bytes.Equal(execute(b.periscope, args...).output, execute(b.python, "-c", code).output) {
		log.Fatalf("%s gives something else than in CPython", what)
	}
	ours, theirs := inTurn(11, process(b.periscope, args...), process(b.python, "-c", code))
	row(what, short(ours), "CPython: "+short(theirs), fmt.Sprintf("%.2f", ratio(ours, theirs)), target)
}

// processor times a process and its children by their use of the processors, since ripgrep uses them all.
func processor(program string, args ...string) timing {
	return func() time.Duration {
		command := exec.Command(program, args...)
		check(command.Run())
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
}

func (b bench) catAllocation(root string) (bytesEach float64) {
	const calls = 2000
	host := must(bridge.New(bridge.Options{Dir: root, Allow: []builtins.Capability{builtins.Files}, WorkerPath: must(filepath.Abs(b.periscope))}))
	session := must(host.NewSession())
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if result := must(session.Run(context.Background(), fmt.Sprintf("for _ in range(%d): cat('main.go')", calls))); result.Error != nil {
		log.Fatal(result.Error.Traceback)
	}
	runtime.ReadMemStats(&after)
	check(session.Close())
	return float64(after.TotalAlloc-before.TotalAlloc) / calls
}
