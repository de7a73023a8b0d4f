package csv

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var writerClass = o.NewClass("_csv.writer").Final()

func init() {
	writerClass.Define(func(c *o.Class) {
		o.Getter(c, "dialect", func(_ *o.Thread, w *writer) o.Value { return w.dialect })
		o.Method(c, "writerow(row, /)", func(t *o.Thread, w *writer, a []o.Value) o.Value { return w.writeRow(t, a[0]) })
		o.Method(c, "writerows(rows, /)", func(t *o.Thread, w *writer, a []o.Value) o.Value {
			for row := range t.Each(a[0]) {
				w.writeRow(t, row)
			}
			return o.None
		})
	})
}

type writer struct {
	dialect *dialect
	write   o.Value
}

func (*writer) Type() *o.Type { return writerClass.AsType() }

func newWriter(t *o.Thread, a []o.Value) o.Value {
	write := t.LookupAttr(a[0], "write")
	if write == nil || !o.IsCallable(write) {
		panic(o.TypeError.Errorf(`argument 1 must have a "write" method`))
	}
	return &writer{write: write, dialect: dialectArgument(t, a)}
}

func (w *writer) writeRow(t *o.Thread, row o.Value) o.Value {
	if !o.IsIterable(row) {
		panic(errorClass.Errorf("iterable expected, not %s", o.TypeName(row)))
	}
	d, line := w.dialect, t.NewBuilder()
	var last o.Value
	for field := range t.Each(row) {
		if last != nil {
			line.AddRune(d.delimiter)
		}
		d.addField(t, line, field)
		last = field
	}
	if last != nil && line.Len() == 0 {
		d.addEmptyQuotes(line, last, "single empty field record must be quoted")
	}
	line.Add(d.lineEnd)
	return t.Call(w.write, line.Str())
}

// addEmptyQuotes writes an empty field that a reader would otherwise miss.
func (d *dialect) addEmptyQuotes(line *o.Builder, field o.Value, complaint string) {
	if d.quoting == quoteNone || o.IsNone(field) && (d.quoting == quoteStrings || d.quoting == quoteNotNull) {
		panic(errorClass.Errorf("%s", complaint))
	}
	line.Repeat(string(d.quote), 2)
}

func (d *dialect) alwaysQuotes(field o.Value) bool {
	switch d.quoting {
	case quoteNonNumeric:
		class := o.ClassOf(field)
		return !o.HasIndex(field) && class.Lookup("__float__") == nil && class.Lookup("__int__") == nil
	case quoteStrings:
		return o.IsInstance(field, o.StrClass)
	case quoteNotNull:
		return !o.IsNone(field)
	}
	return d.quoting == quoteAll
}

func (d *dialect) isSpecial(r rune) bool {
	return r == d.delimiter || r == d.escape || r == d.quote || isLineBreak(r) || strings.ContainsRune(d.lineEnd, r)
}

func (d *dialect) needsEscape(r rune) bool {
	return r == d.escape || r == d.quote && !d.doublesQuotes || d.quoting == quoteNone && d.isSpecial(r)
}

func (d *dialect) addField(t *o.Thread, line *o.Builder, field o.Value) {
	text := ""
	if str, ok := o.As[*o.Str](field); ok {
		text = str.String()
	} else if !o.IsNone(field) {
		text = t.Str(field)
	}
	if text == "" && d.delimiter == ' ' && d.skipsSpaces {
		d.addEmptyQuotes(line, field, "empty field must be quoted if delimiter is a space and skipinitialspace is true")
		return
	}
	isQuoted := d.alwaysQuotes(field) || strings.ContainsFunc(text, func(r rune) bool {
		t.Tick()
		return d.isSpecial(r) && !d.needsEscape(r)
	})
	if isQuoted {
		line.AddRune(d.quote)
	}
	for _, r := range wtf8.All(text) {
		if t.Tick(); d.needsEscape(r) {
			if d.escape == noChar {
				panic(errorClass.Errorf("need to escape, but no escapechar set"))
			}
			line.AddRune(d.escape)
		} else if r == d.quote {
			line.AddRune(r)
		}
		line.AddRune(r)
	}
	if isQuoted {
		line.AddRune(d.quote)
	}
}
