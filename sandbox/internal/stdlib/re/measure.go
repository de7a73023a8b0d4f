package re

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Lexer generators ask re's private parser how long a pattern's matches can be. Its tree is not offered.

var parsedClass = o.NewClass("re._parser.SubPattern").Final()

type parsed struct{ width width }

func (parsed) Type() *o.Type { return parsedClass.AsType() }

func init() {
	o.RegisterModule("re._parser", loadParser)
	o.RegisterModule("re._constants", loadParser)
	parsedClass.Define(func(c *o.Class) {
		o.Method(c, "def getwidth()", func(t *o.Thread, p parsed, _ []o.Value) o.Value {
			if p.width.most == unbounded {
				return o.NewTuple(o.Int(p.width.least), greatestWidth(t))
			}
			return o.NewTuple(o.Int(p.width.least), o.Int(p.width.most))
		})
		for _, name := range []string{"__iter__", "__len__", "__getitem__"} {
			o.VariadicMethod(c, name, func(*o.Thread, parsed, []o.Value, []string) o.Value {
				panic(o.Unsupported("reading the tree of a parsed pattern"))
			})
		}
	})
}

func greatestWidth(t *o.Thread) o.Value { return t.Binary(o.LShift, o.Int(1), o.Int(64)) }

func loadParser(t *o.Thread, m *o.Module) {
	m.Set("error", errorClass)
	m.Set("MAXREPEAT", o.Int(unbounded))
	m.Set("MAXWIDTH", greatestWidth(t))
	m.Func("def parse(str, flags=0)", func(t *o.Thread, a []o.Value) o.Value {
		x, ok := textOf(a[0])
		if !ok {
			panic(o.TypeError.Errorf("first argument must be string"))
		}
		return parsed{parse(newSource(t, a[0], x.content, x.isBytes()), t.Index(a[1])).root.width}
	})
}
