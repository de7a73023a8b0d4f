package linematch

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

const (
	// maxStates tables of 128 int32 take 1 MiB.
	maxStates = 2048
	// maxInstructions bounds the work of one new step, and maxWideSteps the memory for characters outside ASCII.
	maxInstructions = 4096
	maxWideSteps    = 1 << 15
)

// A step leads to a state, given as its offset in the table, or to one of these.
const (
	unknown int32 = -1 - iota
	matched
	gaveUp
)

// automaton says whether a text holds a match, in one table lookup for a byte. It runs regexp's own program
// on every position at once, and remembers each set of instructions that it meets as a state.
type automaton struct {
	program *syntax.Prog
	states  []state
	offsets map[string]int32
	ascii   []int32
	wide    map[wideStep]int32
	// isVisited is reach's, by instruction.
	isVisited []bool
}

type state struct {
	// pending holds the instructions that follow the last character, before any that takes no character has run.
	pending []uint32
	// previous stands for that character's kind: -1 at the start, '\n', 'a' for a word's, or ' '.
	previous rune
	// atEnd is matched, unknown, or 0 for no match.
	atEnd int32
}

type wideStep struct {
	from int32
	r    rune
}

func newAutomaton(program *syntax.Prog) *automaton {
	a := &automaton{program: program, offsets: map[string]int32{}, wide: map[wideStep]int32{}, isVisited: make([]bool, len(program.Inst))}
	a.offsetOf(nil, -1)
	return a
}

// matches is not sure once a pattern has needed more states than there is room for.
func (a *automaton) matches(text []byte) (isMatch, isSure bool) {
	if len(a.program.Inst) > maxInstructions {
		return false, false
	}
	at, table := int32(0), a.ascii
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf {
			if next := table[at+int32(c)]; next >= 0 {
				at = next
				i++
				continue
			}
		}
		r, size := utf8.DecodeRune(text[i:])
		if at = a.follow(at, r); at < 0 {
			return at == matched, at == matched
		}
		i, table = i+size, a.ascii
	}
	last := &a.states[at/utf8.RuneSelf]
	if last.atEnd == unknown {
		if last.atEnd = 0; a.reach(*last, -1) == nil {
			last.atEnd = matched
		}
	}
	return last.atEnd == matched, true
}

func (a *automaton) follow(from int32, r rune) int32 {
	if r < utf8.RuneSelf {
		if a.ascii[from+r] == unknown {
			next := a.step(from, r)
			a.ascii[from+r] = next
		}
		return a.ascii[from+r]
	}
	next, isKnown := a.wide[wideStep{from, r}]
	if !isKnown {
		if len(a.wide) == maxWideSteps {
			return gaveUp
		}
		next = a.step(from, r)
		a.wide[wideStep{from, r}] = next
	}
	return next
}

func (a *automaton) step(from int32, r rune) int32 {
	waiting := a.reach(a.states[from/utf8.RuneSelf], r)
	if waiting == nil {
		return matched
	}
	var pending []uint32
	for _, instruction := range waiting {
		op := instruction.Op
		if op == syntax.InstRuneAny || op == syntax.InstRuneAnyNotNL && r != '\n' || op != syntax.InstRuneAnyNotNL && instruction.MatchRune(r) {
			pending = append(pending, instruction.Out)
		}
	}
	slices.Sort(pending)
	switch {
	case syntax.IsWordChar(r):
		r = 'a'
	case r != '\n':
		r = ' '
	}
	return a.offsetOf(slices.Compact(pending), r)
}

// reach gives the instructions that wait for a character, from a state or from the program's start.
// It gives nil if a match ends here.
func (a *automaton) reach(from state, next rune) []*syntax.Inst {
	holds := syntax.EmptyOpContext(from.previous, next)
	waiting := []*syntax.Inst{}
	clear(a.isVisited)
	for stack := append([]uint32{uint32(a.program.Start)}, from.pending...); len(stack) > 0; {
		index := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; a.isVisited[index] {
			continue
		}
		a.isVisited[index] = true
		switch instruction := &a.program.Inst[index]; instruction.Op {
		case syntax.InstMatch:
			return nil
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, instruction.Out, instruction.Arg)
		case syntax.InstCapture, syntax.InstNop:
			stack = append(stack, instruction.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(instruction.Arg)&^holds == 0 {
				stack = append(stack, instruction.Out)
			}
		default:
			waiting = append(waiting, instruction)
		}
	}
	return waiting
}

func (a *automaton) offsetOf(pending []uint32, previous rune) int32 {
	key := []byte{byte(previous)}
	for _, index := range pending {
		key = binary.AppendUvarint(key, uint64(index))
	}
	offset, isKnown := a.offsets[string(key)]
	if isKnown {
		return offset
	}
	if len(a.states) == maxStates {
		return gaveUp
	}
	offset = int32(len(a.ascii))
	a.offsets[string(key)] = offset
	a.states = append(a.states, state{pending, previous, unknown})
	a.ascii = append(a.ascii, slices.Repeat([]int32{unknown}, utf8.RuneSelf)...)
	return offset
}
