package csv

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/generics"
)

var (
	dictReaderClass = o.NewClass("csv.DictReader").Plain().WithDict()
	dictWriterClass = o.NewClass("csv.DictWriter").Plain().WithDict()
)

func init() {
	dictReaderClass.Define(defineDictReader)
	dictWriterClass.Define(defineDictWriter)
}

// reusable turns an iterator of names into a list.
func reusable(t *o.Thread, names o.Value) o.Value {
	if !o.IsNone(names) && o.Is(t.IterValue(names), names) {
		return o.NewList(t.Collect(names))
	}
	return names
}

func defineDictReader(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	o.Method(c, "def __init__(f, fieldnames=None, restkey=None, restval=None, dialect='excel', **kwds)",
		func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			file, fieldnames, restkey, restval, dialect, kwds := a[0], a[1], a[2], a[3], a[4], a[5]
			values := []o.Value{reusable(t, fieldnames), restkey, restval, newReader(t, []o.Value{file, dialect, kwds}), dialect, o.Int(0)}
			for i, name := range []string{"_fieldnames", "restkey", "restval", "reader", "dialect", "line_num"} {
				t.SetAttr(self, name, values[i])
			}
			return o.None
		})
	o.Property(c, "fieldnames", func(t *o.Thread, self o.Value) o.Value {
		if o.IsNone(t.GetAttr(self, "_fieldnames")) {
			t.SetAttr(self, "_fieldnames", o.OrNone(nextRow(t, self)))
		}
		return t.GetAttr(self, "_fieldnames")
	}, func(t *o.Thread, self, names o.Value) { t.SetAttr(self, "_fieldnames", names) })
	o.Method(c, "def __iter__()", o.ReturnSelf)
	o.Method(c, "def __next__()", nextRecord)
}

func nextRow(t *o.Thread, self o.Value) o.Value {
	rows := t.GetAttr(self, "reader")
	row := o.AsIterator(rows).Next(t)
	t.SetAttr(self, "line_num", t.GetAttr(rows, "line_num"))
	return row
}

func nextRecord(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	header := t.GetAttr(self, "fieldnames")
	var row []o.Value
	for len(row) == 0 {
		t.Tick()
		next := nextRow(t, self)
		if next == nil {
			panic(o.StopIteration.New())
		}
		row = t.Collect(next)
	}
	names := t.Collect(header)
	record := o.NewDictSized(len(names))
	for i, name := range names {
		if t.Tick(); i < len(row) {
			record.Set(t, name, row[i])
		} else {
			record.Set(t, name, t.GetAttr(self, "restval"))
		}
	}
	if len(row) > len(names) {
		record.Set(t, t.GetAttr(self, "restkey"), o.NewList(row[len(names):]))
	}
	return record
}

func defineDictWriter(c *o.Class) {
	o.DictAttribute(c)
	generics.Subscriptable(c)
	o.Method(c, "def __init__(f, fieldnames, restval='', extrasaction='raise', dialect='excel', **kwds)",
		func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			file, fieldnames, restval, extrasaction, dialect, kwds := a[0], a[1], a[2], a[3], a[4], a[5]
			action := t.Str(t.CallMethod(extrasaction, "lower"))
			if action != "raise" && action != "ignore" {
				panic(o.ValueError.Errorf("extrasaction (%s) must be 'raise' or 'ignore'", action))
			}
			values := []o.Value{reusable(t, fieldnames), restval, o.NewStr(action), newWriter(t, []o.Value{file, dialect, kwds})}
			for i, name := range []string{"fieldnames", "restval", "extrasaction", "writer"} {
				t.SetAttr(self, name, values[i])
			}
			return o.None
		})
	o.Method(c, "def writeheader()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		header := o.NewDict()
		for name := range t.Each(t.GetAttr(self, "fieldnames")) {
			header.Set(t, name, name)
		}
		return t.CallMethod(self, "writerow", header)
	})
	o.Method(c, "def writerow(rowdict)", func(t *o.Thread, self o.Value, a []o.Value) o.Value { return writeRecord(t, self, a[0]) })
	o.Method(c, "def writerows(rowdicts)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for record := range t.Each(a[0]) {
			writeRecord(t, self, record)
		}
		return o.None
	})
}

func writeRecord(t *o.Thread, self, record o.Value) o.Value {
	names, row := t.GetAttr(self, "fieldnames"), o.NewList(nil)
	if t.Str(t.GetAttr(self, "extrasaction")) == "raise" {
		var extras []string
		for key := range t.Each(t.Binary(o.Sub, t.CallMethod(record, "keys"), names)) {
			extras = append(extras, t.Repr(key))
		}
		if extras != nil {
			panic(o.ValueError.Errorf("dict contains fields not in fieldnames: %s", strings.Join(extras, ", ")))
		}
	}
	get, fallback := t.GetAttr(record, "get"), t.GetAttr(self, "restval")
	for name := range t.Each(names) {
		row.Append(t, t.Call(get, name, fallback))
	}
	return t.CallMethod(t.GetAttr(self, "writer"), "writerow", row)
}
