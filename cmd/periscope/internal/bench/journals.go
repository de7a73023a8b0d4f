//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/periscope/periscope/bridge"
)

func (b bench) journals() {
	heading("What", "With a journal", "Without", "Ratio", "Target")
	options := bridge.Options{Dir: b.scratch, WorkerPath: must(filepath.Abs(b.periscope))}
	file := must(os.Create(filepath.Join(b.scratch, "journal.jsonl")))
	defer file.Close()
	toFile, inMemory := options, options
	toFile.Journal, inMemory.MaxJournal = file, 1<<30

	const small, loop = "x = [1, 2, 3]\nsum(x) * 2", "n = 0\nfor i in range(100_000):\n    n += abs(i)"
	for _, what := range []struct {
		name, source, target string
		options              bridge.Options
		count                int
	}{
		{"A small snippet, journal in a file", small, "1.2", toFile, 301},
		{"A small snippet, journal in memory", small, "1.2", inMemory, 301},
		{"A loop of 100,000 calls", loop, "1.2", inMemory, 3},
	} {
		with, without := inTurn(41, warm(what.options, what.source, what.count), warm(options, what.source, what.count))
		row(what.name, short(with), short(without), fmt.Sprintf("%.2f", ratio(with, without)), what.target)
	}
	restoring(inMemory, options)
}

// warm times snippets in a new session each time: where the system places one worker moves its times by more than a journal does.
func warm(options bridge.Options, source string, count int) timing {
	return func() time.Duration {
		session := must(must(bridge.New(options)).NewSession())
		defer session.Close()
		times := make([]time.Duration, count)
		for i := range times {
			times[i] = averaged(1, func() { runIn(session, source) })()
		}
		slices.Sort(times)
		return times[count/2]
	}
}

// restoring compares CPU times, of the host and the worker together. Each side includes its new session.
func restoring(keeping, plain bridge.Options) {
	var sources []string
	for _, path := range must(filepath.Glob("sandbox/testdata/python/agent/*.py")) {
		if source := must(os.ReadFile(path)); !bytes.Contains(source, []byte("search_")) {
			sources = append(sources, string(source))
		}
	}
	// Facts come from a replay, so that the first run spends no time on git that a restore would save.
	open := func(options bridge.Options) *bridge.Host {
		options.Replay = bytes.NewReader(must(os.ReadFile("sandbox/testdata/world.jsonl")))
		return must(bridge.New(options))
	}
	runAll := func(host *bridge.Host) *bridge.Session {
		session := must(host.NewSession())
		for i := range 100 {
			must(session.Run(context.Background(), sources[i%len(sources)]))
		}
		return session
	}
	keeper, host := open(keeping), open(plain)
	original := runAll(keeper)
	saved := must(original.Save(context.Background()))
	check(original.Close())
	restored, first := inTurn(21,
		cpuTime(func() { check(must(keeper.Restore(context.Background(), bytes.NewReader(saved))).Close()) }),
		cpuTime(func() { check(runAll(host).Close()) }))
	row("Restoring 100 snippets, beside running them (CPU)", short(restored), short(first), fmt.Sprintf("%.2f", ratio(restored, first)), "1.2")
}

func runIn(session *bridge.Session, source string) {
	if result := must(session.Run(context.Background(), source)); result.Error != nil {
		log.Fatal(result.Error.Traceback)
	}
}

// cpuTime counts this process, and the children that work has waited for.
func cpuTime(work func()) timing {
	used := func() (total time.Duration) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			check(syscall.Getrusage(who, &usage))
			total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
		return total
	}
	return func() time.Duration {
		before := used()
		work()
		return used() - before
	}
}
