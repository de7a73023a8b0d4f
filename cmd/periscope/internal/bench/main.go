//go:build linux

// Command bench measures the built binary beside CPython, and prints the tables of docs/performance.md.
// "make bench" runs it from the project's root.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

type bench struct{ periscope, python, scratch string }

func main() {
	log.SetFlags(0)
	periscope := flag.String("periscope", "bin/periscope", "the binary to measure")
	python := flag.String("python", "python3.13", "CPython 3.13")
	flag.Parse()
	// A version manager's shim would add its own start-up to CPython's.
	found := strings.Fields(string(execute(*python, "-c", "import sys; print(sys.executable, sys.version.split()[0])").output))
	if !strings.HasPrefix(found[1], "3.13.") {
		log.Fatalf("%s is Python %s; set PYTHON to a CPython 3.13", *python, found[1])
	}
	b := bench{periscope: *periscope, python: found[0], scratch: must(os.MkdirTemp("", "periscope-bench"))}
	defer os.RemoveAll(b.scratch)
	fmt.Println("Beside CPython", found[1])
	// A child's peak size is never below its parent's, so the tables that give one come while this process is small.
	for _, table := range []struct {
		name  string
		print func()
	}{
		{"scaling", b.scaling}, {"memory", b.memory}, {"latency", b.latency}, {"files", b.files}, {"history", b.history},
		{"symbols", b.symbols}, {"workloads", b.workloads}, {"wide", b.wide}, {"tools", b.tools}, {"journals", b.journals},
	} {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), table.name) {
			table.print()
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type run struct {
	elapsed time.Duration
	// peak is the resident size of the largest process, in bytes.
	peak   int64
	output []byte
}

func execute(program string, args ...string) run {
	var output bytes.Buffer
	command := exec.Command(program, args...)
	command.Stdout, command.Stderr = &output, os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		log.Fatalf("%s: %v", command, err)
	}
	return run{time.Since(start), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10, output.Bytes()}
}

// timing measures one try of something.
type timing func() time.Duration

func process(program string, args ...string) timing {
	return func() time.Duration { return execute(program, args...).elapsed }
}

// averaged times work that is too short to time once.
func averaged(count int, work func()) timing {
	return func() time.Duration {
		start := time.Now()
		for range count {
			work()
		}
		return time.Since(start) / time.Duration(count)
	}
}

// inTurn alternates two timings, so that a change in the machine's load hits both, and returns their medians.
func inTurn(rounds int, first, second timing) (a, b time.Duration) {
	var firsts, seconds []time.Duration
	for range rounds {
		firsts, seconds = append(firsts, first()), append(seconds, second())
	}
	slices.Sort(firsts)
	slices.Sort(seconds)
	return firsts[rounds/2], seconds[rounds/2]
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func short(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return fmt.Sprintf("%.1f µs", d.Seconds()*1e6)
	case d < 100*time.Millisecond:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.0f ms", d.Seconds()*1e3)
}

func mebibytes(size int64) string { return fmt.Sprintf("%.1f MiB", float64(size)/(1<<20)) }

func heading(columns ...string) {
	fmt.Println()
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
