package worker

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/periscope/periscope/sandbox/internal/engine"
)

const (
	// gcPercent lets a small heap grow fivefold between collections, and to 16 MiB at least.
	// The runtime's memory limit holds a large one back.
	gcPercent = 400
	// briskPercent is for a small heap that fills at briskRate bytes a tick or more, as with copies of a long list.
	// Such a snippet would otherwise spend half its time in collections.
	briskPercent = 1200
	briskRate    = 3 << 20
	smallHeap    = 6 << 20
	// leastSlack is the room above a small limit for garbage, and for the runtime's own needs.
	leastSlack = 24 << 20
	// maxProcs is the snippet's thread, and three for the collector and the ticks.
	maxProcs = 4
	// trimWorth is the least allocation after which giving memory back is worth a collection.
	trimWorth = 1 << 20
)

// watchdog keeps the live heap within the memory limit. All its sizes are less the baseline.
type watchdog struct {
	mu       sync.Mutex
	samples  [3]metrics.Sample
	baseline int64
	limit    int64
	// allowance is the limit, or a little more than a session holds that is already over it.
	allowance int64
	// trigger is the heap's size, garbage included, at which to collect and measure.
	trigger   int64
	trimmedAt int64
	// percent is the collector's setting, and patrolledAt what had been allocated by the last patrol.
	percent     int
	patrolledAt int64
}

type heapSizes struct{ used, live, everAllocated int64 }

// newWatchdog also sets the collector up, so it is for a worker's process alone.
func newWatchdog(limit int64) *watchdog {
	w := &watchdog{limit: limit, allowance: limit, trigger: limit, percent: gcPercent, samples: [...]metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"},
	}}
	// The first trim is worth it if start-up has freed much.
	heap := w.read()
	w.baseline, w.trimmedAt, w.patrolledAt = heap.used, heap.used, heap.everAllocated

	// This also stops the runtime from reading the cgroup's files.
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), maxProcs))
	debug.SetGCPercent(gcPercent)
	debug.SetMemoryLimit(w.baseline + limit + max(limit/4, leastSlack))
	return w
}

func (w *watchdog) read() heapSizes {
	metrics.Read(w.samples[:])
	return heapSizes{
		used:          int64(w.samples[0].Value.Uint64()) - w.baseline,
		live:          int64(w.samples[1].Value.Uint64()) - w.baseline,
		everAllocated: int64(w.samples[2].Value.Uint64()),
	}
}

// measure collects, and returns no more than was live.
//
// Whatever a snippet allocates during a collection is marked as live, so it is taken off.
// To keep that small, the collector is given no headroom, which makes the snippet help it.
func (w *watchdog) measure() int64 {
	debug.SetGCPercent(1)
	defer debug.SetGCPercent(w.percent)
	before := w.read()
	runtime.GC()
	after := w.read()
	return after.live - (after.everAllocated - before.everAllocated)
}

// postpone leaves room for garbage, so that a heap just under its allowance is not collected at every tick.
func (w *watchdog) postpone(live int64) { w.trigger = max(w.allowance, live+w.limit/4) }

// patrol stops a running snippet that holds more than its allowance, times leeway.
func (w *watchdog) patrol(snippet *Stopper, leeway int64) {
	if !w.mu.TryLock() {
		return
	}
	defer w.mu.Unlock()
	heap := w.read()
	if w.pace(heap); heap.used <= leeway*w.trigger {
		return
	}
	// A session far over the limit is not given the time of a collection to grow in.
	if w.allowance <= 2*w.limit {
		if live := w.measure(); live <= leeway*w.allowance {
			w.postpone(live)
			return
		}
	}
	snippet.Stop(engine.StopMemory)
}

func (w *watchdog) pace(heap heapSizes) {
	percent := w.percent
	if heap.live > smallHeap {
		percent = gcPercent
	} else if heap.everAllocated-w.patrolledAt >= briskRate {
		percent = briskPercent
	}
	if w.patrolledAt = heap.everAllocated; percent != w.percent {
		w.percent = percent
		debug.SetGCPercent(percent)
	}
}

// hasRoomFor reports whether the heap can take an array that will soon replace a smaller one. For that
// moment it may be nearly half over its allowance.
func (w *watchdog) hasRoomFor(size, leeway int64) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	room := leeway*w.allowance + max(w.limit*2/5, leastSlack) - size
	return w.read().used <= room || w.measure() <= room
}

// settle sets the next snippet's allowance. It returns what the session holds, if that is over the
// limit, and whether it is over the last allowance too.
func (w *watchdog) settle() (excessive int64, hasGrown bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.allowance == w.limit && w.read().used <= w.trigger {
		return 0, false
	}
	live := w.measure()
	hasGrown, w.allowance = live > w.allowance, w.limit
	if live > w.limit {
		// Enough to look at the variables, and to delete them.
		excessive, w.allowance = live, live+w.limit/16
	}
	w.postpone(live)
	return excessive, hasGrown
}

// review settles after a snippet that succeeded, and may have been too quick for a patrol.
func (w *watchdog) review(outcome Outcome) Outcome {
	excessive, hasGrown := w.settle()
	if excessive == 0 {
		return outcome
	}
	message := fmt.Sprintf("the session holds %s, over the memory limit of %s; free variables with del",
		sizeText(excessive), sizeText(w.limit))
	if hasGrown {
		failed := Failed(engine.Limited, "MemoryLimit", message)
		failed.Warnings, failed.Tape = outcome.Warnings, outcome.Tape
		return failed
	}
	outcome.Warnings = append(outcome.Warnings[:min(len(outcome.Warnings), maxList-1)], message)
	return outcome
}

// trim gives spare memory back to the system.
func (w *watchdog) trim() {
	w.mu.Lock()
	heap := w.read()
	// What was live at the last trim may have been deleted since, which allocates nothing.
	isWorthIt := heap.everAllocated-w.trimmedAt >= trimWorth || heap.used >= 8*trimWorth
	if isWorthIt {
		w.trimmedAt = heap.everAllocated
	}
	w.mu.Unlock()
	if isWorthIt {
		debug.FreeOSMemory()
	}
}

func sizeText(size int64) string {
	if size < 1<<20 {
		return fmt.Sprintf("%d bytes", size)
	}
	return fmt.Sprintf("%d MiB", (size+1<<20-1)>>20)
}
