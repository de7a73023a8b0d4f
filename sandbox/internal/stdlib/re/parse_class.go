package re

import (
	"strconv"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// charClass reads from just after an opening bracket.
func (p *parser) charClass(opening int) *charSet {
	set := &charSet{isNegated: p.accept('^')}
	next := func() token {
		k := p.next()
		if k == endOfInput {
			panic(p.fault(opening, "unterminated character set"))
		}
		return k
	}
	for first := p.at; ; {
		start := p.at
		from := next()
		if from == ']' && start != first {
			return set
		}
		low := p.classMember(from, start)
		if !p.accept('-') {
			set.add(low)
			continue
		}
		start = p.at
		to := next()
		if to == ']' {
			set.add(low)
			set.add('-')
			return set
		}
		high := p.classMember(to, start)
		if low.isEscape() || high.isEscape() || high < low {
			written := from.String() + "-" + to.String()
			panic(p.fault(p.at-len(wtf8.Runes(written)), "bad character range %s", written))
		}
		set.spans = append(set.spans, span{low.char(), high.char()})
	}
}

// classMember resolves every escape but a category's.
func (p *parser) classMember(k token, start int) token {
	switch {
	case !k.isEscape() || (k ^ escaped).isIn(categoryLetters):
		return k
	case (k ^ escaped).isIn(octalDigits):
		p.takeWhile(octalDigits, 2)
		return token(p.octal(start))
	}
	return token(p.escapedChar(k.char(), start))
}

// escapedChar goes on from a backslash at start and the character after it.
func (p *parser) escapedChar(letter rune, start int) rune {
	if control, ok := controlEscape(letter); ok {
		return control
	}
	switch {
	case letter == 'x' || !p.isBytes && letter|0x20 == 'u':
		length := 2 << strings.IndexRune("xuU", letter)
		digits := p.takeWhile(hexDigits, length)
		if len(digits) < length {
			panic(p.fault(start, "incomplete escape %s", p.since(start)))
		}
		if code, _ := strconv.ParseUint(digits, 16, 32); code <= unicode.MaxRune {
			return rune(code)
		}
	case letter == 'N' && !p.isBytes:
		if !p.accept('{') {
			panic(p.fault(p.at, "missing {"))
		}
		name, _ := p.name('}', "character name")
		if char, ok := syntax.RuneNamed(name); ok {
			return char
		}
		panic(p.fault(start, "undefined character name %s", p.t.Repr(o.NewStr(name))))
	case !isASCIILetter(letter) && !token(letter).isIn(decimalDigits):
		return letter
	}
	panic(p.fault(start, "bad escape %s", p.since(start)))
}
