package sqlite

import (
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var connectionClass = o.NewClass("sqlite3._Database").Final()

func init() {
	connectionClass.Define(defineConnection)
	o.RegisterModule("_sqlite", func(_ *o.Thread, m *o.Module) {
		m.Func("connect(name, is_uri, adapt, adapted, find_converter, /)", connect)
	})
}

// connection is the snippet's hold on a database.
type connection struct {
	database *database
	// adapt is for values whose class is in adapted, or is no type of SQLite's.
	adapt   o.Value
	adapted *o.Set
	// findConverter, unless it is nil, takes a column's name and declared type.
	findConverter, textFactory o.Value
}

func (*connection) Type() *o.Type { return connectionClass.AsType() }

func connect(t *o.Thread, a []o.Value) o.Value {
	path, uri, adapt, adaptedTypes, findConverter := a[0], a[1], a[2], a[3], a[4]
	name, isURI := files.Name(t, path), t.Truth(uri)
	adapted, ok := adaptedTypes.(*o.Set)
	if !ok {
		panic(o.TypeError.Errorf("connect() argument 4 must be set, not %s", o.TypeName(adaptedTypes)))
	}
	c := &connection{adapt: adapt, adapted: adapted, textFactory: o.StrClass}
	if findConverter != o.None {
		c.findConverter = findConverter
	}
	c.database = poolOf(t).open(c, uriOf(name, isURI))
	return c
}

func uriOf(name string, isURI bool) string {
	if !isURI || !strings.HasPrefix(name, "file:") {
		if strings.HasPrefix(name, "/") {
			name = "//" + name
		} else if strings.HasPrefix(name, inMemory) {
			name = "./" + name
		}
		return "file:" + escaped(name)
	}
	if !isHarmless(name) {
		panic(o.Unsupported("a URI option other than mode, cache, immutable and nolock"))
	}
	// This SQLite has no shared cache, so a database that is shared in memory is a file of the pool's.
	path, options, _ := strings.Cut(name[len("file:"):], "?")
	if strings.Contains(options, "cache=shared") && (path == ":memory:" || strings.Contains(options, "mode=memory")) {
		return "file:" + inMemory + escaped(path)
	}
	return strings.TrimRight(name, "?&")
}

func escaped(name string) string {
	var text strings.Builder
	for _, c := range []byte(name) {
		if c <= ' ' || c >= 0x7f || c == '%' || c == '?' || c == '#' {
			const digits = "0123456789abcdef"
			text.Write([]byte{'%', digits[c>>4], digits[c&15]})
		} else {
			text.WriteByte(c)
		}
	}
	return text.String()
}

func (c *connection) opened(t *o.Thread) *database {
	if c.database.conn == nil {
		panic(misuse(t, "Cannot operate on a closed database."))
	}
	return c.database
}

// enter keeps the database from being closed until leave.
func (c *connection) enter(t *o.Thread) (leave func()) {
	d := c.opened(t)
	d.depth++
	return func() { d.depth-- }
}

func connectionMethod(c *o.Class, signature string, run func(t *o.Thread, d *database, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, self *connection, a []o.Value) o.Value {
		defer self.enter(t)()
		return o.OrNone(run(t, self.database, a))
	})
}

func defineConnection(c *o.Class) {
	o.Property(c, "text_factory", func(_ *o.Thread, self *connection) o.Value { return self.textFactory },
		func(_ *o.Thread, self *connection, v o.Value) { self.textFactory = o.OrNone(v) })
	o.Getter(c, "in_transaction", func(t *o.Thread, self *connection) o.Value { return o.Bool(!self.opened(t).conn.GetAutocommit()) })
	o.Getter(c, "total_changes", func(t *o.Thread, self *connection) o.Value { return o.Int(self.opened(t).conn.TotalChanges()) })
	o.Getter(c, "last_row", func(t *o.Thread, self *connection) o.Value { return o.Int(self.opened(t).conn.LastInsertRowID()) })
	o.Method(c, "close()", func(t *o.Thread, self *connection, _ []o.Value) o.Value {
		if self.database.depth > 0 {
			panic(misuse(t, "Cannot close a database while it runs a statement."))
		}
		self.database.close()
		return o.None
	})
	o.Method(c, "execute(sql, parameters, begin, is_many, /)", func(t *o.Thread, self *connection, a []o.Value) o.Value {
		defer self.enter(t)()
		sql, parameters, begin, isMany := a[0], a[1], a[2], t.Truth(a[3])
		return self.execute(t, sqlText(t, sql, "execute() argument 1"), o.Text(begin, "begin"), parameters, isMany)
	})
	connectionMethod(c, "run_script(script, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		script := sqlText(t, a[0], "executescript() argument")
		if strings.Contains(script, "\x00") {
			panic(o.ValueError.Errorf("embedded null character"))
		}
		d.runScript(script)
		return nil
	})
	connectionMethod(c, "interrupt()", func(_ *o.Thread, d *database, _ []o.Value) o.Value {
		d.isInterrupted = d.isInside > 0
		return nil
	})
	connectionMethod(c, "limit(category, value, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		return o.Int(d.conn.Limit(sqlite3.LimitCategory(t.Index(a[0])), t.Index(a[1])))
	})
	connectionMethod(c, "serialize(schema, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		schema := sqlText(t, a[0], "the name")
		return o.Bytes(o.TextOf(d.transfer(nil, func(uri string) error { return d.conn.Backup(schema, uri) })))
	})
	connectionMethod(c, "restore(schema, data, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		schema, content := sqlText(t, a[0], "the name"), []byte(o.BytesLike(a[1]))
		if len(d.active) > 0 {
			d.pool.sweep()
		}
		d.transfer(content, func(uri string) error { return d.conn.Restore(schema, uri) })
		return nil
	})
	defineCallbacks(c)
}
