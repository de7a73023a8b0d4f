package html

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// parserClass is the base of html.parser.HTMLParser, which adds the steps that subclasses override.
var parserClass = o.NewClass("_html_parser.Reader").Plain().WithDict()

const startTagField = "_HTMLParser__starttag_text"

func defineParser(c *o.Class) {
	o.DictAttribute(c)
	c.Set("CDATA_CONTENT_ELEMENTS", o.NewTuple(o.NewStr("script"), o.NewStr("style")))
	c.Set(startTagField, o.None)
	define := func(signature string, run func(p parser, a []o.Value)) {
		o.Method(c, "def "+signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			run(parser{t, self}, a)
			return o.None
		})
	}
	define("__init__(*, convert_charrefs=True)", func(p parser, a []o.Value) {
		p.set("convert_charrefs", a[0])
		p.call("reset")
	})
	define("reset()", func(p parser, _ []o.Value) {
		p.set("rawdata", o.EmptyStr)
		p.set("lasttag", o.NewStr("???"))
		p.set("cdata_elem", o.None)
		p.set("lineno", o.Int(1))
		p.set("offset", o.Int(0))
	})
	define("feed(data)", func(p parser, a []o.Value) {
		p.set("rawdata", p.thread.Binary(o.Add, p.get("rawdata"), a[0]))
		p.call("goahead", o.False)
	})
	define("close()", func(p parser, _ []o.Value) { p.call("goahead", o.True) })
	define("goahead(end)", func(p parser, a []o.Value) { p.run(p.thread.Truth(a[0])) })
	o.Method(c, "def _read_markup(text)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		input := text.Subject(a[0])
		if !strings.HasPrefix(input, "<") {
			panic(o.ValueError.Errorf("markup starts with '<'"))
		}
		return o.Int(wtf8.Count(input[:parser{t, self}.markup(input)]))
	})
	define("set_cdata_mode(elem)", func(p parser, a []o.Value) { p.set("cdata_elem", p.thread.CallMethod(a[0], "lower")) })
	define("clear_cdata_mode()", func(p parser, _ []o.Value) { p.set("cdata_elem", o.None) })
	define("handle_startendtag(tag, attrs)", func(p parser, a []o.Value) {
		p.call("handle_starttag", a...)
		p.call("handle_endtag", a[0])
	})
	for _, hook := range []string{
		"handle_starttag(tag, attrs)", "handle_endtag(tag)", "handle_charref(name)", "handle_entityref(name)",
		"handle_data(data)", "handle_comment(data)", "handle_decl(decl)", "handle_pi(data)", "unknown_decl(data)",
	} {
		define(hook, func(parser, []o.Value) {})
	}
	o.Method(c, "def getpos()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(t.GetAttr(self, "lineno"), t.GetAttr(self, "offset"))
	})
	o.Method(c, "def get_starttag_text()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.GetAttr(self, startTagField)
	})
}

// parser works on an HTMLParser, whose state is all in its attributes. Each of its readers takes the
// unread input, calls the hooks, and returns how much it used: 0 if it needs more input.
type parser struct {
	thread *o.Thread
	self   o.Value
}

func (p parser) get(name string) o.Value           { return p.thread.GetAttr(p.self, name) }
func (p parser) set(name string, v o.Value)        { p.thread.SetAttr(p.self, name, v) }
func (p parser) call(name string, args ...o.Value) { p.thread.CallMethod(p.self, name, args...) }
func (p parser) report(hook, content string)       { p.call(hook, o.NewStr(content)) }
func (p parser) isInRawText() bool                 { return p.thread.Truth(p.get("cdata_elem")) }
func (p parser) isConverting() bool {
	return p.thread.Truth(p.get("convert_charrefs")) && !p.isInRawText()
}

// advance moves the position past the first size bytes, and returns the rest.
func (p parser) advance(input string, size int) string {
	t, used := p.thread, input[:size]
	column := t.Index(p.get("offset"))
	if last := strings.LastIndexByte(used, '\n'); last >= 0 {
		p.set("lineno", o.Int(t.Index(p.get("lineno"))+strings.Count(used, "\n")))
		column, used = 0, used[last+1:]
	}
	p.set("offset", o.Int(column+wtf8.Count(used)))
	return input[size:]
}

func (p parser) data(content string) int {
	if p.isConverting() {
		p.report("handle_data", unescape(p.thread, content))
	} else {
		p.report("handle_data", content)
	}
	return len(content)
}

func (p parser) run(isLast bool) {
	input := text.Subject(p.get("rawdata"))
	for isStuck := false; input != "" && !isStuck; {
		p.thread.Tick()
		var size int
		switch length := p.textLength(input); {
		case length < 0:
		case length > 0:
			size = p.data(input[:length])
		case input[0] == '&':
			size, isStuck = p.reference(input, isLast)
		default:
			if size = p.markup(input); size == 0 && isLast && len(input) > 1 {
				size = p.data(unfinishedMarkup(input))
			}
		}
		input, isStuck = p.advance(input, size), isStuck || size == 0
	}
	if isLast && input != "" && !p.isInRawText() {
		input = p.advance(input, p.data(input))
	}
	p.set("rawdata", o.NewStr(input))
}

// unfinishedMarkup is what counts as text, when the input ends within a tag or a comment.
func unfinishedMarkup(input string) string {
	if end := strings.IndexByte(input, '>'); end >= 0 {
		return input[:end+1]
	}
	return input[:1+max(strings.IndexByte(input[1:], '<'), 0)]
}

// textLength returns the length of the text before any markup, or -1 if more input could change that.
func (p parser) textLength(input string) int {
	if p.isInRawText() {
		return p.rawTextLength(input, p.thread.Str(p.get("cdata_elem")))
	}
	stops := "<&"
	if p.isConverting() {
		stops = "<"
	}
	if at := strings.IndexAny(input, stops); at >= 0 {
		return at
	}
	const longestReference = 34
	if at := strings.LastIndexByte(input, '&'); at >= 0 && wtf8.Count(input[at:]) <= longestReference &&
		!strings.ContainsFunc(input[at:], func(r rune) bool { return r == ';' || chars.IsSpace(r) }) {
		return -1
	}
	return len(input)
}

func (p parser) rawTextLength(input, element string) int {
	for rest, isFound := input, true; isFound; {
		p.thread.Tick()
		_, rest, isFound = strings.Cut(rest, "</")
		name := skipSpaces(rest)
		if len(name) > len(element) && strings.EqualFold(name[:len(element)], element) && strings.HasPrefix(skipSpaces(name[len(element):]), ">") {
			return len(input) - len(rest) - len("</")
		}
	}
	return -1
}

// reference reads what starts with "&". isStuck ends this round of parsing.
func (p parser) reference(input string, isLast bool) (size int, isStuck bool) {
	hook, start, end := "handle_entityref", 1, 0
	if digits, _, digitsEnd := numericReference(input[1:]); digits != "" {
		if after := input[1+digitsEnd:]; after != "" && !startsWithAny(after, hexDigits) {
			hook, start, end = "handle_charref", 2, 1+digitsEnd
		}
	} else if startsWithAny(input[1:], letters) {
		if end = len(input) - len(strings.TrimLeft(input[1:], letters+decimalDigits+"-.")); end == len(input) {
			end = strings.LastIndexAny(input, "-.")
		}
	}
	switch {
	case end > 0:
		if p.report(hook, input[start:end]); input[end] == ';' {
			end++
		}
		return end, false
	case strings.HasPrefix(input, "&#") && strings.Contains(input, ";"):
		return p.data("&#"), true
	case startsWithAny(input[1:], letters) && isLast && len(input) == 2:
		return 1, true
	case input == "&" || startsWithAny(input[1:], letters+"#"):
		return 0, true
	}
	return p.data("&"), false
}
