package etree

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

type parser struct {
	scanner
	// namespaces maps the prefixes in scope, and "" for the default, to their URIs.
	namespaces map[string]string
	entities   map[string]*entity
	// mayLackEntities is set by an external DTD or entity, which is never read.
	mayLackEntities bool
	// built and expanded count the bytes of the tree and of entity text so far.
	built, expanded int
}

type entity struct {
	text   string
	isOpen bool
}

func parse(t *o.Thread, document o.Value) *element {
	p := &parser{
		scanner:    scanner{t: t, source: decodeSource(t, document)},
		namespaces: map[string]string{"xml": xmlNamespace},
		entities:   map[string]*entity{},
	}
	if p.skipNotesAndSpace(); p.take("<!DOCTYPE") {
		p.doctype()
		p.skipNotesAndSpace()
	}
	if p.isAtEnd() {
		panic(p.fail(noElement, p.at))
	} else if !p.sees("<") || p.sees("<!") {
		panic(p.stray(badSyntax))
	}
	root := p.element()
	if p.skipNotesAndSpace(); !p.isAtEnd() {
		panic(p.stray(trailingJunk))
	}
	return root
}

// stray is the error for text outside the root. One that is no token of a DTD is reported where it breaks.
func (p *parser) stray(f fault) *o.Exception {
	start := p.at
	if p.sees("</") {
		return p.fail(invalidToken, start+1)
	}
	word := p.takeWhile(func(r rune) bool { return continuesName(r) || r == ':' })
	followers := spaces + ">),[|%+*?"
	if word == "" {
		followers = `<>()[],|%#"'`
	}
	if !p.isAtEnd() && strings.IndexByte(followers, p.source[p.at]) < 0 {
		return p.unexpected()
	}
	return p.fail(f, start)
}

// skipDeclaration goes to the next ">" or "[" outside quotes, and reports whether it passed any.
func (p *parser) skipDeclaration() (hasLiteral bool) {
	for {
		if p.takeWhile(func(r rune) bool { return !strings.ContainsRune(`>["'`, r) }); p.sees(">") || p.sees("[") {
			return hasLiteral
		}
		p.literal()
		hasLiteral = true
	}
}

func (p *parser) literal() string {
	quote := p.openQuote()
	text := p.takeUntil(quote)
	p.expect(quote)
	return text
}

func (p *parser) doctype() {
	if p.mayLackEntities = p.skipDeclaration(); p.take("[") {
		for p.skipNotesAndSpace(); !p.take("]"); p.skipNotesAndSpace() {
			p.declaration()
		}
		p.takeAny(spaces)
	}
	p.expect(">")
}

func (p *parser) declaration() {
	if p.sees("%") {
		panic(o.Unsupported("a parameter entity in a DTD"))
	}
	p.expect("<!")
	keyword := p.word()
	if p.takeAny(spaces); keyword == "ENTITY" && !p.sees("%") {
		name := p.word()
		if p.takeAny(spaces); !p.sees(`"`) && !p.sees("'") {
			p.mayLackEntities = true
		} else if text := p.literal(); p.entities[name] == nil {
			p.entities[name] = &entity{text: text}
		}
	}
	if p.skipDeclaration() && keyword == "ATTLIST" {
		panic(o.Unsupported("a default attribute value in a DTD"))
	}
	p.expect(">")
}

// reference reads from "&" to ";", and returns what is between.
func (p *parser) reference() string {
	start := p.at
	switch p.expect("&"); {
	case !p.take("#"):
		p.word()
	case p.take("x"):
		if p.takeAny(digits+"abcdefABCDEF") == "" {
			panic(p.unexpected())
		}
	case p.takeAny(digits) == "":
		panic(p.unexpected())
	}
	p.expect(";")
	return p.source[start+1 : p.at-1]
}

// expand adds the text that a reference stands for.
func (p *parser) expand(out *o.Builder, name string, at int, isAttribute bool) {
	if number, ok := strings.CutPrefix(name, "#"); ok {
		base := 10
		if number, ok = strings.CutPrefix(number, "x"); ok {
			base = 16
		}
		code, err := strconv.ParseInt(number, base, 32)
		if err != nil || !isCharacter(rune(code)) {
			panic(p.fail(badCharacterNumber, at))
		}
		out.AddRune(rune(code))
		return
	}
	for i, predefined := range [...]string{"amp", "lt", "gt", "quot", "apos"} {
		if name == predefined {
			out.AddByte(`&<>"'`[i])
			return
		}
	}
	switch declared := p.entities[name]; {
	case declared != nil:
		p.expandEntity(out, declared, at, isAttribute)
	case isAttribute:
		panic(p.fail(undefinedEntity, p.token))
	case p.mayLackEntities:
		panic(p.fail(fault{undefinedEntity.code, undefinedEntity.message + " &" + name + ";"}, at))
	default:
		panic(p.fail(undefinedEntity, at))
	}
}

func (p *parser) expandEntity(out *o.Builder, e *entity, at int, isAttribute bool) {
	// Expat's bounds: 8 MiB, or a hundred times the document.
	if p.expanded += len(e.text); p.expanded > max(8<<20, 100*len(p.source)) {
		panic(p.fail(amplification, at))
	} else if e.isOpen {
		panic(p.fail(recursiveEntity, at))
	}
	for _, markup := range [...]string{"<", "&#60;", "&#x3c;", "&#x3C;", "&#38;", "&#x26;"} {
		if strings.Contains(e.text, markup) {
			panic(o.Unsupported("an XML entity that holds markup"))
		}
	}
	p.t.Enter(inXML)
	e.isOpen = true
	for rest, hasMore := e.text, true; hasMore; {
		var text string
		if text, rest, hasMore = strings.Cut(rest, "&"); isAttribute {
			text = flattened(text)
		}
		if out.Add(text); hasMore {
			text, rest, _ = strings.Cut(rest, ";")
			p.expand(out, text, at, isAttribute)
		}
	}
	e.isOpen = false
	p.t.Leave()
}

func flattened(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n", " "), "\t", " ")
}

func (p *parser) attributeValue() string {
	quote, value := p.openQuote(), p.t.NewBuilder()
	for {
		value.Add(flattened(p.takeWhile(func(r rune) bool { return r != rune(quote[0]) && r != '<' && r != '&' })))
		if p.take(quote) {
			return value.String()
		}
		at := p.at
		p.expand(value, p.reference(), at, true)
	}
}

type attribute struct {
	name, value string
	at          int
}

func (p *parser) attributes() (all []attribute) {
	for p.takeAny(spaces) != "" && !p.sees(">") && !p.sees("/") {
		next := attribute{at: p.at}
		next.name = p.name()
		p.takeAny(spaces)
		p.expect("=")
		p.takeAny(spaces)
		next.value = p.attributeValue()
		p.account(elementSize / 2)
		all = append(all, next)
	}
	return all
}

// account counts the tree as one allocation, since a short document can make a large one.
func (p *parser) account(size int) {
	const step = 1 << 20
	if p.built += size; p.built%step < size {
		p.t.Reserve(p.built, 1)
	}
}

// qualify turns "prefix:local" into "{uri}local".
func (p *parser) qualify(name string, isAttribute bool) *o.Str {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		prefix, local = "", name
	}
	uri := p.namespaces[prefix]
	if hasPrefix && uri == "" {
		panic(p.fail(unboundPrefix, p.token))
	} else if !hasPrefix && (uri == "" || isAttribute) {
		return o.NewStr(name)
	}
	p.account(len(uri))
	return o.NewStr("{" + uri + "}" + local)
}

// open makes the element of a start tag. hidden holds the bindings that its own replace.
func (p *parser) open(name string, attributes []attribute) (e *element, hidden []attribute) {
	seen, plain := map[string]bool{}, attributes[:0]
	for _, a := range attributes {
		if p.t.Tick(); seen[a.name] {
			panic(p.fail(duplicateAttribute, a.at))
		}
		seen[a.name] = true
		if first, prefix, _ := strings.Cut(a.name, ":"); first != "xmlns" {
			plain = append(plain, a)
		} else if prefix != "" && a.value == "" {
			panic(p.fail(undeclaredPrefix, p.token))
		} else {
			hidden = append(hidden, attribute{name: prefix, value: p.namespaces[prefix]})
			p.namespaces[prefix] = a.value
		}
	}
	p.account(elementSize)
	e = newElement(p.qualify(name, false), o.NewDict())
	for i, a := range plain {
		if e.attributes.Set(p.t, p.qualify(a.name, true), o.NewStr(a.value)); e.attributes.Len() <= i {
			panic(p.fail(duplicateAttribute, p.token))
		}
	}
	return e, hidden
}

func (p *parser) element() *element {
	p.t.Enter(inXML)
	p.token = p.at
	p.expect("<")
	name, attributes, isEmpty := p.name(), p.attributes(), p.take("/")
	p.expect(">")
	e, hidden := p.open(name, attributes)
	if !isEmpty {
		for e.text = p.text(); !p.take("</"); {
			child := p.element()
			child.tail = p.text()
			e.children.Append(p.t, child)
		}
		closing := p.name()
		p.takeAny(spaces)
		if p.expect(">"); closing != name {
			panic(p.fail(mismatchedTag, p.token+len("</")))
		}
	}
	for _, binding := range hidden {
		p.namespaces[binding.name] = binding.value
	}
	p.t.Leave()
	return e
}

// text reads up to the next tag, and returns None if there is no text.
func (p *parser) text() o.Value {
	out := p.t.NewBuilder()
	for {
		out.Add(p.takeWhile(func(r rune) bool { return r != '<' && r != '&' && (r != ']' || !p.sees("]]>")) }))
		switch p.token = p.at; {
		case p.isAtEnd():
			panic(p.fail(noElement, p.at))
		case p.take("]]"):
			panic(p.unexpected())
		case p.sees("&"):
			p.expand(out, p.reference(), p.token, false)
		case p.skipNote():
		case p.take("<!"):
			p.expect("[CDATA[")
			if out.Add(p.takeUntil("]]>")); !p.take("]]>") {
				panic(p.fail(unclosedCDATA, p.at))
			}
		case out.Len() == 0:
			return o.None
		default:
			return out.Str()
		}
	}
}
