package object

import (
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var (
	listIteratorClass     = NewIteratorClass("list_iterator")
	tupleIteratorClass    = NewIteratorClass("tuple_iterator")
	asciiIteratorClass    = NewIteratorClass("str_ascii_iterator")
	strIteratorClass      = NewIteratorClass("str_iterator")
	rangeIteratorClass    = NewIteratorClass("range_iterator").Final()
	sequenceIteratorClass = NewIteratorClass("iterator")
)

// itemsIterator walks a list or a tuple, and sees a list's changes.
type itemsIterator struct {
	class    *Class
	items    *[]Value
	position int
}

func (i *itemsIterator) Type() *Type    { return i.class.AsType() }
func (i *itemsIterator) Remaining() int { return max(0, len(*i.items)-i.position) }

func (i *itemsIterator) Next(*Thread) Value {
	if items := *i.items; i.position < len(items) {
		i.position++
		return items[i.position-1]
	}
	i.items = &EmptyTuple.Items
	return nil
}

// RangeIterator walks a range whose numbers are small.
type RangeIterator struct{ next, step, remaining int64 }

// NewRangeIterator returns an iterator of count numbers.
func NewRangeIterator(start, step, count int64) *RangeIterator {
	return &RangeIterator{start, step, count}
}

func (*RangeIterator) Type() *Type { return rangeIteratorClass.AsType() }

// Remaining counts the numbers to come.
func (i *RangeIterator) Remaining() int { return int(i.remaining) }

// Next returns the next number, or nil.
func (i *RangeIterator) Next(t *Thread) Value {
	if i.remaining == 0 {
		return nil
	}
	i.remaining--
	i.next += i.step
	return t.Int(i.next - i.step)
}

type strIterator struct {
	whole *Str
	rest  string
}

func (i *strIterator) Type() *Type {
	if i.whole.IsASCII() {
		return asciiIteratorClass.AsType()
	}
	return strIteratorClass.AsType()
}

func (i *strIterator) Remaining() int { return CountCharacters(i.rest) }

func (i *strIterator) Next(*Thread) Value {
	if i.rest == "" {
		return nil
	}
	if first := i.rest[0]; first < utf8.RuneSelf {
		i.rest = i.rest[1:]
		return &latinStrs[first]
	}
	r, size := wtf8.Decode(i.rest)
	i.rest = i.rest[size:]
	return RuneStr(r)
}

func (l *List) Iter() Iterator   { return &itemsIterator{class: listIteratorClass, items: &l.Items} }
func (tu *Tuple) Iter() Iterator { return &itemsIterator{class: tupleIteratorClass, items: &tu.Items} }
func (s *Str) Iter() Iterator    { return &strIterator{whole: s, rest: s.text} }
