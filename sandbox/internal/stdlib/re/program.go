package re

import (
	"slices"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

type opcode uint8

// An instruction goes on with the next, unless it says otherwise. Its registers are named by slot.
const (
	opText     opcode = iota
	opClass           // one character
	opRun             // least to most characters, giving them back one by one
	opHeldRun         // the same, giving none back
	opLazyRun         // least characters, and then one more each time
	opChoice          // the first of branches that can match, and then the others
	opFork            // the next instruction, and then target
	opLazyFork        // target, and then the next instruction
	opJump
	opAnchor
	opOpen
	opClose
	opLoopStart // sets a loop's count, in slot, and where its last optional round began, in the one after
	opLoop      // decides between another round and target
	opLazyLoop
	opRound // counts a round
	opMark  // notes the height of the stack, in slot, and the position, in the one after
	opCut   // forgets the choices since opMark
	opPeek  // the same, and goes back to its position
	opDeny  // undoes all since opMark, and fails
	opBack  // steps back by least characters
	opRefer
	opIfSet // goes to target unless the group has matched
	opMatch
)

type instruction struct {
	op           opcode
	slot, target int32
	// least and most are counts. For opAnchor, least is the symbol.
	least, most int
	flags       int
	text        string
	class       *class
	// follow is what can come after a run, or at target; first is what can come at the next instruction.
	follow, first *byteSet
	choice        *choice
}

type choice struct {
	branches []branch
	// viable lists, for a byte that has been met, the branches that can start with it. It is nil for few branches.
	viable *[256][]branch
}

type branch struct {
	first  *byteSet
	target int32
}

// mostScanned is how many branches are quicker to look through than to list by byte.
const mostScanned = 6

func (c *choice) at(text string, position int) []branch {
	if c.viable == nil || position >= len(text) {
		return c.branches
	}
	known := &c.viable[text[position]]
	if *known == nil {
		*known = slices.Clip(slices.DeleteFunc(slices.Clone(c.branches), func(b branch) bool { return !b.first.allows(text, position) }))
	}
	return *known
}

// program is a compiled pattern. Its first registers hold the spans of the groups, and the group that closed last.
type program struct {
	code []instruction
	// lastSlot is the register of the group that closed last.
	lastSlot, registerCount int
	isBytes                 bool
	// first is what a match can start with, and prefix what each must.
	first  *byteSet
	prefix string
	// leadingRun is the class of an unbounded run that every match starts with, or nil. Once that has
	// failed, so must it from any later character that it took.
	leadingRun *class
	isAnchored bool
}

type compiler struct {
	*program
	t       *o.Thread
	classes map[classKey]*class
	firsts  map[*node]*byteSet
}

// classKey is a class of at most one span, of which patterns have many alike.
type classKey struct {
	span       span
	categories string
	flags      int
	isNegated  bool
}

const instructionSize = 96

func newProgram(t *o.Thread, p *pattern) *program {
	c := compiler{&program{lastSlot: 2 * len(p.groups), registerCount: 2*len(p.groups) + 1, isBytes: p.isBytes}, t, map[classKey]*class{}, map[*node]*byteSet{}}
	c.node(p.root, nil)
	c.emit(instruction{op: opMatch})
	c.first = c.startOf(p.root, nil)
	start := c.code[slices.IndexFunc(c.code, func(i instruction) bool { return i.op != opOpen })]
	switch {
	case start.op == opText:
		c.prefix = start.text
	case start.op == opAnchor:
		c.isAnchored = start.least == 'A' || start.least == '^' && start.flags&flagMultiline == 0
	case (start.op == opRun || start.op == opHeldRun) && start.most == unbounded:
		if !slices.ContainsFunc(c.code, func(i instruction) bool { return i.op == opRefer }) {
			c.leadingRun = start.class
		}
	}
	return c.program
}

func (c *compiler) emit(i instruction) int {
	c.t.Reserve(len(c.code), 2*instructionSize)
	c.code = append(c.code, i)
	return len(c.code) - 1
}

// land makes the next instruction the target of another.
func (c *compiler) land(from int) { c.code[from].target = int32(len(c.code)) }

func (c *compiler) newSlots() int32 {
	c.registerCount += 2
	return int32(c.registerCount - 2)
}

func (c *compiler) class(n *node) *class {
	key := classKey{span{-1, -1}, n.set.categories, n.flags & (flagIgnoreCase | flagASCII), n.set.isNegated}
	if len(n.set.spans) > 1 {
		if n.class == nil {
			n.class = newClass(n.set, n.flags, c.isBytes)
		}
		return n.class
	} else if len(n.set.spans) == 1 {
		key.span = n.set.spans[0]
	}
	if c.classes[key] == nil {
		c.classes[key] = newClass(n.set, n.flags, c.isBytes)
	}
	return c.classes[key]
}

// literal returns the bytes of a node that is just one character, or "".
func (c *compiler) literal(n *node) string {
	if n.kind != characters || n.set.isNegated || n.set.categories != "" || len(n.set.spans) != 1 {
		return ""
	}
	r := n.set.spans[0].low
	switch {
	case r != n.set.spans[0].high || n.flags&flagIgnoreCase != 0 && (r >= utf8.RuneSelf || isASCIILetter(r)):
		return ""
	case c.isBytes:
		return string([]byte{byte(r)})
	}
	return wtf8.String(r)
}

// startOf returns what can come first, of a node and then of what follows it.
func (c *compiler) startOf(n *node, follow *byteSet) *byteSet {
	if n.width.least > 0 {
		return c.consumedFirst(n)
	}
	return union(c.consumedFirst(n), follow)
}

// consumedFirst returns what a node starts with, if it takes anything.
func (c *compiler) consumedFirst(n *node) *byteSet {
	first, isKnown := c.firsts[n]
	if isKnown {
		return first
	}
	first = &byteSet{}
	switch literal := c.literal(n); {
	case literal != "":
		first.add(literal[0])
		return first
	case n.kind == characters:
		return &c.class(n).first
	case n.kind == backreference:
		return nil
	case !n.isLookaround():
		for _, child := range n.children {
			if first = union(first, c.consumedFirst(child)); n.kind == sequence && child.width.least > 0 {
				break
			}
		}
	}
	c.firsts[n] = first
	return first
}

// node compiles a part of the pattern, after which only follow can come.
func (c *compiler) node(n *node, follow *byteSet) {
	c.t.Tick()
	switch n.kind {
	case sequence:
		c.sequence(n.children, follow)
	case alternatives:
		c.alternatives(n.children, follow)
	case characters:
		if literal := c.literal(n); literal != "" {
			c.emit(instruction{op: opText, text: literal})
		} else {
			c.emit(instruction{op: opClass, class: c.class(n)})
		}
	case anchor:
		c.emit(instruction{op: opAnchor, least: int(n.symbol), flags: n.flags})
	case capture:
		c.emit(instruction{op: opOpen, slot: int32(2 * n.group)})
		c.node(n.children[0], follow)
		c.emit(instruction{op: opClose, slot: int32(2*n.group + 1)})
	case atomicGroup:
		c.atomic(opCut, func() { c.node(n.children[0], nil) })
	case lookahead, lookbehind:
		c.lookaround(n)
	case repeat:
		c.repeat(n, follow)
	case backreference:
		c.emit(instruction{op: opRefer, slot: int32(2 * n.group), flags: n.flags})
	case conditional:
		test := c.emit(instruction{op: opIfSet, slot: int32(2 * n.group)})
		c.node(n.children[0], follow)
		end := c.emit(instruction{op: opJump})
		c.land(test)
		c.node(n.children[1], follow)
		c.land(end)
	}
}

func (c *compiler) sequence(items []*node, follow *byteSet) {
	follows := make([]*byteSet, len(items))
	for i := len(items) - 1; i >= 0; i-- {
		// A literal has no use for what follows it, and hides that from what comes before.
		if follows[i] = follow; i > 0 && c.literal(items[i-1]) == "" {
			follow = c.startOf(items[i], follow)
		}
	}
	for i := 0; i < len(items); {
		var text []byte
		for ; i < len(items) && c.literal(items[i]) != ""; i++ {
			text = append(text, c.literal(items[i])...)
		}
		if text != nil {
			c.emit(instruction{op: opText, text: string(text)})
		} else {
			c.node(items[i], follows[i])
			i++
		}
	}
}

func (c *compiler) alternatives(branches []*node, follow *byteSet) {
	all, ends := &choice{}, []int(nil)
	if len(branches) > mostScanned {
		all.viable = new([256][]branch)
	}
	c.emit(instruction{op: opChoice, choice: all})
	for i, n := range branches {
		all.branches = append(all.branches, branch{c.startOf(n, follow), int32(len(c.code))})
		if c.node(n, follow); i < len(branches)-1 {
			ends = append(ends, c.emit(instruction{op: opJump}))
		}
	}
	for _, end := range ends {
		c.land(end)
	}
}

// atomic compiles a body that must not know what follows it: its first way to match is its only one.
func (c *compiler) atomic(end opcode, body func()) {
	slot := c.newSlots()
	c.emit(instruction{op: opMark, slot: slot})
	body()
	c.emit(instruction{op: end, slot: slot})
}

func (c *compiler) lookaround(n *node) {
	body := func() {
		if n.kind == lookbehind {
			c.emit(instruction{op: opBack, least: n.children[0].width.least})
		}
		c.node(n.children[0], nil)
	}
	if !n.isNegated {
		c.atomic(opPeek, body)
		return
	}
	var fork int
	c.atomic(opDeny, func() {
		fork = c.emit(instruction{op: opFork})
		body()
	})
	c.land(fork)
}

func (c *compiler) repeat(n *node, follow *byteSet) {
	body := n.children[0]
	for body.kind == sequence && len(body.children) == 1 {
		body = body.children[0]
	}
	switch {
	case n.most == 0:
	case body.kind == characters:
		run := instruction{op: opRun, class: c.class(body), least: n.least, most: n.most, follow: follow}
		if n.greed == possessive || n.least == n.most || run.class.first.avoids(follow) {
			run.op = opHeldRun
		} else if n.greed == lazy {
			run.op = opLazyRun
		}
		c.emit(run)
	case n.greed == possessive:
		c.atomic(opCut, func() { c.loop(n, &node{kind: atomicGroup, children: n.children, width: body.width}, nil) })
	default:
		c.loop(n, body, follow)
	}
}

func (c *compiler) loop(n, body *node, follow *byteSet) {
	afterRound := follow
	if n.most > 1 {
		afterRound = union(c.consumedFirst(body), follow)
	}
	test := instruction{op: opFork, first: c.startOf(body, afterRound), follow: follow, least: n.least, most: n.most}
	needsCount := n.least > 1 || n.most > 1 && (n.most != unbounded || body.width.least == 0)
	if needsCount {
		test.op, test.slot = opLoop, c.newSlots()
		c.emit(instruction{op: opLoopStart, slot: test.slot})
	}
	if n.greed == lazy {
		test.op++
	}
	if !needsCount && n.least == 1 {
		// The first round is required, so the test comes after the body, and what it chooses first is to go back.
		start := int32(len(c.code))
		if c.node(body, afterRound); n.most > 1 {
			exit := c.emit(test)
			c.emit(instruction{op: opJump, target: start})
			c.land(exit)
		}
		return
	}
	exit := c.emit(test)
	if needsCount {
		c.emit(instruction{op: opRound, slot: test.slot, least: n.least})
	}
	if c.node(body, afterRound); n.most > 1 {
		c.emit(instruction{op: opJump, target: int32(exit)})
	}
	c.land(exit)
}
