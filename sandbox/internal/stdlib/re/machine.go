package re

import (
	"slices"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// mode says where a match must start and end. The zero mode searches.
type mode uint8

const (
	atStart mode = 1 << iota
	toEnd
	// advancing refuses an empty match where the search starts.
	advancing
)

// step is an entry of the stack: a choice that is left to try, or a register's earlier value.
type step struct {
	// pc is where to go on, or for a register the complement of its slot.
	pc int32
	// resumes means that the instruction at pc has more to try, by its own reading of extra.
	resumes bool
	// position is in the text, or is the register's value.
	position, extra int
}

const (
	stepSize = 24
	// longestKeptStack bounds what one search leaves to the next.
	longestKeptStack = 1 << 12
)

// machine runs programs by backtracking. It calls no Python, so an interpreter needs only one.
// Whatever can repeat ticks, which is why it is no library's: none can be stopped in mid-search.
type machine struct {
	*program
	t *o.Thread
	// text ends where the search must.
	text      string
	registers []int
	stack     []step
}

// find looks for a match from an offset, and returns the registers, which last until the next call, or nil.
func (m *machine) find(t *o.Thread, p *program, text string, from int, how mode) []int {
	m.t, m.program, m.text = t, p, text
	m.registers = slices.Grow(m.registers[:0], p.registerCount)[:p.registerCount]
	for i := range m.registers {
		m.registers[i] = -1
	}
	isFound := m.search(from, how)
	if m.text, m.program = "", nil; cap(m.stack) > longestKeptStack {
		m.stack = nil
	}
	if !isFound {
		return nil
	}
	return m.registers
}

func (m *machine) search(start int, how mode) bool {
	text, refusedEnd := m.text, -1
	if how&advancing != 0 {
		refusedEnd = start
	}
	if how&atStart != 0 || m.isAnchored {
		return m.first.allows(text, start) && m.attempt(start, refusedEnd, how&toEnd != 0)
	}
	for ; start <= len(text); start = m.after(start) {
		if m.prefix != "" {
			distance := strings.Index(text[start:], m.prefix)
			if start += distance; distance < 0 {
				return false
			}
		} else if first := m.first; first != nil {
			for start < len(text) && !first.has(text[start]) {
				start++
			}
			if start == len(text) {
				return false
			}
		}
		if m.attempt(start, refusedEnd, false) {
			return true
		}
		if m.leadingRun != nil {
			start = m.leadingRun.skip(text, start, unbounded)
		}
	}
	return false
}

// after and before step over one character.
func (m *machine) after(at int) int {
	for at++; !m.isBytes && at < len(m.text) && !utf8.RuneStart(m.text[at]); {
		at++
	}
	return at
}

func (m *machine) before(at int) int {
	for at--; !m.isBytes && at > 0 && !utf8.RuneStart(m.text[at]); {
		at--
	}
	return at
}

func (m *machine) push(s step) {
	if len(m.stack) == cap(m.stack) {
		m.grow()
	}
	m.stack = append(m.stack, s)
}

func (m *machine) grow() {
	// The old stack lives while it doubles.
	if full := m.stack; int64(len(full))*3*stepSize > m.t.MemoryLimit() {
		m.stack = nil
		panic(o.MemoryError.New().WithHint("The pattern has too many places to backtrack to; the sandbox's memory limit is %d MiB.",
			m.t.MemoryLimit()>>20))
	}
	m.stack = append(make([]step, 0, 2*len(m.stack)+64), m.stack...)
}

func (m *machine) set(slot int32, value int) {
	m.push(step{pc: ^slot, position: m.registers[slot]})
	m.registers[slot] = value
}

// attempt matches at one position. If it fails, the registers are as they were.
func (m *machine) attempt(start, refusedEnd int, mustEnd bool) bool {
	code, text, registers := m.code, m.text, m.registers
	pc, at := int32(0), start
	m.stack = m.stack[:0]
	for {
		i, holds := &code[pc], true
		pc++
		switch i.op {
		case opText:
			holds = at < len(text) && text[at] == i.text[0] && strings.HasPrefix(text[at:], i.text)
			at += len(i.text)
		case opClass:
			size := i.class.step(text, at)
			at, holds = at+size, size > 0
		case opRun, opHeldRun, opLazyRun:
			at, holds = m.startRun(pc-1, at)
		case opChoice:
			pc, holds = m.choose(pc-1, at, 0)
		case opFork, opLazyFork:
			pc = m.fork(i, pc, at, i.op == opLazyFork)
		case opJump:
			m.t.Tick()
			pc = i.target
		case opAnchor:
			holds = m.isAtAnchor(i, at)
		case opOpen:
			m.set(i.slot, at)
		case opClose:
			m.set(i.slot, at)
			m.set(int32(m.lastSlot), int(i.slot/2))
		case opLoopStart:
			m.set(i.slot, 0)
			m.set(i.slot+1, -1)
		case opLoop, opLazyLoop:
			// An optional round that took nothing is the last.
			if count := registers[i.slot]; count >= i.most && i.most != unbounded || count >= i.least && at == registers[i.slot+1] {
				pc = i.target
			} else if count >= i.least {
				pc = m.fork(i, pc, at, i.op == opLazyLoop)
			}
		case opRound:
			if registers[i.slot] >= i.least {
				m.set(i.slot+1, at)
			}
			m.set(i.slot, registers[i.slot]+1)
		case opMark:
			m.set(i.slot+1, at)
			m.set(i.slot, len(m.stack)+1)
		case opCut, opPeek:
			height := registers[i.slot]
			m.stack = m.stack[:height+len(slices.DeleteFunc(m.stack[height:], func(s step) bool { return s.pc >= 0 }))]
			if i.op == opPeek {
				at = registers[i.slot+1]
			}
		case opDeny:
			m.undoTo(registers[i.slot])
			holds = false
		case opBack:
			for count := 0; count < i.least && holds; count++ {
				at, holds = m.before(at), at > 0
			}
		case opRefer:
			at, holds = m.refer(i, at)
		case opIfSet:
			if registers[i.slot+1] < max(registers[i.slot], 0) {
				pc = i.target
			}
		case opMatch:
			if holds = at != refusedEnd && (!mustEnd || at == len(text)); holds {
				registers[0], registers[1] = start, at
				return true
			}
		}
		if !holds {
			if pc, at, holds = m.backtrack(); !holds {
				return false
			}
		}
	}
}

// backtrack returns where the latest choice that is left goes on.
func (m *machine) backtrack() (pc int32, at int, holds bool) {
	for m.t.Tick(); len(m.stack) > 0; {
		s := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		switch {
		case s.pc < 0:
			m.registers[^s.pc] = s.position
			continue
		case !s.resumes:
			return s.pc, s.position, true
		}
		switch pc, at = s.pc+1, s.position; m.code[s.pc].op {
		case opChoice:
			pc, holds = m.choose(s.pc, at, s.extra)
		case opRun:
			at, holds = m.giveBack(s.pc, m.before(at), s.extra)
		default:
			if size := m.code[s.pc].class.step(m.text, at); size > 0 {
				at, holds = m.takeMore(s.pc, at+size, s.extra-1)
			}
		}
		if holds {
			return pc, at, true
		}
	}
	return 0, 0, false
}

func (m *machine) undoTo(height int) {
	for _, s := range slices.Backward(m.stack[height:]) {
		if s.pc < 0 {
			m.registers[^s.pc] = s.position
		}
	}
	m.stack = m.stack[:height]
}

// fork chooses between the next instruction and the target, and leaves the other to try, unless that can't match here.
func (m *machine) fork(i *instruction, next int32, at int, isLazy bool) int32 {
	switch {
	case !i.first.allows(m.text, at):
		return i.target
	case !i.follow.allows(m.text, at):
		return next
	case isLazy:
		m.push(step{pc: next, position: at})
		return i.target
	}
	m.push(step{pc: i.target, position: at})
	return next
}

// choose takes the first branch that can match here, after those that have been tried.
func (m *machine) choose(pc int32, at, tried int) (target int32, holds bool) {
	branches := m.code[pc].choice.at(m.text, at)
	for index := tried; index < len(branches); index++ {
		if !branches[index].first.allows(m.text, at) {
			continue
		}
		if holds {
			m.push(step{pc, true, at, index})
			break
		}
		target, holds = branches[index].target, true
	}
	return target, holds
}

func (m *machine) startRun(pc int32, at int) (end int, holds bool) {
	i := &m.code[pc]
	for range i.least {
		size := i.class.step(m.text, at)
		if at += size; size == 0 {
			return at, false
		}
	}
	optional := i.most - i.least
	if i.most == unbounded {
		optional = len(m.text)
	}
	switch i.op {
	case opLazyRun:
		return m.takeMore(pc, at, optional)
	case opHeldRun:
		return i.class.skip(m.text, at, optional), true
	}
	return m.giveBack(pc, i.class.skip(m.text, at, optional), at)
}

// giveBack ends a greedy run at the last position, down to shortest, where what follows can match.
func (m *machine) giveBack(pc int32, at, shortest int) (end int, holds bool) {
	for follow := m.code[pc].follow; at >= shortest; at = m.before(at) {
		if follow.allows(m.text, at) {
			if at > shortest {
				m.push(step{pc, true, at, shortest})
			}
			return at, true
		}
	}
	return at, false
}

// takeMore ends a lazy run at the first position where what follows can match, within a count of characters.
func (m *machine) takeMore(pc int32, at, left int) (end int, holds bool) {
	i := &m.code[pc]
	for ; !i.follow.allows(m.text, at); left-- {
		size := i.class.step(m.text, at)
		if at += size; size == 0 || left == 0 {
			return at, false
		}
	}
	if left > 0 {
		m.push(step{pc, true, at, left})
	}
	return at, true
}

func (m *machine) isAtAnchor(i *instruction, at int) bool {
	text, isMultiline := m.text, i.flags&flagMultiline != 0
	switch i.least {
	case 'A':
		return at == 0
	case 'Z':
		return at == len(text)
	case '^':
		return at == 0 || isMultiline && text[at-1] == '\n'
	case '$':
		return at == len(text) || text[at] == '\n' && (isMultiline || at == len(text)-1)
	}
	isASCII := m.isBytes || i.flags&flagASCII != 0
	isAfterWord := at > 0 && isWordAt(text, m.before(at), isASCII)
	// In Python 3.13, \B fails on an empty text.
	return text != "" && (isAfterWord != (at < len(text) && isWordAt(text, at, isASCII))) == (i.least == 'b')
}

func isWordAt(text string, at int, isASCII bool) bool {
	if c := text[at]; c < utf8.RuneSelf || isASCII {
		return c|0x20-'a' < 26 || c-'0' < 10 || c == '_'
	}
	r, _ := wtf8.Decode(text[at:])
	return isWordChar(r)
}

func (m *machine) refer(i *instruction, at int) (end int, holds bool) {
	start, stop := m.registers[i.slot], m.registers[i.slot+1]
	if start < 0 || stop < start {
		return at, false
	}
	if i.flags&flagIgnoreCase == 0 {
		return at + stop - start, strings.HasPrefix(m.text[at:], m.text[start:stop])
	}
	lowerAt := func(at int) rune {
		r := rune(m.text[at])
		if !m.isBytes {
			r, _ = wtf8.Decode(m.text[at:])
		}
		return lowered(r, m.isBytes || i.flags&flagASCII != 0)
	}
	for ; start < stop; start, at = m.after(start), m.after(at) {
		if at >= len(m.text) || lowerAt(start) != lowerAt(at) {
			return at, false
		}
	}
	return at, true
}
