package object

import (
	"encoding/binary"
	"math/bits"
)

// memberCache maps names to what a class has under them. Every operator on an object looks one up, so it
// hashes no more than a name's two ends, which is twice as fast as a Go map.
type memberCache struct {
	slots []memberSlot
	count int
}

type memberSlot struct {
	name              string
	member            Value
	isUsed, isCurrent bool
}

var noMember memberSlot

func hashName(name string) uint64 {
	data, size := BytesOf(name, 0), len(name)
	var first, last uint64
	switch {
	case size > 16 || size < 4:
		return uint64(hashText(name))
	case size >= 8:
		first, last = binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[size-8:])
	default:
		first, last = uint64(binary.LittleEndian.Uint32(data)), uint64(binary.LittleEndian.Uint32(data[size-4:]))
	}
	high, low := bits.Mul64(first^0x9e3779b97f4a7c15, last^0x2d358dccaa6c78a5)
	return high ^ low
}

// slot returns the name's slot, or an unused one, which only set may fill.
func (m *memberCache) slot(name string) *memberSlot {
	if m.slots == nil {
		return &noMember
	}
	for i := hashName(name); ; i++ {
		if slot := &m.slots[i&uint64(len(m.slots)-1)]; !slot.isUsed || SameBytes(slot.name, name) || slot.name == name {
			return slot
		}
	}
}

func (m *memberCache) set(name string, member Value) {
	if 2*m.count >= len(m.slots) {
		m.resize(m.count + 1)
	}
	slot := m.slot(name)
	if !slot.isUsed {
		m.count++
	}
	*slot = memberSlot{name, member, true, true}
}

// resize leaves at least half of the slots unused with count names.
func (m *memberCache) resize(count int) {
	old := m.slots
	m.slots = make([]memberSlot, max(8, 1<<bits.Len(uint(2*count))))
	for _, slot := range old {
		if slot.isUsed {
			*m.slot(slot.name) = slot
		}
	}
}

func (m *memberCache) forget(name string) {
	if slot := m.slot(name); slot.isUsed {
		slot.member, slot.isCurrent = nil, false
	}
}
