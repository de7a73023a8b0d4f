package re

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// template is a parsed replacement: a literal, then a group and a literal any number of times.
type template struct {
	source   text
	literals []string
	groups   []int
}

func (p *pattern) template(t *o.Thread, v o.Value) *template {
	x := textArgument(v)
	if p.lastTemplate == nil || p.lastTemplate.source != x {
		parsed := &template{source: x, literals: []string{x.content}}
		if strings.Contains(x.content, `\`) {
			s := newSource(t, v, x.content, x.isBytes())
			parsed.parse(&s, p)
		}
		p.lastTemplate = parsed
	}
	return p.lastTemplate
}

func (filled *template) parse(s *source, p *pattern) {
	s.t.Reserve(len(s.runes), 12)
	filled.literals = nil
	var literal strings.Builder
	for s.peek() != endOfInput {
		chars, group := templatePart(s, p)
		for _, char := range wtf8.All(chars) {
			if s.isBytes {
				literal.WriteByte(byte(char))
			} else {
				literal.WriteString(wtf8.String(char))
			}
		}
		if chars == "" {
			filled.literals, filled.groups = append(filled.literals, literal.String()), append(filled.groups, group)
			literal.Reset()
		}
	}
	filled.literals = append(filled.literals, literal.String())
}

// templatePart reads some characters, or else a reference to a group.
func templatePart(s *source, p *pattern) (chars string, group int) {
	start := s.at
	k, position := s.next(), start+1
	switch control, isControl := controlEscape(k.char()); {
	case !k.isEscape():
		return k.String(), 0
	case isControl:
		return string(control), 0
	case k.char() == 'g':
		group, position = templateGroup(s, p)
	case (k ^ escaped).isIn(decimalDigits):
		var char rune
		if char, group = s.numberedEscape(start); group == 0 {
			return string(char), 0
		}
	case isASCIILetter(k.char()):
		panic(s.fault(start, "bad escape %s", k))
	default:
		return k.String(), 0
	}
	if group > p.groupCount() {
		panic(s.fault(position, "invalid group reference %d", group))
	}
	return "", group
}

func templateGroup(s *source, p *pattern) (group, position int) {
	if !s.accept('<') {
		panic(s.fault(s.at, "missing <"))
	}
	name, position := s.name('>', "group name")
	group, ok := s.groupNumber(name, position)
	if !ok {
		s.checkGroupName(name, position)
		if group, ok = p.numbers[name]; !ok {
			panic(o.IndexError.Errorf("unknown group name '%s'", name))
		}
	}
	return group, position
}

// expand adds the replacement, which is piece number index of the result.
func (filled *template) expand(result *o.Builder, s *search, found spans, index int) {
	if filled.source.isBytes() != s.text.isBytes() {
		s.piece(filled.source.like(""), index)
	}
	result.Add(filled.literals[0])
	for i, group := range filled.groups {
		if found[2*group] >= 0 {
			result.Add(s.text.content[found[2*group]:found[2*group+1]])
		}
		result.Add(filled.literals[i+1])
	}
}
