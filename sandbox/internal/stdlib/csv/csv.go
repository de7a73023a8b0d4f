// Package csv is Python's csv module. Go's encoding/csv has no dialects, so it is not used.
package csv

import o "github.com/periscope/periscope/sandbox/internal/object"

var errorClass = o.NewClass("_csv.Error", o.ExceptionClass)

func init() { o.RegisterModule("csv", load) }

// state is one interpreter's.
type state struct {
	dialects   *o.Dict
	fieldLimit int
}

func stateOf(t *o.Thread) *state {
	s := o.State[state](t)
	if s.dialects == nil {
		tab := excel()
		tab.delimiter = '\t'
		s.dialects, s.fieldLimit = o.NewDict(), 128<<10
		s.dialects.SetString("excel", excel())
		s.dialects.SetString("excel-tab", tab)
		s.dialects.SetString("unix", unix())
	}
	return s
}

func registered(t *o.Thread, name o.Value) o.Value {
	d := stateOf(t).dialects.Get(t, name)
	if d == nil {
		panic(errorClass.Errorf("unknown dialect"))
	}
	return d
}

// dialectArgument reads the dialect and **options that follow a function's first argument.
func dialectArgument(t *o.Thread, a []o.Value) *dialect { return newDialect(t, a[1], a[2]) }

func load(t *o.Thread, m *o.Module) {
	s := stateOf(t)
	m.Classes(errorClass, dialectClass, excelClass, excelTabClass, unixClass, dictReaderClass, dictWriterClass, snifferClass)
	for value, name := range []string{"MINIMAL", "ALL", "NONNUMERIC", "NONE", "STRINGS", "NOTNULL"} {
		m.Set("QUOTE_"+name, o.Int(value))
	}
	m.Func("reader(iterable, /, dialect=?, **options)", newReader)
	m.Func("writer(file, /, dialect=?, **options)", newWriter)
	m.Func("register_dialect(name, /, dialect=?, **options)", func(t *o.Thread, a []o.Value) o.Value {
		if !o.IsInstance(a[0], o.StrClass) {
			panic(o.TypeError.Errorf("dialect name must be a string"))
		}
		s.dialects.Set(t, a[0], dialectArgument(t, a))
		return o.None
	})
	m.Func("unregister_dialect(name)", func(t *o.Thread, a []o.Value) o.Value {
		registered(t, a[0])
		s.dialects.Delete(t, a[0])
		return o.None
	})
	m.Func("get_dialect(name)", func(t *o.Thread, a []o.Value) o.Value { return registered(t, a[0]) })
	m.Func("list_dialects()", func(t *o.Thread, _ []o.Value) o.Value { return o.NewList(t.Collect(s.dialects)) })
	m.Func("field_size_limit(new_limit=?)", func(t *o.Thread, a []o.Value) o.Value {
		old := s.fieldLimit
		if a[0] != nil {
			if o.ClassOf(a[0]) != o.IntClass {
				panic(o.TypeError.Errorf("limit must be an integer"))
			}
			s.fieldLimit = t.Index(a[0])
		}
		return o.Int(old)
	})
}
