//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/sandbox"
)

func (b bench) latency() {
	heading("What", "Periscope", "Yardstick", "Ratio", "Target")
	cold, bare := inTurn(41, process(b.periscope, "run", "-c", "1+1"), process(b.python, "-c", "pass"))
	row("Cold `periscope run -c '1+1'`", short(cold), "`python3 -c pass`: "+short(bare), fmt.Sprintf("%.2f", ratio(cold, bare)), "1.4")
	b.spare()

	besideStart := func(what, target string, work func()) {
		ours, start := inTurn(21, averaged(500, work), process(b.python, "-c", "pass"))
		row(what, short(ours), "`python3 -c pass`: "+short(start), fmt.Sprintf("1/%.0f", ratio(start, ours)), target)
	}
	warm := must(sandbox.NewSession(sandbox.Config{WorkerPath: must(filepath.Abs(b.periscope))}))
	besideStart("A small snippet in a warm worker", "1/100", func() { evaluate(warm, "x = [1, 2, 3]\nsum(x) * 2") })
	check(warm.Close())
	besideStart("A new in-process session running `1+1`", "1/500", func() {
		session := must(sandbox.NewSession(sandbox.Config{InProcess: true}))
		evaluate(session, "1+1")
		check(session.Close())
	})

	tree := filepath.Join(b.scratch, "go")
	check(os.CopyFS(tree, os.DirFS(filepath.Join(strings.TrimSpace(string(execute("go", "env", "GOROOT").output)), "src"))))
	scan, find := inTurn(21, averaged(1, func() { must(must(facts.NewWorkspace(tree)).Languages(context.Background())) }),
		process("find", tree, "-type", "f", "-printf", "%s"))
	row("`languages()` on a copy of Go's source", short(scan), "`find -type f -printf %s`: "+short(find), fmt.Sprintf("%.2f", ratio(scan, find)), "2")
	row("An idle worker, resident", mebibytes(b.idleWorker()), "", "", "20 MiB")
}

// spare times sessions that come far enough apart for the next worker to be ready.
func (b bench) spare() {
	config := sandbox.Config{WorkerPath: must(filepath.Abs(b.periscope)), Spare: new(sandbox.Spare)}
	defer config.Spare.Close()
	first, bare := inTurn(21, func() time.Duration {
		start := time.Now()
		session := must(sandbox.NewSession(config))
		evaluate(session, "1+1")
		elapsed := time.Since(start)
		check(session.Close())
		time.Sleep(200 * time.Millisecond)
		return elapsed
	}, process(b.python, "-c", "pass"))
	row("A new session's first result, with a spare worker", short(first), "`python3 -c pass`: "+short(bare),
		fmt.Sprintf("1/%.0f", ratio(bare, first)), "1/10")
}

func evaluate(session *sandbox.Session, source string) {
	if result := must(session.Run(context.Background(), source)); result.Error != nil {
		log.Fatal(result.Error.Traceback)
	}
}

// idleWorker returns the resident size of the binary's worker, two seconds after a snippet.
func (b bench) idleWorker() int64 {
	repl := exec.Command(b.periscope, "repl")
	input := must(repl.StdinPipe())
	check(repl.Start())
	must(fmt.Fprintln(input, "x = [1, 2, 3]"))
	time.Sleep(2 * time.Second)
	var worker, total, resident int64
	for _, list := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", repl.Process.Pid))) {
		if children := must(os.ReadFile(list)); len(children) > 0 {
			must(fmt.Sscan(string(children), &worker))
		}
	}
	must(fmt.Sscan(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/statm", worker)))), &total, &resident))
	check(input.Close())
	check(repl.Wait())
	return resident * int64(os.Getpagesize())
}
