package etree

import o "github.com/periscope/periscope/sandbox/internal/object"

// The private module _xmlscan lends the parser to xml.parsers.expat, and so to minidom, sax and plistlib.
func init() { o.RegisterModule("_xmlscan", loadLiteral) }

func loadLiteral(_ *o.Thread, m *o.Module) {
	m.Classes(parseError)
	m.Func("def literal_parser(target, encoding)", func(t *o.Thread, a []o.Value) o.Value {
		p := newParser(t, a[0])
		p.out.isLiteral, p.encoding = true, textOr(t, a[1], "ParserCreate() argument 'encoding'", "")
		return p
	})
	m.Func("def position(parser)", func(_ *o.Thread, a []o.Value) o.Value {
		p, ok := o.As[*parser](a[0])
		if !ok {
			panic(o.TypeError.Errorf("position() takes a parser, not %s", o.TypeName(a[0])))
		}
		line, column := p.position(p.token)
		return o.NewTuple(o.Int(line), o.Int(column))
	})
}
