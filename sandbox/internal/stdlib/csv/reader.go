package csv

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var readerClass = o.NewIteratorClass("_csv.reader").Final()

func init() {
	readerClass.Define(func(c *o.Class) {
		o.Getter(c, "dialect", func(_ *o.Thread, r *reader) o.Value { return r.dialect })
		o.Getter(c, "line_num", func(_ *o.Thread, r *reader) o.Value { return o.Int(r.lineCount) })
	})
}

type reader struct {
	dialect   *dialect
	lines     o.Iterator
	lineCount int
	state     *state
}

func (*reader) Type() *o.Type { return readerClass.AsType() }

func newReader(t *o.Thread, a []o.Value) o.Value {
	return &reader{lines: t.Iter(a[0]), dialect: dialectArgument(t, a), state: stateOf(t)}
}

// Next reads as many lines as one record takes.
func (r *reader) Next(t *o.Thread) o.Value {
	p := recordParser{dialect: r.dialect, t: t, fields: o.NewList(nil), limit: r.state.fieldLimit}
	for {
		t.Enter("")
		item := r.lines.Next(t)
		t.Leave()
		if item == nil {
			return p.finish()
		}
		line, ok := o.As[*o.Str](item)
		if !ok {
			panic(errorClass.Errorf("iterator should return strings, not %s (the file should be opened in text mode)", o.TypeName(item)))
		}
		r.lineCount++
		t.Reserve(len(p.field)+len(line.String()), 1)
		for _, char := range wtf8.All(line.String()) {
			p.read(char)
		}
		if p.read(endOfLine); p.place == beforeRecord {
			return p.fields
		}
	}
}

// endOfLine follows the characters of each line.
const endOfLine rune = -2

type place uint8

const (
	beforeRecord place = iota
	beforeField
	inField
	afterEscape
	afterEscapedBreak
	inQuotes
	afterEscapeInQuotes
	afterQuote
	afterRecord
)

type recordParser struct {
	*dialect
	t             *o.Thread
	fields        *o.List
	field         []byte
	length, limit int
	place         place
	isQuoted      bool
}

func (p *recordParser) finish() o.Value {
	if p.length == 0 && p.place != inQuotes {
		return nil
	} else if p.isStrict {
		panic(errorClass.Errorf("unexpected end of data"))
	}
	p.endField(beforeRecord)
	return p.fields
}

func (p *recordParser) add(char rune, next place) {
	if p.length >= p.limit {
		panic(errorClass.Errorf("field larger than field limit (%d)", p.limit))
	} else if char == endOfLine {
		char = '\n'
	}
	p.field, p.length, p.place = wtf8.Append(p.field, char), p.length+1, next
}

func (p *recordParser) endField(next place) {
	var value o.Value = o.NewStr(string(p.field))
	switch {
	case p.isQuoted:
	case p.length == 0 && (p.quoting == quoteNotNull || p.quoting == quoteStrings):
		value = o.None
	case p.length > 0 && (p.quoting == quoteNonNumeric || p.quoting == quoteStrings):
		value = p.t.Call(o.FloatClass, value)
	}
	p.fields.Append(p.t, value)
	p.field, p.length, p.isQuoted, p.place = p.field[:0], 0, false, next
}

func (p *recordParser) read(char rune) {
	isQuote, isEnd := char == p.quote && p.quoting != quoteNone, char == endOfLine || isLineBreak(char)
	switch p.place {
	case beforeRecord, afterRecord:
		if char == endOfLine {
			p.place = beforeRecord
		} else if isEnd {
			p.place = afterRecord
		} else if p.place == afterRecord {
			panic(errorClass.Errorf("new-line character seen in unquoted field - do you need to open the file with newline=''?"))
		} else {
			p.place = beforeField
			p.read(char)
		}
	case beforeField:
		if isQuote {
			p.place, p.isQuoted = inQuotes, true
		} else if char != ' ' || !p.skipsSpaces {
			p.readUnquoted(char, inField)
		}
	case inField:
		p.readUnquoted(char, inField)
	case afterEscape:
		if isLineBreak(char) {
			p.add(char, afterEscapedBreak)
		} else {
			p.add(char, inField)
		}
	case afterEscapedBreak:
		if char != endOfLine {
			p.readUnquoted(char, afterEscapedBreak)
		}
	case inQuotes:
		p.readQuoted(char, isQuote)
	case afterEscapeInQuotes:
		p.add(char, inQuotes)
	case afterQuote:
		if isQuote {
			p.add(char, inQuotes)
		} else if isEnd || char == p.delimiter {
			p.readUnquoted(char, inField)
		} else if p.isStrict {
			panic(errorClass.Errorf("'%c' expected after '%c'", p.delimiter, p.quote))
		} else {
			p.add(char, inField)
		}
	}
}

func (p *recordParser) readUnquoted(char rune, next place) {
	switch char {
	case endOfLine:
		p.endField(beforeRecord)
	case '\n', '\r':
		p.endField(afterRecord)
	case p.escape:
		p.place = afterEscape
	case p.delimiter:
		p.t.Tick()
		p.endField(beforeField)
	default:
		p.add(char, next)
	}
}

func (p *recordParser) readQuoted(char rune, isQuote bool) {
	switch {
	case char == endOfLine:
	case char == p.escape:
		p.place = afterEscapeInQuotes
	case !isQuote:
		p.add(char, inQuotes)
	case p.doublesQuotes:
		p.place = afterQuote
	default:
		p.place = inField
	}
}
