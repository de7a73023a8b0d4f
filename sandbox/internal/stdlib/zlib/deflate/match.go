package deflate

import "encoding/binary"

// match is a repeat of earlier text, if it has at least shortestMatch bytes.
type match struct{ length, distance int }

// effort is how hard a level searches.
type effort struct {
	// After a match of good bytes, a better one gets a quarter of the tries.
	good int
	// A lazy level doesn't try to better a match of patience bytes; a greedy one doesn't index inside a longer one.
	patience int
	// A match of enough bytes ends the search.
	enough int
	tries  int
}

const firstLazyLevel = 4

var efforts = [...]effort{
	1: {4, 4, 8, 4},
	2: {4, 5, 16, 8},
	3: {4, 6, 32, 32},
	4: {4, 4, 16, 16},
	5: {8, 16, 32, 32},
	6: {8, 16, 128, 128},
	7: {8, 32, 128, 256},
	8: {32, 128, 258, 1024},
	9: {32, 258, 258, 4096},
}

// compress encodes what input it can, and reports whether all of it is in finished blocks.
func (e *Encoder) compress(flush Flush) (isDrained bool) {
	step, view := (*Encoder).stepLazily, fullView
	switch {
	case e.options.Strategy == HuffmanOnly:
		step, view = (*Encoder).stepByLiteral, 1
	case e.options.Strategy == RunsOnly:
		step, view = (*Encoder).stepByRun, longestMatch+1
	case e.options.Level < firstLazyLevel:
		step = (*Encoder).stepGreedily
	}
	for {
		if e.ahead < view {
			if e.refill(); e.ahead < view && flush == NoFlush {
				return false
			} else if e.ahead == 0 {
				break
			}
		}
		step(e)
	}
	if e.isHolding {
		e.symbols, e.isHolding = append(e.symbols, symbol{value: uint16(e.text[e.position-1])}), false
	}
	e.unindexed = min(e.position, shortestMatch-1)
	if flush == Finish || len(e.symbols) > 0 {
		e.endBlock(flush == Finish)
	}
	return true
}

func (e *Encoder) advance(count int) {
	e.position += count
	e.ahead -= count
}

// emit adds a symbol whose text ends at position.
func (e *Encoder) emit(m match) {
	next := symbol{value: uint16(e.text[e.position-1])}
	if m.length >= shortestMatch {
		next = symbol{value: uint16(m.length), distance: uint16(m.distance)}
	}
	if e.symbols = append(e.symbols, next); len(e.symbols) == e.maxSymbols {
		e.endBlock(false)
	}
}

func (e *Encoder) stepByLiteral() {
	e.advance(1)
	e.emit(match{})
}

func (e *Encoder) stepByRun() {
	length := 0
	for e.position > 0 && length < min(e.ahead, longestMatch) && e.text[e.position+length] == e.text[e.position-1] {
		length++
	}
	if length < shortestMatch {
		length = 1
	}
	e.advance(length)
	e.emit(match{length, 1})
}

func (e *Encoder) stepGreedily() {
	found := e.search(e.candidate(), 0)
	if found.length <= efforts[e.options.Level].patience && e.ahead-found.length >= shortestMatch {
		for i := 1; i < found.length; i++ {
			e.index(e.position + i)
		}
	}
	e.advance(max(found.length, 1))
	e.emit(found)
}

func (e *Encoder) stepLazily() {
	// Such matches cost more bits than their literals.
	const farForShortest, shortestFiltered = 4096, 6
	var found match
	if candidate := e.candidate(); e.held.length < efforts[e.options.Level].patience {
		found = e.search(candidate, e.held.length)
	}
	if found.length == shortestMatch && found.distance > farForShortest || found.length < shortestFiltered && e.options.Strategy == Filtered {
		found = match{}
	}
	if rest := e.held.length - 1; rest > 0 && found.length == 0 {
		for i := 1; i < rest && i+shortestMatch <= e.ahead; i++ {
			e.index(e.position + i)
		}
		e.advance(rest)
		e.emit(e.held)
		e.held, e.isHolding = match{}, false
		return
	}
	if e.isHolding {
		e.emit(match{})
	}
	e.held, e.isHolding = found, true
	e.advance(1)
}

// candidate indexes position, and returns the nearest place that may match it, or 0.
func (e *Encoder) candidate() int {
	if e.ahead < shortestMatch {
		return 0
	}
	return e.index(e.position)
}

// search walks a chain for the nearest of the longest matches. It finds none unless that has over toBeat bytes.
func (e *Encoder) search(candidate, toBeat int) (best match) {
	text, position, earlier := e.text, e.position, e.earlier
	if candidate == 0 || position-candidate > e.maxDistance() || toBeat >= e.ahead {
		return best
	}
	e.limits.Tick()
	level := &efforts[e.options.Level]
	tries, enough, oldest := level.tries, min(level.enough, e.ahead), max(0, position-e.maxDistance())
	if toBeat >= level.good {
		tries /= 4
	}
	toBeat = max(toBeat, shortestMatch-1)
	// A longer match must agree where the best so far ends, which rules most candidates out at once.
	ending := binary.LittleEndian.Uint16(text[position+toBeat-1:])
	for ; tries > 0; tries-- {
		if binary.LittleEndian.Uint16(text[candidate+toBeat-1:]) == ending {
			if length := min(commonLength(text, candidate, position), e.ahead); length > toBeat {
				if best, toBeat = (match{length, position - candidate}), length; length >= enough {
					break
				}
				ending = binary.LittleEndian.Uint16(text[position+toBeat-1:])
			}
		}
		if candidate = int(earlier[candidate&(len(earlier)-1)]); candidate <= oldest {
			break
		}
	}
	return best
}
