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
	hits []hit
	// ends has where each text's hits end.
	ends    []int
	lengths []int32
	// texts counts those that have each term.
	texts []int32
	// saturation is the count at which a term gives half of what it can.
	saturation float64
	// likely is add's scratch space.
	likely []term
}

// newMatches makes room for that many texts, with the hits that a report of some length has in a function.
func (s *termSet) newMatches(texts int) *matches {
	return &matches{
		hits: make([]hit, 0, 12*texts), ends: make([]int, 0, texts), lengths: make([]int32, 0, texts),
		texts: make([]int32, len(s.terms)), saturation: 1.2,
	}
}

func (m *matches) add(s *termSet, text bag) {
	m.likely = slices.Grow(m.likely[:0], len(text.entries))
	likely, count := m.likely[:len(text.entries)], 0
	for _, entry := range text.entries {
		likely[count] = entry
		count += int(s.mayHave[entry>>16])
	}
	for _, entry := range likely[:count] {
		if number := s.number(entry &^ maxCount); number >= 0 {
			m.hits = append(m.hits, hit{number, int32(entry & maxCount)})
			m.texts[number]++
		}
	}
	m.ends, m.lengths = append(m.ends, len(m.hits)), append(m.lengths, text.length)
}

func (m *matches) of(text int) []hit {
	if text == 0 {
		return m.hits[:m.ends[0]]
	}
	return m.hits[m.ends[text-1]:m.ends[text]]
}

// merged takes several texts for one, such as the passages of a file. parts calls add with each that a group has.
func (m *matches) merged(groups int, parts func(group int, add func(text int))) *matches {
	all := &matches{hits: make([]hit, 0, len(m.hits)/4), texts: make([]int32, len(m.texts)), saturation: m.saturation}
	// places has, for each term, one more than where its last hit is.
	places := make([]int, len(m.texts))
	var start int
	var length int32
	add := func(text int) {
		length += m.lengths[text]
		for _, found := range m.of(text) {
			if place := places[found.term]; place > start {
				all.hits[place-1].count += found.count
				continue
			}
			all.hits = append(all.hits, found)
			places[found.term] = len(all.hits)
			all.texts[found.term]++
		}
	}
	for group := range groups {
		start, length = len(all.hits), 0
		parts(group, add)
		all.ends, all.lengths = append(all.ends, len(all.hits)), append(all.lengths, length)
	}
	return all
}

// rare multiplies the weight of each term by its inverse document frequency.
func (m *matches) rare(weights []float64) []float64 {
	worth := make([]float64, len(weights))
	for term, weight := range weights {
		if having := float64(m.texts[term]); weight > 0 {
			worth[term] = weight * math.Log(1+(float64(len(m.ends))-having+0.5)/(having+0.5))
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
	scores := make([]float64, len(m.ends))
	for text := range scores {
		half, score := m.saturation*(1-lengthShare+lengthShare*float64(m.lengths[text])*filled/total), 0.0
		for _, found := range m.of(text) {
			if worth := worth[found.term]; worth > 0 {
				score += worth * float64(found.count) / (float64(found.count) + half)
			}
		}
		scores[text] = score
	}
	return scores
}
