package etree

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// openTag is an element whose end has not come.
type openTag struct {
	name string
	tag  *o.Str
	// hidden holds the bindings that its own replace.
	hidden []attribute
}

func newParser(t *o.Thread, target o.Value) *parser {
	p := &parser{
		scanner: scanner{t: t}, out: newReceiver(t, target), fallbacks: o.NewDict(),
		namespaces: map[string]string{"xml": xmlNamespace}, entities: map[string]*entity{},
	}
	p.listener = p.out
	return p
}

// feed reads as far as the last ">", so that no character or line end is cut in two.
func (p *parser) feed(piece o.Value) {
	data, isText := "", o.IsInstance(piece, o.StrClass)
	if isText {
		data, p.encoding = o.Text(piece, "data"), "utf-8"
	} else {
		data = o.BytesLike(piece)
	}
	p.t.Reserve(len(p.source)+len(p.waiting)+len(data), 1)
	p.waiting = append(p.waiting, data...)
	ready := 0
	if last := strings.LastIndexByte(data, '>'); last >= 0 {
		ready = len(p.waiting) - len(data) + last + 1
	}
	p.read(ready, false)
}

func (p *parser) close() o.Value {
	p.read(len(p.waiting), true)
	return p.out.close()
}

// admit moves waiting bytes to the source, as UTF-8 with normalised line ends.
func (p *parser) admit(count int) {
	if count == 0 {
		return
	} else if p.encoding == "" {
		p.encoding = encodingOf(string(p.waiting[:count]))
	}
	if p.isPartial && strings.HasPrefix(strings.ToLower(p.encoding), "utf-16") {
		return
	}
	text := decodeSource(p.t, string(p.waiting[:count]), p.encoding)
	if p.waiting = p.waiting[count:]; p.source == "" {
		text = strings.TrimPrefix(text, "\ufeff")
	}
	p.admitted.WriteString(text)
	p.source = p.admitted.String()
}

func (p *parser) read(count int, isLast bool) {
	if p.isBusy {
		panic(o.RuntimeError.Errorf("an XML parser cannot be fed by its own target"))
	} else if p.isFinished {
		panic(p.fail(finished, p.at))
	}
	p.isBusy, p.isPartial = true, !isLast
	defer func() { p.isBusy = false }()
	if p.failure == nil {
		p.failure = p.t.Try(func() { p.admit(count); p.readTokens() })
	}
	if p.failure != nil {
		panic(p.failure)
	}
	p.isFinished = isLast
}

// readTokens goes back to the start of a token that is cut short.
func (p *parser) readTokens() {
	start := p.at
	if p.t.Catch(starvedClass, func() {
		for ; !p.isAtEnd(); start = p.at {
			if p.t.Tick(); len(p.openTags) > 0 {
				p.content()
			} else {
				p.outsideRoot()
			}
		}
		if !p.hasRoot || len(p.openTags) > 0 {
			panic(p.fail(noElement, p.at))
		}
	}) != nil {
		p.at = start
	}
}

func (p *parser) outsideRoot() {
	switch {
	case p.takeAny(spaces) != "" || p.note():
	case p.hasRoot:
		panic(p.stray(trailingJunk))
	case !p.hasDoctype && p.take("<!DOCTYPE"):
		if !p.out.isLiteral && p.out.method("doctype") != nil {
			panic(o.Unsupported("a parser target's doctype()"))
		}
		start := p.at
		p.doctype()
		p.hasDoctype = true
		text := o.NewStr(p.source[start : p.at-len(">")])
		if p.out.markup("doctype", text); p.doctypeHandlers != nil {
			p.t.CallMethod(p.doctypeHandlers, "_report", text)
		}
	case !p.sees("<") || p.sees("<!"):
		panic(p.stray(badSyntax))
	default:
		p.startTag()
	}
}

func (p *parser) content() {
	switch p.token = p.at; {
	case p.sees("]]>"):
		panic(p.fail(invalidToken, p.at+len("]]")))
	case p.sees("&"):
		out := p.t.NewBuilder()
		p.expand(out, p.reference(), p.token, false)
		p.out.characters(out.String())
	case !p.sees("<"):
		p.out.lines(p.takeWhile(func(r rune) bool { return r != '<' && r != '&' && (r != ']' || !p.sees("]]>")) }))
	case p.note():
	case p.take("<!"):
		p.expect("[CDATA[")
		text := p.takeUntil("]]>")
		if !p.take("]]>") {
			panic(p.fail(unclosedCDATA, len(strings.TrimSuffix(strings.TrimSuffix(p.source, "]"), "]"))))
		}
		p.out.markup("cdata", o.True)
		p.out.lines(text)
		p.out.markup("cdata", o.False)
	case p.take("</"):
		closing := p.name()
		p.takeAny(spaces)
		if p.expect(">"); closing != p.openTags[len(p.openTags)-1].name {
			panic(p.fail(mismatchedTag, p.token+len("</")))
		}
		p.endTag()
	default:
		p.startTag()
	}
}

func (p *parser) startTag() {
	if len(p.openTags) >= o.MaxDepth {
		panic(o.RecursionError.Errorf("maximum recursion depth exceeded%s", inXML))
	}
	p.token = p.at
	p.expect("<")
	name, attributes, isEmpty := p.name(), p.attributes(), p.take("/")
	p.expect(">")
	opened, values := p.open(name, attributes)
	p.openTags, p.hasRoot = append(p.openTags, opened), true
	for _, binding := range opened.hidden {
		p.out.startNamespace(binding.name, p.namespaces[binding.name])
	}
	if p.out.start(opened.tag, values); isEmpty {
		p.endTag()
	}
}

func (p *parser) endTag() {
	closed := p.openTags[len(p.openTags)-1]
	p.openTags = p.openTags[:len(p.openTags)-1]
	p.out.end(closed.tag)
	for i := len(closed.hidden) - 1; i >= 0; i-- {
		p.namespaces[closed.hidden[i].name] = closed.hidden[i].value
		p.out.endNamespace(closed.hidden[i].name)
	}
}
