package object

// probe is the sequence of slots for one hash: short runs, between jumps that bring in its high bits.
type probe struct{ start, offset, perturb, mask uint64 }

func (s *Set) probe(hash int64) probe {
	mask := uint64(len(s.slots) - 1)
	return probe{start: uint64(hash) & mask, perturb: uint64(hash), mask: mask}
}

func (p *probe) slot() int { return int(p.start + p.offset) }

func (p *probe) advance() {
	if p.offset < linearProbes && p.start+linearProbes <= p.mask {
		p.offset++
		return
	}
	p.perturb >>= 5
	p.start, p.offset = (p.start*5+1+p.perturb)&p.mask, 0
}

// find returns the key's slot, or else the one that it would take.
func (s *Set) find(t *Thread, key Value, hash int64) (slot int, isFound bool) {
	if s.slots == nil {
		return -1, false
	}
	version, reusable := s.version, -1
	for p := s.probe(hash); ; p.advance() {
		switch position := s.slots[p.slot()]; {
		case position == 0 && reusable >= 0:
			return reusable, false
		case position == 0:
			return p.slot(), false
		case position == deletedSlot:
			reusable = p.slot()
		case s.members[position-1].hash == hash:
			if isSurelyEqual(s.members[position-1].key, key) {
				return p.slot(), true
			}
			isEqual := t.Equal(s.members[position-1].key, key)
			if t.Tick(); s.version != version {
				t.Enter(" in comparison")
				slot, isFound = s.find(t, key, hash)
				t.Leave()
				return slot, isFound
			} else if isEqual {
				return p.slot(), true
			}
		}
	}
}

func (s *Set) growMembers(t *Thread) {
	t.Reserve(s.length*2, memberSize)
	s.compact()
	switch count := len(s.members); {
	case count < cap(s.members):
	case count < 1024:
		old := s.members
		s.members = CloneWithRoom(old, max(fewMembers, 3*count))
		clear(old) // The first members share their memory with the slots.
	case count < 1<<20:
		s.members = CloneWithRoom(s.members, count)
	default:
		t.ReserveGrowth(count+count/4, memberSize)
	}
}

func (s *Set) resizeWithSpare() {
	if s.length > 50000 {
		s.Resize(s.length * 2)
	} else {
		s.Resize(s.length * 4)
	}
}

func (s *Set) put(slot int, m member) {
	if s.slots[slot] == 0 {
		s.filled++
	}
	s.members = append(s.members, m)
	s.slots[slot] = int32(len(s.members))
	s.length++
	s.version++
	if !isInteger(m.key) {
		s.others++
	}
}

func isInteger(key Value) bool {
	switch key.(type) {
	case Int:
		return true
	case *Str, *Tuple:
		return false
	}
	return AsInt(key) != nil
}

// compact drops removed members once they are the majority. No slot moves.
func (s *Set) compact() {
	if s.length >= len(s.members)/2 || len(s.members) < len(s.slots)/4 {
		return
	}
	moved := make([]int32, len(s.members))
	live := s.members[:0]
	for position, m := range s.members {
		if m.key != nil {
			live = append(live, m)
			moved[position] = int32(len(live))
		}
	}
	clear(s.members[len(live):])
	s.members, s.first = live, 0
	for slot, position := range s.slots {
		if position > 0 {
			s.slots[slot] = moved[position-1]
		}
	}
}

// Resize moves the members, in slot order, to the smallest table with more than atLeast slots.
func (s *Set) Resize(atLeast int) {
	size := smallestSet
	for size <= atLeast {
		size *= 2
	}
	if size == smallestSet && len(s.slots) == smallestSet && s.filled == s.length {
		return
	}
	old := s.slots
	s.slots, s.filled = make([]int32, size), s.length
	s.version++
	for _, position := range old {
		if position > 0 {
			s.slots[s.freeSlot(s.members[position-1].hash)] = position
		}
	}
}

func (s *Set) freeSlot(hash int64) int {
	p := s.probe(hash)
	for s.slots[p.slot()] != 0 {
		p.advance()
	}
	return p.slot()
}

// makeRoom resizes once, before a known number of keys are added.
func (s *Set) makeRoom(t *Thread, count int) {
	if (s.filled+count)*5 >= (max(len(s.slots), smallestSet)-1)*3 {
		t.Reserve(s.length+count, memberSize)
		s.Resize((s.length + count) * 2)
	}
}
