package view

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
)

// WrittenSum is the same for two sessions that have written the same at or under the paths, and empty if they have
// written nothing there. It never asks the disk, and so follows no symlink.
func (v *View) WrittenSum(names ...string) string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	tops := make([]string, len(names))
	for i, name := range names {
		tops[i] = v.absolute(name)
	}
	var total uint64
	for _, written := range []*layer{v.staged, v.scratch} {
		for full, n := range written.all {
			if full == Scratch || n.equals(n.base) || !slices.ContainsFunc(tops, func(top string) bool { return isWithin(top, full) }) {
				continue
			}
			name, _ := relative(v.disk.root, full)
			sum := fnv.New64a()
			fmt.Fprintln(sum, cmp.Or(name, full), n.Exists, uint32(n.Mode), len(n.Data), sumOf(n.Data))
			total += sum.Sum64() // The nodes come in any order.
		}
	}
	if total == 0 {
		return ""
	}
	return fmt.Sprintf("%016x", total)
}
