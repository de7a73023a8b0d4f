// Package sqlite is the native part of sqlite3: SQLite itself, on the sandbox's files and under its limits.
//
// Nothing may panic through SQLite, which would leave it broken. So each callback runs under
// database.guard, which holds a panic back, and each call into SQLite under database.call, which
// raises it again once SQLite has returned.
package sqlite

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	// leastMemory holds SQLite's page cache of 2 MiB, and as much again for sorting and statements.
	leastMemory = 6 << 20
	// maxForgotten is how many statements may stay unfinished before a collection looks for their cursors.
	maxForgotten = 1000
)

// pools numbers the pools, since the library finds a file system by its name in one table.
var pools atomic.Int64

// pool is one interpreter's connections.
//
// SQLite's memory lies outside Go's heap, and each connection must reserve its most when it opens.
// So a new one gets half of what the others have left of the memory limit.
//
// CPython closes a connection or a cursor that a snippet lets go of, and with it its locks. Here
// sweep does that, when something is in the way.
type pool struct {
	thread    *o.Thread
	name      string
	databases []*database
	// current is inside a call of SQLite.
	current *database
	storage storage
}

func poolOf(t *o.Thread) *pool {
	p := o.State[pool](t)
	if p.thread == nil {
		p.thread, p.name = t, fmt.Sprint("sandbox", pools.Add(1))
		p.storage = storage{pool: p, stores: map[string]*store{}}
		vfs.Register(p.name, &p.storage)
		files.Of(t).OnRelease(p.release)
	}
	return p
}

func (p *pool) release() {
	for len(p.databases) > 0 {
		p.databases[0].close()
	}
	vfs.Unregister(p.name)
}

func (p *pool) reserved() (total int64) {
	for _, d := range p.databases {
		total += d.memory
	}
	return total
}

// share returns a new connection's memory, or 0 if there are too many.
func (p *pool) share() int64 {
	limit := p.thread.MemoryLimit()
	if p.reserved() > limit/2 {
		p.sweep()
	}
	if p.reserved() > 2*limit {
		return 0
	}
	return max((limit-p.reserved())/2, leastMemory)
}

// sweep closes the connections and cursors that nothing refers to, and reports whether there were any.
func (p *pool) sweep() (hasFound bool) {
	p.thread.ClearDeadSlots()
	runtime.GC()
	for _, d := range slices.Clone(p.databases) {
		if d.depth == 0 && d.owner.Value() == nil {
			d.close()
			hasFound = true
		} else if d.isInside == 0 && d.dropForgotten() {
			hasFound = true
		}
	}
	return hasFound
}
