package re

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// nodeSize is about what one character of a pattern costs, in the tree and the program.
const nodeSize = 400

type parser struct {
	source
	syntaxTree
	// scoped holds the flags in force, where syntaxTree.flags holds the whole pattern's.
	scoped int
	depth  int
	// lookbehindGroups is len(groups) at the start of the outermost open lookbehind, or 0.
	lookbehindGroups int
	// conditions holds the group and position of each conditional, which may refer forwards.
	conditions [][2]int
}

func parse(s source, flags int) *syntaxTree {
	s.t.Reserve(len(s.runes), nodeSize)
	p := &parser{source: s, scoped: flags, syntaxTree: syntaxTree{flags: flags, groups: []*node{nil}}}
	p.root = p.alternatives()
	p.checkFlags()
	if p.peek() != endOfInput {
		panic(p.fault(p.at, "unbalanced parenthesis"))
	}
	for _, condition := range p.conditions {
		if condition[0] >= len(p.groups) {
			panic(p.fault(condition[1], "invalid group reference %d", condition[0]))
		}
	}
	p.root.has(func(n *node) bool {
		if n.kind == lookbehind {
			p.checkLookbehind(n.children[0].width)
		}
		return false
	})
	tree := p.syntaxTree
	return &tree
}

func (p *parser) checkLookbehind(w width) {
	if w.least == unbounded {
		panic(newError(p.t, "looks too much behind", o.None, o.None))
	} else if w.least != w.most {
		panic(newError(p.t, "look-behind requires fixed-width pattern", o.None, o.None))
	}
}

func (p *parser) checkFlags() {
	has := func(flag int) bool { return p.flags&flag != 0 }
	switch {
	case !p.isBytes && has(flagLocale):
		panic(o.ValueError.Errorf("cannot use LOCALE flag with a str pattern"))
	case !p.isBytes && has(flagASCII) && has(flagUnicode):
		panic(o.ValueError.Errorf("ASCII and UNICODE flags are incompatible"))
	case !p.isBytes && !has(flagASCII):
		p.flags |= flagUnicode
	case p.isBytes && has(flagUnicode):
		panic(o.ValueError.Errorf("cannot use UNICODE flag with a bytes pattern"))
	case has(flagLocale) && has(flagASCII):
		panic(o.ValueError.Errorf("ASCII and LOCALE flags are incompatible"))
	}
}

// add completes a node. Bytes patterns get the ASCII flag, which is how they behave.
func (p *parser) add(n node) *node {
	if n.flags = p.scoped; p.isBytes {
		n.flags |= flagASCII
	}
	return measured(&n)
}

func (p *parser) alternatives() *node {
	branches := []*node{p.sequence(p.depth == 0)}
	for p.accept('|') {
		branches = append(branches, p.sequence(false))
	}
	if len(branches) == 1 {
		return branches[0]
	}
	return p.add(node{kind: alternatives, children: branches})
}

func (p *parser) sequence(isFirst bool) *node {
	p.t.Enter("")
	p.depth++
	var items []*node
	for k := p.peek(); k != endOfInput && k != '|' && k != ')'; k = p.peek() {
		start := p.at
		p.next()
		switch {
		case p.scoped&flagVerbose != 0 && k.isIn(" \t\n\r\v\f"):
		case p.scoped&flagVerbose != 0 && k == '#':
			for k != '\n' && k != endOfInput {
				k = p.next()
			}
		case k.isIn("*+?{") && p.quantify(k, start, items):
		case k == '(':
			if group := p.group(start, isFirst && len(items) == 0); group != nil {
				items = append(items, group)
			}
		default:
			items = append(items, p.atom(k, start))
		}
	}
	p.depth--
	p.t.Leave()
	return p.add(node{kind: sequence, children: items})
}

func (p *parser) literal(r rune) *node {
	return p.add(node{kind: characters, set: &charSet{spans: []span{{r, r}}}})
}

func (p *parser) atom(k token, start int) *node {
	switch {
	case k == '[':
		return p.add(node{kind: characters, set: p.charClass(start)})
	case k == '.' && p.scoped&flagDotAll != 0:
		return p.add(node{kind: characters, set: &charSet{isNegated: true}})
	case k == '.':
		return p.add(node{kind: characters, set: &charSet{spans: []span{{'\n', '\n'}}, isNegated: true}})
	case k == '^' || k == '$' || (k ^ escaped).isIn("AZbB"):
		return p.add(node{kind: anchor, symbol: k.char()})
	case !k.isEscape():
		return p.literal(k.char())
	case (k ^ escaped).isIn(categoryLetters):
		return p.add(node{kind: characters, set: &charSet{categories: string(k.char())}})
	case !(k ^ escaped).isIn(decimalDigits):
		return p.literal(p.escapedChar(k.char(), start))
	}
	char, group := p.numberedEscape(start)
	if group == 0 {
		return p.literal(char)
	} else if group >= len(p.groups) {
		panic(p.fault(start+1, "invalid group reference %d", group))
	}
	return p.backreference(group, start)
}

func (p *parser) backreference(group, position int) *node {
	if p.groups[group] == nil {
		panic(p.fault(position, "cannot refer to an open group"))
	}
	p.checkLookbehindReference(group)
	return p.add(node{kind: backreference, group: group, width: p.groups[group].width})
}

func (p *parser) checkLookbehindReference(group int) {
	switch {
	case p.lookbehindGroups == 0:
	case group >= len(p.groups) || p.groups[group] == nil:
		panic(p.fault(p.at, "cannot refer to an open group"))
	case group >= p.lookbehindGroups:
		panic(p.fault(p.at, "cannot refer to group defined in the same lookbehind subpattern"))
	}
}

// quantify wraps the last item in a repeat. It reports false for a brace that is only a character.
func (p *parser) quantify(k token, start int, items []*node) bool {
	n := node{kind: repeat, most: unbounded}
	switch k {
	case '+':
		n.least = 1
	case '?':
		n.most = 1
	case '{':
		if !p.counts(&n) {
			p.at = start + 1
			return false
		}
	}
	last := len(items) - 1
	if last < 0 || items[last].kind == anchor {
		panic(p.fault(start, "nothing to repeat"))
	} else if items[last].kind == repeat {
		panic(p.fault(start, "multiple repeat"))
	}
	if p.accept('?') {
		n.greed = lazy
	} else if p.accept('+') {
		n.greed = possessive
	}
	n.children = []*node{items[last]}
	items[last] = p.add(n)
	return true
}

func (p *parser) counts(n *node) bool {
	start := p.at
	least := p.takeWhile(decimalDigits, math.MaxInt)
	most := least
	if p.accept(',') {
		most = p.takeWhile(decimalDigits, math.MaxInt)
	}
	if p.at == start || !p.accept('}') {
		return false
	}
	n.least, n.most = repeatCount(least, 0), repeatCount(most, unbounded)
	if n.least > n.most {
		panic(p.fault(start, "min repeat greater than max repeat"))
	}
	return true
}

func repeatCount(digits string, fallback int) int {
	if digits == "" {
		return fallback
	}
	count, err := strconv.Atoi(digits)
	if err != nil || count >= unbounded {
		panic(o.OverflowError.Errorf("the repetition number is too large"))
	}
	return count
}

// group reads from just after an opening parenthesis. It returns nil for a comment or global flags.
func (p *parser) group(start int, isFirst bool) *node {
	if !p.accept('?') {
		return p.capture(start, "", 0)
	}
	switch k := p.required(); {
	case k == ':':
		return p.add(node{kind: sequence, children: p.body(start)})
	case k == '>':
		return p.add(node{kind: atomicGroup, children: p.body(start)})
	case k == '=' || k == '!':
		return p.add(node{kind: lookahead, isNegated: k == '!', children: p.body(start)})
	case k == '<':
		return p.lookbehind(start)
	case k == 'P':
		return p.namedGroup(start)
	case k == '(':
		return p.conditional(start)
	case k == '#':
		for k != ')' {
			if k = p.next(); k == endOfInput {
				panic(p.fault(start, "missing ), unterminated comment"))
			}
		}
		return nil
	case k == '-' || inlineFlag(k) != 0:
		return p.flagGroup(k, start, isFirst)
	}
	panic(p.unknownExtension(start))
}

func (p *parser) required() token {
	k := p.next()
	if k == endOfInput {
		panic(p.fault(p.at, "unexpected end of pattern"))
	}
	return k
}

func (p *parser) unknownExtension(start int) *o.Exception {
	return p.fault(start+1, "unknown extension %s", p.since(start+1))
}

func (p *parser) body(start int) []*node {
	body := p.alternatives()
	p.closeGroup(start)
	return []*node{body}
}

func (p *parser) closeGroup(start int) {
	if !p.accept(')') {
		panic(p.fault(start, "missing ), unterminated subpattern"))
	}
}

func (p *parser) capture(start int, name string, namePosition int) *node {
	number := len(p.groups)
	p.groups = append(p.groups, nil)
	if earlier, isTaken := p.numbers[name]; isTaken {
		panic(p.fault(namePosition, "redefinition of group name '%s' as group %d; was group %d", name, number, earlier))
	}
	if name != "" {
		if p.numbers == nil {
			p.numbers, p.names = map[string]int{}, map[int]string{}
		}
		p.numbers[name], p.names[number] = number, name
	}
	p.groups[number] = p.add(node{kind: capture, group: number, children: p.body(start)})
	return p.groups[number]
}

func (p *parser) namedGroup(start int) *node {
	switch p.required() {
	case '<':
		name, position := p.name('>', "group name")
		p.checkGroupName(name, position)
		return p.capture(start, name, position)
	case '=':
		name, position := p.name(')', "group name")
		return p.backreference(p.numberOf(name, position), position)
	}
	panic(p.unknownExtension(start))
}

func (p *parser) numberOf(name string, position int) int {
	p.checkGroupName(name, position)
	number, ok := p.numbers[name]
	if !ok {
		panic(p.fault(position, "unknown group name '%s'", name))
	}
	return number
}

func (p *parser) lookbehind(start int) *node {
	k := p.required()
	if k != '=' && k != '!' {
		panic(p.unknownExtension(start))
	}
	outer := p.lookbehindGroups
	if outer == 0 {
		p.lookbehindGroups = len(p.groups)
	}
	body := p.body(start)
	p.lookbehindGroups = outer
	return p.add(node{kind: lookbehind, isNegated: k == '!', children: body})
}

func (p *parser) conditional(start int) *node {
	name, position := p.name(')', "group name")
	group, isNumber := p.groupNumber(name, position)
	if !isNumber {
		group = p.numberOf(name, position)
	} else if group == 0 {
		panic(p.fault(position, "bad group number"))
	}
	p.conditions = append(p.conditions, [2]int{group, position})
	p.checkLookbehindReference(group)
	branches := []*node{p.sequence(false), {kind: sequence}}
	if p.accept('|') {
		if branches[1] = p.sequence(false); p.peek() == '|' {
			panic(p.fault(p.at, "conditional backref with more than two branches"))
		}
	}
	p.closeGroup(start)
	return p.add(node{kind: conditional, group: group, children: branches})
}

func inlineFlag(k token) int {
	if i := strings.IndexRune("iLmsuxa", rune(k)); i >= 0 {
		return [...]int{flagIgnoreCase, flagLocale, flagMultiline, flagDotAll, flagUnicode, flagVerbose, flagASCII}[i]
	}
	return 0
}

// alphabetFlags choose what counts as a letter. They exclude each other.
const alphabetFlags = flagASCII | flagLocale | flagUnicode

func (p *parser) flagGroup(k token, start int, isFirst bool) *node {
	on, off := 0, 0
	for ; !k.isIn("-:)"); k = p.flagOr("-:)", "missing -, : or )") {
		flag := inlineFlag(k)
		switch on |= flag; {
		case flag == flagLocale && !p.isBytes:
			panic(p.fault(p.at, "bad inline flags: cannot use 'L' flag with a str pattern"))
		case flag == flagUnicode && p.isBytes:
			panic(p.fault(p.at, "bad inline flags: cannot use 'u' flag with a bytes pattern"))
		case flag&alphabetFlags != 0 && on&alphabetFlags != flag:
			panic(p.fault(p.at, "bad inline flags: flags 'a', 'u' and 'L' are incompatible"))
		}
	}
	if k == ')' {
		if !isFirst {
			panic(p.fault(start, "global flags not at the start of the expression"))
		}
		p.flags, p.scoped = p.flags|on, p.scoped|on
		return nil
	}
	if k == '-' {
		for k = p.flagOr("", "missing flag"); k != ':'; k = p.flagOr(":", "missing :") {
			if off |= inlineFlag(k); off&alphabetFlags != 0 {
				panic(p.fault(p.at, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'"))
			}
		}
	}
	if on&off != 0 {
		panic(p.fault(p.at-1, "bad inline flags: flag turned on and off"))
	}
	outer := p.scoped
	if on&alphabetFlags != 0 {
		off |= alphabetFlags
	}
	p.scoped = outer&^off | on
	body := p.body(start)
	p.scoped = outer
	return p.add(node{kind: sequence, children: body})
}

// flagOr reads a flag's letter, or one of the other characters.
func (p *parser) flagOr(others, complaint string) token {
	start := p.at
	k := p.next()
	if inlineFlag(k) != 0 || k.isIn(others) {
		return k
	}
	if unicode.IsLetter(rune(k)) {
		complaint = "unknown flag"
	}
	panic(p.fault(start, "%s", complaint))
}
