package tomllib

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func (p *parser) value() (v o.Value) {
	p.account(valueSize)
	p.t.Enter("")
	switch {
	case p.seesAny(`"'`):
		v = o.NewStr(p.quoted(true))
	case p.take("true"):
		v = o.True
	case p.take("false"):
		v = o.False
	case p.take("["):
		v = p.array()
	case p.take("{"):
		v = p.inlineTable()
	default:
		if v = p.moment(); v == nil {
			v = p.number()
		}
	}
	p.t.Leave()
	return v
}

func (p *parser) array() o.Value {
	list := o.NewList(nil)
	for p.skipEmptyLines(); !p.take("]"); p.skipEmptyLines() {
		list.Append(p.t, p.value())
		if p.skipEmptyLines(); !p.take(",") && !p.sees("]") {
			panic(p.fail("Unclosed array"))
		}
	}
	return list
}

// attempt moves on only if a whole rule matches.
func (p *parser) attempt(rule func() bool) bool {
	start := p.at
	if rule() {
		return true
	}
	p.at = start
	return false
}

// grouped takes digits with single underscores between them.
func (p *parser) grouped(set string) bool {
	found := p.takeAny(set) != ""
	for found && p.attempt(func() bool { return p.take("_") && p.takeAny(set) != "" }) {
		p.t.Tick()
	}
	return found
}

func (p *parser) number() o.Value {
	start := p.at
	integer := func() o.Value { return p.t.Call(o.IntClass, o.NewStr(p.text[start:p.at]), o.Int(0)) }
	if p.attempt(func() bool {
		return p.take("0x") && p.grouped(hexDigits) || p.at == start && p.take("0o") && p.grouped(digits[:8]) ||
			p.at == start && p.take("0b") && p.grouped(digits[:2])
	}) {
		return integer()
	}
	if p.takeOne("+-"); p.take("inf") || p.take("nan") {
		return p.float(p.text[start:p.at])
	} else if !p.take("0") && !p.grouped(digits) {
		p.at = start
		panic(p.fail("Invalid value"))
	}
	hasFraction := p.attempt(func() bool { return p.take(".") && p.grouped(digits) })
	hasExponent := p.attempt(func() bool {
		hasLetter := p.takeOne("eE")
		p.takeOne("+-")
		return hasLetter && p.grouped(digits)
	})
	if hasFraction || hasExponent {
		return p.float(p.text[start:p.at])
	}
	return integer()
}

func (p *parser) float(literal string) o.Value {
	if p.parseFloat == nil {
		return p.t.Call(o.FloatClass, o.NewStr(literal))
	}
	result := p.t.Call(p.parseFloat, o.NewStr(literal))
	if isContainer(result) {
		panic(o.ValueError.Errorf("parse_float must not return dicts or lists"))
	}
	return result
}

// field is a number of fixed width in a date or a time.
type field struct {
	before             string
	width, least, most int
}

// fields takes all of the fields, or nothing.
func (p *parser) fields(wanted ...field) (values []o.Value) {
	start := p.at
	for _, f := range wanted {
		isSeparated := p.take(f.before)
		text := p.text[p.at:min(p.at+f.width, len(p.text))]
		n, err := strconv.ParseUint(text, 10, 16)
		if !isSeparated || len(text) < f.width || err != nil || int(n) < f.least || int(n) > f.most {
			p.at = start
			return nil
		}
		p.at += f.width
		values = append(values, o.Int(n))
	}
	return values
}

func (p *parser) clock() []o.Value {
	values := p.fields(field{"", 2, 0, 23}, field{":", 2, 0, 59}, field{":", 2, 0, 59})
	if values == nil {
		return nil
	}
	start, microseconds := p.at, 0
	if p.attempt(func() bool { return p.take(".") && p.takeAny(digits) != "" }) {
		microseconds, _ = strconv.Atoi((p.text[start+1:p.at] + strings.Repeat("0", 6))[:6])
	}
	return append(values, o.Int(microseconds))
}

func (p *parser) datetime(class string, args ...o.Value) o.Value {
	return p.t.CallMethod(p.t.Env.Import("datetime"), class, args...)
}

func (p *parser) zone() o.Value {
	if p.takeOne("Zz") {
		return p.t.GetAttr(p.t.Env.Import("datetime"), "UTC")
	}
	for i, sign := range []string{"+", "-"} {
		if offset := p.fields(field{sign, 2, 0, 23}, field{":", 2, 0, 59}); offset != nil {
			seconds := (1 - 2*i) * (p.t.Index(offset[0])*3600 + p.t.Index(offset[1])*60)
			return p.datetime("timezone", p.datetime("timedelta", o.Int(0), o.Int(seconds)))
		}
	}
	return o.None
}

// moment returns a date, a time or both, or nil if none comes next.
func (p *parser) moment() (v o.Value) {
	start := p.at
	if clock := p.clock(); clock != nil {
		return p.datetime("time", clock...)
	}
	class, values := "date", p.fields(field{"", 4, 0, 9999}, field{"-", 2, 1, 12}, field{"-", 2, 1, 31})
	if values == nil {
		return nil
	}
	p.attempt(func() bool {
		if p.takeOne("Tt ") {
			if clock := p.clock(); clock != nil {
				class, values = "datetime", append(append(values, clock...), p.zone())
			}
		}
		return class == "datetime"
	})
	if cause := p.t.Catch(o.ValueError, func() { v = p.datetime(class, values...) }); cause != nil {
		p.at = start
		panic(p.fail("Invalid date or datetime").CausedBy(cause))
	}
	return v
}
