package tomllib

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

const (
	blanks    = " \t"
	digits    = "0123456789"
	hexDigits = digits + "abcdefABCDEF"
	bareKey   = digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-"
)

type parser struct {
	t          *o.Thread
	text       string
	at         int
	parseFloat o.Value
	// built estimates the bytes of the result so far.
	built int
}

func (p *parser) fail(format string, args ...any) *o.Exception {
	where := "end of document"
	if !p.isAtEnd() {
		before := p.text[:p.at]
		column := wtf8.Count(before[strings.LastIndexByte(before, '\n')+1:]) + 1
		where = fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, column)
	}
	return decodeErrorClass.Errorf("%s (at %s)", fmt.Sprintf(format, args...), where)
}

// account counts the result as one allocation, since a short document can make a large one.
func (p *parser) account(size int) {
	p.t.Tick()
	p.built += size
	p.t.Reserve(p.built, 1)
}

func (p *parser) isAtEnd() bool { return p.at >= len(p.text) }

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.text[p.at:], text) }

func (p *parser) seesAny(set string) bool {
	return !p.isAtEnd() && strings.IndexByte(set, p.text[p.at]) >= 0
}

func (p *parser) take(text string) bool {
	found := p.sees(text)
	if found {
		p.at += len(text)
	}
	return found
}

func (p *parser) takeOne(set string) bool {
	found := p.seesAny(set)
	if found {
		p.at++
	}
	return found
}

func (p *parser) takeAny(set string) string {
	start := p.at
	for p.takeOne(set) {
		p.t.Tick()
	}
	return p.text[start:p.at]
}

func (p *parser) refuseControl(complaint string, allowsNewline bool) {
	if c := p.text[p.at]; c == 0x7f || c < ' ' && c != '\t' && (c != '\n' || !allowsNewline) {
		panic(p.fail("%s character %s", complaint, p.t.Repr(o.RuneStr(rune(c)))))
	}
}

// verbatim takes a length of text that has no escapes.
func (p *parser) verbatim(length int, allowsNewline bool) string {
	start := p.at
	for ; p.at < start+length; p.at++ {
		p.refuseControl("Found invalid", allowsNewline)
	}
	return p.text[start:p.at]
}

func (p *parser) skipToLineEnd() {
	if p.takeAny(blanks); p.take("#") {
		comment, _, _ := strings.Cut(p.text[p.at:], "\n")
		p.verbatim(len(comment), false)
	}
}

func (p *parser) skipEmptyLines() {
	for p.skipToLineEnd(); p.take("\n"); p.skipToLineEnd() {
		p.t.Tick()
	}
}

// quoted reads a string of any of the four kinds. Only a value may be a long one.
func (p *parser) quoted(mayBeLong bool) string {
	quote := p.text[p.at : p.at+1]
	closer := strings.Repeat(quote, 3)
	isLong := mayBeLong && p.take(closer)
	if isLong {
		p.take("\n")
	} else {
		closer = quote
		p.at++
	}
	var content string
	if quote == `"` {
		content = p.escaped(closer, isLong)
	} else if length := strings.Index(p.text[p.at:], closer); length >= 0 {
		content = p.verbatim(length, isLong)
		p.take(closer)
	} else {
		p.at = len(p.text)
		panic(p.fail(`Expected "%s"`, closer))
	}
	// A long string may end in two quotes of its own.
	for extra := 0; isLong && extra < 2 && p.take(quote); extra++ {
		content += quote
	}
	return content
}

func (p *parser) escaped(closer string, isLong bool) string {
	out := p.t.NewBuilder()
	for !p.take(closer) {
		switch p.t.Tick(); {
		case p.isAtEnd():
			panic(p.fail("Unterminated string"))
		case p.take(`\`):
			p.escape(out, isLong)
		default:
			p.refuseControl("Illegal", isLong)
			out.AddByte(p.text[p.at])
			p.at++
		}
	}
	return out.String()
}

func (p *parser) escape(out *o.Builder, isLong bool) {
	const letters, meanings = `btnfr"\`, "\b\t\n\f\r\"\\"
	switch {
	case p.takeOne(letters):
		out.AddByte(meanings[strings.IndexByte(letters, p.text[p.at-1])])
	case p.take("u"):
		out.AddRune(p.codePoint(4))
	case p.take("U"):
		out.AddRune(p.codePoint(8))
	case isLong && p.seesAny(blanks+"\n"):
		if p.takeAny(blanks); !p.isAtEnd() && !p.sees("\n") {
			panic(p.fail(`Unescaped '\' in a string`))
		}
		p.takeAny(blanks + "\n")
	default:
		_, size := wtf8.Decode(p.text[p.at:])
		p.at += size
		panic(p.fail(`Unescaped '\' in a string`))
	}
}

func (p *parser) codePoint(width int) rune {
	hex := p.text[p.at:min(p.at+width, len(p.text))]
	code, err := strconv.ParseUint(hex, 16, 32)
	if err != nil || len(hex) < width {
		panic(p.fail("Invalid hex value"))
	}
	if p.at += width; code > utf8.MaxRune || !utf8.ValidRune(rune(code)) {
		panic(p.fail("Escaped character is not a Unicode scalar value"))
	}
	return rune(code)
}
