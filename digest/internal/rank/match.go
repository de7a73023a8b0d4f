package rank

import (
	"math"
	"slices"
)

// termSet numbers the terms of a task. Every term of the corpus is looked up in it, which a map is too slow for.
type termSet struct {
	// slots is at most an eighth full. Each holds a number plus one, or zero.
	slots []int32
	terms []term
	// mayHave is 1 at the top 16 bits of each term. It rules out most others without a branch to mispredict.
	mayHave [1 << 16]uint8
}

func newTermSet(terms []term) *termSet {
	size := 1 << 12
	for size < 8*len(terms) {
		size *= 2
	}
	s := &termSet{slots: make([]int32, size)}
	for _, t := range terms {
		if slot := s.slot(t); *slot == 0 {
			s.terms = append(s.terms, t)
			*slot, s.mayHave[t>>16] = int32(len(s.terms)), 1
		}
	}
	return s
}

func (s *termSet) slot(t term) *int32 {
	for i := int(t >> 8); ; i++ {
		if slot := &s.slots[i&(len(s.slots)-1)]; *slot == 0 || s.terms[*slot-1] == t {
			return slot
		}
	}
}

// number is -1 for a term that is not in the set.
func (s *termSet) number(t term) int32 { return *s.slot(t) - 1 }

type hit struct{ term, count int32 }

// matches says which of a task's terms each of some texts has.
type matches struct {
	// hits has those of each text.
	hits [][]hit
	// room is where the next text's hits go.
	room    []hit
	lengths []int32
	// texts counts those that have each term.
	texts []int32
	// saturation is the count at which a term gives half of what it can.
	saturation float64
	// likely is add's scratch space.
	likely []term
}

func (s *termSet) newMatches(texts int) *matches {
	return &matches{hits: make([][]hit, 0, texts), lengths: make([]int32, 0, texts), texts: make([]int32, len(s.terms)), saturation: 1.2}
}

// begin gives an empty list that has room for that many hits.
func (m *matches) begin(most int) []hit {
	const block = 8 << 10
	if cap(m.room) < most {
		m.room = make([]hit, 0, max(most, block))
	}
	return m.room
}

func (m *matches) end(hits []hit, length int32) {
	for _, found := range hits {
		m.texts[found.term]++
	}
	m.hits, m.lengths, m.room = append(m.hits, hits), append(m.lengths, length), hits[len(hits):]
}

func (m *matches) add(s *termSet, text bag) {
	m.likely = slices.Grow(m.likely[:0], len(text.entries))
	likely, count := m.likely[:len(text.entries)], 0
	for _, entry := range text.entries {
		likely[count] = entry
		count += int(s.mayHave[entry>>16])
	}
	hits := m.begin(count)
	for _, entry := range likely[:count] {
		if number := s.number(entry &^ maxCount); number >= 0 {
			hits = append(hits, hit{number, int32(entry & maxCount)})
		}
	}
	m.end(hits, text.length)
}

func (m *matches) extend(later *matches) {
	m.hits, m.lengths = append(m.hits, later.hits...), append(m.lengths, later.lengths...)
	for term, count := range later.texts {
		m.texts[term] += count
	}
}

// merged takes several texts for one, such as the passages of a file. parts calls add with each that a group has.
func (m *matches) merged(groups int, parts func(group int, add func(text int))) *matches {
	all := &matches{texts: make([]int32, len(m.texts)), saturation: m.saturation}
	counts := make([]int32, len(m.texts))
	var terms []int32
	var length int32
	add := func(text int) {
		length += m.lengths[text]
		for _, found := range m.hits[text] {
			if counts[found.term] == 0 {
				terms = append(terms, found.term)
			}
			counts[found.term] += found.count
		}
	}
	for group := range groups {
		terms, length = terms[:0], 0
		parts(group, add)
		hits := all.begin(len(terms))
		for _, term := range terms {
			hits, counts[term] = append(hits, hit{term, counts[term]}), 0
		}
		all.end(hits, length)
	}
	return all
}

// rare multiplies the weight of each term by its inverse document frequency.
func (m *matches) rare(weights []float64) []float64 {
	worth := make([]float64, len(weights))
	for term, weight := range weights {
		if having := float64(m.texts[term]); weight > 0 {
			worth[term] = weight * math.Log(1+(float64(len(m.hits))-having+0.5)/(having+0.5))
		}
	}
	return worth
}

// scores gives each text's Okapi BM25 for terms of those weights.
func (m *matches) scores(weights []float64) []float64 { return m.sums(m.rare(weights)) }

// sums is scores, with the worth of each term given.
func (m *matches) sums(worth []float64) []float64 {
	const lengthShare = 0.75
	total, filled := 1.0, 1.0
	for _, length := range m.lengths {
		total, filled = total+float64(length), filled+float64(min(length, 1))
	}
	scores := make([]float64, len(m.hits))
	for text := range scores {
		half, score := m.saturation*(1-lengthShare+lengthShare*float64(m.lengths[text])*filled/total), 0.0
		for _, found := range m.hits[text] {
			if worth := worth[found.term]; worth > 0 {
				score += worth * float64(found.count) / (float64(found.count) + half)
			}
		}
		scores[text] = score
	}
	return scores
}
