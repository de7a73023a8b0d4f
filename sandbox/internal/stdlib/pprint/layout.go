package pprint

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collections"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// place is where a value goes: its column, the room to leave after it for closing brackets, and its depth.
type place struct{ column, reserved, level int }

// within is the place inside brackets of the given widths.
func (at place) within(opening, closing int) place {
	return place{at.column + opening, at.reserved + closing, at.level}
}

// ofItem is the place of one of several items. Any but the last is followed by a comma alone.
func (at place) ofItem(index, count int) place {
	if index < count-1 {
		at.reserved = 1
	}
	return at
}

func widthOf(text string) int { return wtf8.Count(text) }

func (p *printer) layOut(v o.Value) o.Value {
	p.write(v, place{})
	return p.out.Str()
}

func (p *printer) newLine(after string, column int) {
	p.out.Add(after + "\n")
	p.out.Repeat(" ", column)
}

func (p *printer) write(v o.Value, at place) {
	if p.isOpen(v) {
		p.out.Add(recursion(p.t, v))
		return
	}
	text := p.format(v, at.level).text
	isBroken := false
	if widthOf(text) > p.width-at.column-at.reserved {
		at.level++
		p.inside(v, func() { isBroken = p.writeBuiltin(v, at) || p.writeCollection(v, at) || p.writeRecord(v, at) })
	}
	if !isBroken {
		p.out.Add(text)
	}
}

// writeBuiltin breaks a value over lines, and reports whether it knows how. So do the next two.
func (p *printer) writeBuiltin(v o.Value, at place) bool {
	t, name := p.t, o.ClassOf(v).Name
	switch {
	case looksLike(v, o.DictClass):
		p.writePairs("{", p.dictItems(v), "}", at.within(0, 1))
	case looksLike(v, o.ListClass):
		p.writeItems("[", t.Collect(v), "]", at.within(0, 1))
	case looksLike(v, o.TupleClass) && t.Len(v) == 1:
		p.writeItems("(", t.Collect(v), ",)", at.within(0, 2))
	case looksLike(v, o.TupleClass):
		p.writeItems("(", t.Collect(v), ")", at.within(0, 1))
	case (looksLike(v, o.SetClass) || looksLike(v, o.FrozenSetClass)) && t.Len(v) > 0:
		items := t.Collect(v)
		if items = sortSafely(t, items, items); o.ClassOf(v) == o.SetClass {
			p.writeItems("{", items, "}", at.within(0, 1))
		} else {
			p.writeItems(name+"({", items, "})", at.within(widthOf(name)+1, 2))
		}
	case looksLike(v, o.StrClass) && t.Len(v) > 0:
		p.writeStr(v, at)
	case looksLike(v, o.BytesClass):
		p.writeBytes(o.BytesLike(v), at)
	case looksLike(v, o.ByteArrayClass):
		at.level++
		p.writeCall("bytearray", at, func(inner place) { p.writeBytes(o.BytesLike(v), inner) })
	case looksLike(v, o.MappingProxyClass):
		p.writeCall(name, at, func(inner place) { p.write(t.CallMethod(v, "copy"), inner) })
	default:
		return false
	}
	return true
}

func (p *printer) writeCollection(v o.Value, at place) bool {
	t, name := p.t, o.ClassOf(v).Name
	switch {
	case looksLike(v, collections.UserDictClass) || looksLike(v, collections.UserListClass) || looksLike(v, collections.UserStringClass):
		at.level--
		p.write(t.GetAttr(v, "data"), at)
	case looksLike(v, collections.OrderedDictClass) && t.Len(v) > 0:
		p.writeCall(name, at, func(inner place) { p.write(o.NewList(t.Collect(t.CallMethod(v, "items"))), inner) })
	case looksLike(v, collections.CounterClass) && t.Len(v) > 0:
		p.writeCall(name, at, func(inner place) {
			p.writePairs("{", t.Collect(t.CallMethod(v, "most_common")), "}", inner.within(0, 1))
		})
	case looksLike(v, collections.DefaultDictClass) && t.Len(v) > 0:
		p.writeCall(name, at, func(inner place) {
			p.newLine(p.format(t.GetAttr(v, "default_factory"), at.level).text+",", inner.column)
			p.writePairs("{", p.dictItems(v), "}", inner.within(0, 1))
		})
	case looksLike(v, collections.ChainMapClass):
		maps := t.Collect(t.GetAttr(v, "maps"))
		p.writeCall(name, at, func(inner place) { p.writeLines(len(maps), inner, func(i int, at place) { p.write(maps[i], at) }) })
	case looksLike(v, collections.DequeClass) && t.Len(v) > 0:
		p.writeCall(name, at, func(inner place) { p.writeDeque(v, inner) })
	default:
		return false
	}
	return true
}

func (p *printer) writeDeque(v o.Value, at place) {
	maxLen := p.t.GetAttr(v, "maxlen")
	if maxLen != o.None {
		at.reserved = 1
	}
	if p.writeItems("[", p.t.Collect(v), "]", at.within(0, 1)); maxLen != o.None {
		p.newLine(",", at.column)
		p.out.Add("maxlen=" + p.t.Repr(maxLen))
	}
}

// recordFields lists what a SimpleNamespace or a dataclass shows, if its repr is still the standard one.
func (p *printer) recordFields(v o.Value) (fields []o.Value, isRecord bool) {
	t, class := p.t, o.ClassOf(v)
	repr, isNative := class.Lookup("__repr__").(*o.Builtin)
	if !isNative {
		return nil, false
	}
	// Of native methods, only those made for a heap class have a QualName: an enumeration's repr has none.
	isGenerated := repr.QualName != ""
	if parameters := class.Lookup("__dataclass_params__"); isGenerated && parameters != nil && t.Truth(t.GetAttr(parameters, "repr")) {
		for field := range t.Each(t.CallMethod(t.Env.Import("dataclasses"), "fields", v)) {
			if t.Truth(t.GetAttr(field, "repr")) {
				fields = append(fields, t.GetAttr(field, "name"))
			}
		}
		return fields, true
	}
	for _, base := range class.MRO {
		if !base.IsHeap() && base.FullName() == "types.SimpleNamespace" && looksLike(v, base) {
			return t.Collect(t.GetAttr(v, "__dict__")), true
		}
	}
	return nil, false
}

func (p *printer) writeRecord(v o.Value, at place) bool {
	fields, isRecord := p.recordFields(v)
	if !isRecord {
		return false
	}
	name := o.ClassOf(v).Name
	if !o.ClassOf(v).IsHeap() {
		name = "namespace"
	}
	p.writeCall(name, at.within(0, -1), func(inner place) {
		p.writeLines(len(fields), inner, func(i int, at place) {
			field := p.t.Str(fields[i])
			p.out.Add(field + "=")
			if value := p.t.GetAttr(v, field); p.isOpen(value) {
				p.out.Add("...")
			} else {
				p.write(value, at.within(widthOf(field)+1, 0))
			}
		})
	})
	return true
}

func (p *printer) writeCall(name string, at place, arguments func(inner place)) {
	p.out.Add(name + "(")
	arguments(at.within(widthOf(name)+1, 1))
	p.out.Add(")")
}

// writeLines gives each of count items a line.
func (p *printer) writeLines(count int, at place, writeItem func(index int, at place)) {
	for i := range count {
		if i > 0 {
			p.newLine(",", at.column)
		}
		writeItem(i, at.ofItem(i, count))
	}
}

func (p *printer) openBracket(opening string, at place) place {
	p.out.Add(opening)
	p.out.Repeat(" ", p.step-1)
	return at.within(p.step, 0)
}

func (p *printer) writePairs(opening string, pairs []o.Value, closing string, at place) {
	p.writeLines(len(pairs), p.openBracket(opening, at), func(i int, at place) {
		key, value := p.split(pairs[i])
		label := p.format(key, at.level).text + ": "
		p.out.Add(label)
		p.write(value, at.within(widthOf(label), 0))
	})
	p.out.Add(closing)
}

func (p *printer) writeItems(opening string, items []o.Value, closing string, at place) {
	if at = p.openBracket(opening, at); p.isCompact {
		p.fillLines(items, at)
	} else {
		p.writeLines(len(items), at, func(i int, at place) { p.write(items[i], at) })
	}
	p.out.Add(closing)
}

// fillLines puts as many items on a line as fit.
func (p *printer) fillLines(items []o.Value, at place) {
	room, used, canShareLine := p.width-at.column+1, 0, false
	for i, item := range items {
		if i == len(items)-1 {
			room -= at.reserved
		}
		text := p.format(item, at.level).text
		needed := widthOf(text) + len(", ")
		if used+needed > room {
			used, canShareLine = 0, false
		}
		if canShareLine {
			p.out.Add(", ")
		} else if i > 0 {
			p.newLine(",", at.column)
		}
		if canShareLine = needed <= room; canShareLine {
			p.out.Add(text)
			used += needed
		} else {
			p.write(item, at.ofItem(i, len(items)))
		}
	}
}
