package html

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func skipSpaces(input string) string { return strings.TrimLeftFunc(input, chars.IsSpace) }

func startsWithAny(input, choices string) bool {
	return input != "" && strings.IndexByte(choices, input[0]) >= 0
}

// cutAt cuts before the first white space, or the first of stops.
func cutAt(input, stops string) (before, rest string) {
	rest = strings.TrimLeftFunc(input, func(r rune) bool { return !chars.IsSpace(r) && !strings.ContainsRune(stops, r) })
	return input[:len(input)-len(rest)], rest
}

func cutTagName(input string) (name, rest string) {
	if end := strings.IndexAny(input, "\t\n\r\f />\x00"); end >= 0 {
		return input[:end], input[end:]
	}
	return input, ""
}

// skipSeparators passes white space and slashes, up to the "/>" that ends a tag.
func skipSeparators(input string) string {
	rest := strings.TrimLeftFunc(input, func(r rune) bool { return r == '/' || chars.IsSpace(r) })
	if skipped := input[:len(input)-len(rest)]; strings.HasSuffix(skipped, "/") && strings.HasPrefix(rest, ">") {
		return input[len(skipped)-1:]
	}
	return rest
}

func (p parser) lower(name string) o.Value { return p.thread.CallMethod(o.NewStr(name), "lower") }

// markup reads what starts with "<".
func (p parser) markup(input string) int {
	switch {
	case input == "<":
		return 0
	case startsWithAny(input[1:], letters):
		return p.startTag(input)
	case input[1] == '/':
		return p.endTag(input)
	case input[1] == '?':
		return p.enclosed("handle_pi", input, 2, ">")
	case strings.HasPrefix(input, "<!--"):
		return p.enclosed("handle_comment", input, 4, "--", ">")
	case strings.HasPrefix(input, "<!["):
		return p.markedSection(input)
	case strings.EqualFold(input[:min(len(input), len("<!doctype"))], "<!doctype"):
		return p.enclosed("handle_decl", input, 2, ">")
	case input[1] == '!':
		return p.enclosed("handle_comment", input, 2, ">")
	}
	return p.data("<")
}

// enclosed reports the text from start up to the closers, which white space may part.
func (p parser) enclosed(hook, input string, start int, closers ...string) int {
	for end := start; ; end++ {
		p.thread.Tick()
		distance := strings.Index(input[end:], closers[0])
		if distance < 0 {
			return 0
		}
		end += distance
		rest, isClosed := input[end:], true
		for i := 0; i < len(closers) && isClosed; i++ {
			rest, isClosed = strings.CutPrefix(skipSpaces(rest), closers[i])
		}
		if isClosed {
			p.report(hook, input[start:end])
			return len(input) - len(rest)
		}
	}
}

func (p parser) markedSection(input string) int {
	t, body := p.thread, input[3:]
	rest := strings.TrimLeft(body, letters+decimalDigits+"-_.")
	if body != "" && !startsWithAny(body, letters) {
		whole := o.NewStr(input)
		panic(o.AssertionError.Errorf("expected name token at %s", t.Repr(whole.Slice(0, min(whole.Len(), 20)))))
	}
	if skipSpaces(rest) == "" {
		return 0
	}
	switch strings.ToLower(body[:len(body)-len(rest)]) {
	case "temp", "cdata", "ignore", "include", "rcdata":
		return p.enclosed("unknown_decl", input, 3, "]", "]", ">")
	case "if", "else", "endif":
		return p.enclosed("unknown_decl", input, 3, "]", ">")
	}
	panic(o.AssertionError.Errorf("unknown status keyword %s in marked section", t.Repr(o.NewStr(body[:len(body)-len(skipSpaces(rest))]))))
}

func (p parser) endTag(input string) int {
	end := strings.IndexByte(input, '>')
	if end < 0 {
		return 0
	}
	name := strings.TrimFunc(input[2:end], chars.IsSpace)
	switch {
	case startsWithAny(name, letters) && strings.TrimLeft(name, letters+decimalDigits+"-.:_") == "":
		p.call("handle_endtag", p.lower(name))
		p.call("clear_cdata_mode")
	case startsWithAny(input[2:], letters):
		name, _ = cutTagName(input[2:])
		p.call("handle_endtag", p.lower(name))
	case end > 2:
		p.report("handle_comment", input[2:end])
	}
	return end + 1
}

// cutValue reads "= value" after an attribute's name. ok is false if there is none, or only the start of one.
func cutValue(input string) (value, rest string, ok bool) {
	signs := skipSpaces(input)
	afterSigns := strings.TrimLeft(signs, "=")
	start := skipSpaces(afterSigns)
	if len(signs) == len(afterSigns) {
		return "", input, false
	}
	if startsWithAny(start, `'"`) {
		value, rest, isClosed := strings.Cut(start[1:], start[:1])
		switch {
		case isClosed:
			return value, rest, true
		case len(start) < len(afterSigns):
			return "", afterSigns, true
		case len(signs)-len(afterSigns) == 1:
			return "", input, false
		}
		// After several signs, the last starts a value without quotes.
		start = signs[len(signs)-len(afterSigns)-1:]
	}
	value, rest = cutAt(start, ">")
	return value, rest, true
}

// attributes reads the pairs that start at rest, which is the end of input.
func (p parser) attributes(input, rest string) (pairs *o.List, after string) {
	t, pairs := p.thread, o.NewList(nil)
	for rest = skipSeparators(rest); rest != "" && !startsWithAny(rest, "/>"); rest = skipSeparators(rest) {
		t.Tick()
		if previous, _ := wtf8.DecodeLast(input[:len(input)-len(rest)]); !chars.IsSpace(previous) && !strings.ContainsRune(`'"/`, previous) {
			break
		}
		_, afterName := cutAt(strings.TrimPrefix(rest, "="), "/=>")
		pair := o.NewTuple(p.lower(rest[:len(rest)-len(afterName)]), o.None)
		value, afterValue, hasValue := cutValue(afterName)
		if rest = afterValue; hasValue {
			pair.Items[1] = o.NewStr(unescape(t, value))
		}
		pairs.Append(t, pair)
	}
	return pairs, rest
}

func (p parser) startTag(input string) int {
	p.set(startTagField, o.None)
	name, rest := cutTagName(input[1:])
	pairs, rest := p.attributes(input, rest)
	hook, size := "handle_starttag", len(input)-len(rest)
	switch {
	case strings.HasPrefix(rest, "/>"):
		hook, size = "handle_startendtag", size+2
	case strings.HasPrefix(rest, ">"):
		size++
	case rest == "" || startsWithAny(rest, letters+"="):
		return 0
	default:
		p.report("handle_data", input[:size])
		return size
	}
	tag := p.lower(name)
	p.set(startTagField, o.NewStr(input[:size]))
	p.set("lasttag", tag)
	if p.call(hook, tag, pairs); hook == "handle_starttag" && p.thread.Contains(p.get("CDATA_CONTENT_ELEMENTS"), tag) {
		p.call("set_cdata_mode", tag)
	}
	return size
}
