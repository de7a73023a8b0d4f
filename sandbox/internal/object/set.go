package object

import (
	"slices"
	"sync/atomic"
)

// The classes of sets.
var (
	SetClass       = NewClass("set")
	FrozenSetClass = NewClass("frozenset")
)

// Set is a set or a frozenset. Its slots are probed and resized as CPython's are, because a set of
// integers iterates in the order of its slots. Any other set iterates in the order of its members.
type Set struct {
	// members is in insertion order; a removed one has a nil key.
	members []member
	// slots holds positions in members, plus 1; 0 is free. It is nil while nothing has been added.
	slots []int32
	// length counts members, filled the slots that aren't free, and others the members that aren't integers.
	length, filled, others int
	// popSlot and first are where Pop looks next, in the two orders.
	popSlot, first int
	// hash is a frozenset's, or 0 until known. Access is atomic, since native classes share frozensets.
	hash     int64
	version  uint32
	IsFrozen bool
}

type member struct {
	hash int64
	key  Value
}

const (
	smallestSet  = 8
	fewMembers   = 4
	linearProbes = 9
	memberSize   = 32 // with its share of the slots
)

// NewSet returns an empty set.
func NewSet() *Set { return &Set{} }

func (s *Set) Type() *Type {
	if s.IsFrozen {
		return FrozenSetClass.AsType()
	}
	return SetClass.AsType()
}

// Len counts the members.
func (s *Set) Len() int { return s.length }

// Contains is "key in s". A set stands for the frozenset that equals it.
func (s *Set) Contains(t *Thread, key Value) bool {
	key = t.lookupKey(key)
	_, isFound := s.find(t, key, t.Hash(key))
	return isFound
}

func (t *Thread) lookupKey(key Value) Value {
	if set, ok := As[*Set](key); ok && !set.IsFrozen && IsNone(ClassOf(key).Lookup("__hash__")) {
		frozen := &Set{IsFrozen: true}
		frozen.Merge(t, set)
		return frozen
	}
	return key
}

// Add adds a key.
func (s *Set) Add(t *Thread, key Value) { s.add(t, member{t.Hash(key), key}) }

func (s *Set) add(t *Thread, m member) {
	slot, isFound := s.find(t, m.key, m.hash)
	if isFound {
		return
	}
	if s.slots == nil {
		first := new(struct {
			members [fewMembers]member
			slots   [smallestSet]int32
		})
		s.members, s.slots, slot = first.members[:0], first.slots[:], int(m.hash&(smallestSet-1))
	} else if len(s.members) == cap(s.members) {
		s.growMembers(t)
	}
	isNewSlot := s.slots[slot] == 0
	s.put(slot, m)
	if isNewSlot && s.filled*5 >= (len(s.slots)-1)*3 {
		s.resizeWithSpare()
	}
}

// Merge adds the members of another set.
func (s *Set) Merge(t *Thread, other *Set) {
	if other == s || other.length == 0 {
		return
	}
	// Only the order of integers shows the size of the table.
	mayKeepSize := s.slots == nil && other.others == other.length && other.length >= 64 && other.filled == other.length && len(other.slots) <= 8*other.length
	if !mayKeepSize {
		s.makeRoom(t, other.length)
	}
	hasSameSize := mayKeepSize || max(len(s.slots), smallestSet) == len(other.slots)
	if s.filled == 0 && hasSameSize && other.filled == other.length {
		t.Reserve(len(other.members), memberSize)
		s.members = CloneWithRoom(other.members, other.length/16+1)
		s.slots = cloneSlots(other.slots)
		s.length, s.filled, s.others, s.first = other.length, other.filled, other.others, other.first
		s.version++
		return
	}
	if s.slots != nil && cap(s.members)-len(s.members) < other.length && other.length > fewMembers {
		t.Reserve(len(s.members)+other.length, memberSize)
		s.compact()
		if old := s.members; cap(old)-len(old) < other.length {
			s.members = slices.Grow(old, other.length)
			clear(old[:min(len(old), fewMembers)])
		}
	}
	for m, next := other.next(0); m.key != nil; m, next = other.next(next) {
		t.Tick()
		s.add(t, m)
	}
}

// Filter returns the members that another set has, or those that it lacks, and hashes none of them again.
func (s *Set) Filter(t *Thread, other *Set, isInOther bool) *Set {
	kept := NewSet()
	for m, next := s.next(0); m.key != nil; m, next = s.next(next) {
		t.Tick()
		if _, isFound := other.find(t, m.key, m.hash); isFound == isInOther {
			kept.add(t, m)
		}
	}
	return kept
}

// Update adds the items of any iterable.
func (s *Set) Update(t *Thread, iterable Value) {
	if other, ok := As[*Set](iterable); ok {
		s.Merge(t, other)
		return
	}
	if dict, ok := iterable.(*Dict); ok {
		s.makeRoom(t, dict.Len())
	}
	iterator := t.Iter(iterable)
	for item := iterator.Next(t); item != nil; item = iterator.Next(t) {
		t.Tick()
		s.Add(t, item)
	}
}

// Discard removes a key, and reports whether it was there.
func (s *Set) Discard(t *Thread, key Value) bool {
	key = t.lookupKey(key)
	slot, isFound := s.find(t, key, t.Hash(key))
	if isFound {
		s.remove(slot)
	}
	return isFound
}

func (s *Set) remove(slot int) Value {
	m := &s.members[s.slots[slot]-1]
	key := m.key
	*m, s.slots[slot] = member{}, deletedSlot
	s.length--
	s.version++
	if !isInteger(key) {
		s.others--
	}
	for s.first < len(s.members) && s.members[s.first].key == nil {
		s.first++
	}
	return key
}

// Pop removes and returns a member, or nil if there is none.
func (s *Set) Pop() Value {
	if s.length == 0 {
		return nil
	}
	if s.others > 0 {
		p := s.probe(s.members[s.first].hash)
		for int(s.slots[p.slot()]) != s.first+1 {
			p.advance()
		}
		return s.remove(p.slot())
	}
	slot := s.popSlot & (len(s.slots) - 1)
	for s.slots[slot] <= 0 {
		slot = (slot + 1) & (len(s.slots) - 1)
	}
	s.popSlot = slot + 1
	return s.remove(slot)
}

// Clear removes every member.
func (s *Set) Clear() { *s = Set{version: s.version + 1, popSlot: s.popSlot, IsFrozen: s.IsFrozen} }

// Take replaces the members with those of a set that nothing else uses.
func (s *Set) Take(other *Set) {
	other.version, other.popSlot, other.IsFrozen = s.version+1, s.popSlot, s.IsFrozen
	*s = *other
}

// Tidy resizes the set if many of its slots held members that are gone.
func (s *Set) Tidy() {
	if s.filled-s.length > (len(s.slots)-1)/4 {
		s.resizeWithSpare()
	}
}

// Hash is a frozenset's hash, with CPython's value. Order doesn't affect it.
func (s *Set) Hash() int64 {
	hash := atomic.LoadInt64(&s.hash)
	if hash == 0 {
		sum := uint64(s.length+1) * 1927868237
		for _, m := range s.members {
			if h := uint64(m.hash); m.key != nil {
				sum ^= (h ^ 89869747 ^ h<<16) * 3644798167
			}
		}
		hash = notMinusOne(int64((sum^sum>>11^sum>>25)*69069 + 907133923))
		atomic.StoreInt64(&s.hash, hash)
	}
	return hash
}

// Next returns the first member at or after a position, and the position to go on from.
// Start at 0; the key is nil at the end.
func (s *Set) Next(position int) (key Value, next int) {
	m, next := s.next(position)
	return m.key, next
}

func (s *Set) next(position int) (member, int) {
	if s.others > 0 {
		for position = max(position, s.first); position < len(s.members); position++ {
			if s.members[position].key != nil {
				return s.members[position], position + 1
			}
		}
		return member{}, position
	}
	for ; position < len(s.slots); position++ {
		if s.slots[position] > 0 {
			return s.members[s.slots[position]-1], position + 1
		}
	}
	return member{}, position
}
