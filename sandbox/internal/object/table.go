package object

import "math/bits"

// entry is one pair. A deleted one has a nil key.
type entry struct {
	hash       int64
	key, value Value
}

const (
	entrySize = 40
	// slotShare is about what the slots add to each entry.
	slotShare = 8
)

// table is the hash table of a dict.
type table struct {
	entries []entry
	// slots holds positions in entries, plus 1; 0 is free. It is nil while a scan is quicker.
	slots []int32
	// length counts live entries; filled counts slots that aren't free; all entries before first are deleted.
	length, filled, first int32
	// version changes whenever a key comes, goes or moves.
	version uint32
	// isWatched means that somebody holds pointers to values, and must find nil there once the entries have moved.
	isWatched bool
	// IsCallResult marks a dict that a builtin returned, which stands in for a coroutine.
	IsCallResult bool
}

const (
	longestScan = 8
	deletedSlot = -1
)

// home spreads hashes that differ only in their high bits, such as multiples of 1024.
func (tb *table) home(hash int64) int {
	return int(uint64(hash) * 0x9e3779b97f4a7c15 >> 32 & uint64(len(tb.slots)-1))
}

// findText returns the position of a str key, or -1. It runs no Python.
func (tb *table) findText(text string, hash int64) int {
	if tb.slots == nil {
		for i := range tb.entries {
			if e := &tb.entries[i]; e.hash == hash && isText(e.key, text) {
				return i
			}
		}
		return -1
	}
	for slot, step := tb.home(hash), 1; tb.slots[slot] != 0; slot, step = (slot+step)&(len(tb.slots)-1), step+1 {
		if i := int(tb.slots[slot]) - 1; i >= 0 && tb.entries[i].hash == hash && isText(tb.entries[i].key, text) {
			return i
		}
	}
	return -1
}

func isText(key Value, text string) bool {
	s, ok := Unwrap(key).(*Str)
	return ok && s.text == text
}

// isSurelyEqual settles the commonest matches without a call.
func isSurelyEqual(a, b Value) bool {
	if x, ok := a.(Int); ok {
		y, ok := b.(Int)
		return ok && x == y
	}
	return wordsOf(a) == wordsOf(b)
}

// find returns the position of a key, or -1. It starts over if an __eq__ changes the table.
func (tb *table) find(t *Thread, key Value, hash int64) int {
	version := tb.version
	if tb.slots == nil {
		for i := 0; i < len(tb.entries); i++ {
			if e := &tb.entries[i]; e.hash == hash && e.key != nil {
				if isSurelyEqual(e.key, key) {
					return i
				}
				isEqual := t.Equal(e.key, key)
				if tb.version != version {
					return tb.findAgain(t, key, hash)
				} else if isEqual {
					return i
				}
			}
		}
		return -1
	}
	for slot, step := tb.home(hash), 1; tb.slots[slot] != 0; slot, step = (slot+step)&(len(tb.slots)-1), step+1 {
		if i := int(tb.slots[slot]) - 1; i >= 0 && tb.entries[i].hash == hash {
			if isSurelyEqual(tb.entries[i].key, key) {
				return i
			}
			isEqual := t.Equal(tb.entries[i].key, key)
			if tb.version != version {
				return tb.findAgain(t, key, hash)
			} else if isEqual {
				return i
			}
		}
	}
	return -1
}

func (tb *table) findAgain(t *Thread, key Value, hash int64) int {
	t.Enter(" in comparison")
	i := tb.find(t, key, hash)
	t.Leave()
	return i
}

func (tb *table) isFull() bool {
	return len(tb.entries) == cap(tb.entries) || tb.slots != nil && int(tb.filled) >= cap(tb.entries)
}

// grownCapacity leaves half as much again free in large tables, where doubling would waste much.
func (tb *table) grownCapacity() int {
	length := int(tb.length)
	if length >= 1<<16 {
		return length + length/2
	}
	return max(4, 2*length)
}

// add appends a key that the table lacks.
func (tb *table) add(key, value Value, hash int64) {
	if tb.isFull() {
		tb.rebuild(tb.grownCapacity())
	}
	tb.entries = append(tb.entries, entry{hash, key, value})
	tb.length++
	tb.version++
	if tb.slots != nil {
		tb.place(len(tb.entries) - 1)
	}
}

func (tb *table) place(position int) {
	slot := tb.home(tb.entries[position].hash)
	for step := 1; tb.slots[slot] != 0; step++ {
		slot = (slot + step) & (len(tb.slots) - 1)
	}
	tb.slots[slot] = int32(position + 1)
	tb.filled++
}

// rebuild drops deleted entries, and makes room for capacity in all.
func (tb *table) rebuild(capacity int) { tb.reindex(tb.liveEntries(capacity)) }

func (tb *table) liveEntries(capacity int) []entry {
	if len(tb.entries) == int(tb.length) {
		return CloneWithRoom(tb.entries, capacity-len(tb.entries))
	}
	live := make([]entry, 0, capacity)
	for _, e := range tb.entries[tb.first:] {
		if e.key != nil {
			live = append(live, e)
		}
	}
	return live
}

func (tb *table) reindex(entries []entry) {
	// The first entries may share memory with their owner, and so would keep their values alive.
	if tb.isWatched || cap(tb.entries) == fewAttributes {
		clear(tb.entries)
	}
	tb.entries, tb.slots, tb.filled, tb.first = entries, nil, 0, 0
	tb.version++
	if cap(entries) > longestScan {
		// At most two thirds of the slots are ever filled.
		tb.slots = make([]int32, 1<<bits.Len(uint(cap(entries)*3/2)))
		for i := range entries {
			if entries[i].key != nil {
				tb.place(i)
			}
		}
	}
}

func (tb *table) remove(position int) {
	if tb.slots != nil {
		slot := tb.home(tb.entries[position].hash)
		for step := 1; int(tb.slots[slot]) != position+1; step++ {
			slot = (slot + step) & (len(tb.slots) - 1)
		}
		tb.slots[slot] = deletedSlot
	}
	tb.entries[position] = entry{}
	tb.length--
	tb.version++
	for len(tb.entries) > 0 && tb.entries[len(tb.entries)-1].key == nil {
		tb.entries = tb.entries[:len(tb.entries)-1]
	}
	tb.first = min(tb.first, int32(len(tb.entries)))
	for int(tb.first) < len(tb.entries) && tb.entries[tb.first].key == nil {
		tb.first++
	}
}

func (tb *table) clone() table {
	copied := *tb
	copied.isWatched, copied.IsCallResult = false, false
	if len(tb.entries) == int(tb.length) && len(tb.entries) > cap(tb.entries)/2 {
		// Most copies gain a few keys at most.
		capacity := min(cap(tb.entries), len(tb.entries)+len(tb.entries)/16+1)
		copied.entries, copied.slots = CloneWithRoom(tb.entries, capacity-len(tb.entries)), cloneSlots(tb.slots)
	} else {
		copied.entries = nil
		copied.reindex(tb.liveEntries(int(tb.length)))
	}
	return copied
}

func cloneSlots(slots []int32) []int32 {
	if slots == nil {
		return nil
	}
	return CloneWithRoom(slots, 0)
}
