package etree

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// parser is an XMLParser.
type parser struct {
	scanner
	out *receiver
	// waiting is what was fed and is not yet in admitted, which holds the source.
	waiting                                 []byte
	admitted                                strings.Builder
	encoding                                string
	openTags                                []openTag
	hasDoctype, hasRoot, isBusy, isFinished bool
	// doctypeHandlers is the parser attribute, once it has been read.
	doctypeHandlers o.Value
	// failure is raised again by every later call.
	failure *o.Exception
	// fallbacks is the entity attribute: texts for entities that an unread DTD may declare.
	fallbacks *o.Dict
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

// stray is the error for text outside the root. One that is no token of a DTD is reported where it breaks.
func (p *parser) stray(f fault) *o.Exception {
	start := p.at
	if p.token = start; p.sees("</") {
		return p.fail(invalidToken, start+1)
	} else if p.take("<!") {
		if !p.sees("[") {
			p.word()
			p.expectAny(spaces + "%")
		}
		return p.fail(f, start)
	} else if p.sees(`"`) || p.sees("'") {
		if p.literal(); !p.isAtEnd() {
			p.expectAny(spaces + ">%[")
		}
		return p.fail(f, start)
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
	// Its notes are not reported, since a doctype that is cut short is read again.
	p.listener = newReceiver(p.t, o.None)
	defer func() { p.listener = p.out }()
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
	case p.mayLackEntities && p.fallbacks.GetString(name) != nil:
		out.Add(o.Text(p.fallbacks.GetString(name), "an entity's text"))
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
	if p.out.isLiteral {
		return o.NewStr(name)
	}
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

// open resolves the names of a start tag, and binds its prefixes.
func (p *parser) open(name string, attributes []attribute) (opened openTag, values *o.Dict) {
	seen, plain := map[string]bool{}, attributes[:0]
	for _, a := range attributes {
		if p.t.Tick(); seen[a.name] {
			panic(p.fail(duplicateAttribute, a.at))
		}
		seen[a.name] = true
		if first, prefix, _ := strings.Cut(a.name, ":"); first != "xmlns" || p.out.isLiteral {
			plain = append(plain, a)
		} else if prefix != "" && a.value == "" {
			panic(p.fail(undeclaredPrefix, p.token))
		} else {
			opened.hidden = append(opened.hidden, attribute{name: prefix, value: p.namespaces[prefix]})
			p.namespaces[prefix] = a.value
		}
	}
	p.account(elementSize)
	opened.name, opened.tag, values = name, p.qualify(name, false), o.NewDict()
	for i, a := range plain {
		if values.Set(p.t, p.qualify(a.name, true), o.NewStr(a.value)); values.Len() <= i {
			panic(p.fail(duplicateAttribute, p.token))
		}
	}
	return opened, values
}
