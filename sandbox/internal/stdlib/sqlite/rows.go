package sqlite

import (
	"strings"
	"weak"

	"github.com/ncruces/go-sqlite3"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var rowsClass = o.NewClass("sqlite3._Rows").Final()

func init() { rowsClass.Define(defineRows) }

// rows is the result of one execute.
type rows struct {
	connection *connection
	// statement stands at the next row, or is nil after the last.
	statement *statement
	// ready holds the rows of a statement that writes, which runs to its end at once.
	ready      []o.Value
	names      []string
	converters []o.Value
	changes    int64
	isBusy     bool
}

func (*rows) Type() *o.Type { return rowsClass.AsType() }

// execute runs sql once for each set of parameters. begin is the statement that starts a transaction, or empty.
func (c *connection) execute(t *o.Thread, sql, begin string, parameters o.Value, isMany bool) *rows {
	d, r := c.database, &rows{connection: c, changes: -1}
	if len(d.active) >= d.sweepAt && !d.dropForgotten() {
		d.pool.sweep()
	}
	if r.statement = d.take(sql); r.statement == nil {
		return r
	}
	s, isLeftActive := r.statement, false
	defer func() {
		if !isLeftActive {
			r.finish()
		}
	}()
	if isMany && s.ReadOnly() {
		panic(misuse(t, "executemany() can only execute DML statements."))
	}
	if s.isChange() {
		if r.changes = 0; begin != "" && d.conn.GetAutocommit() {
			d.runScript(begin)
		}
	}
	if !isMany {
		isLeftActive = r.run(t, parameters)
		return r
	}
	for given := range t.Each(parameters) {
		r.run(t, given)
		r.ready = nil
	}
	return r
}

// run reports whether the statement has rows left.
func (r *rows) run(t *o.Thread, parameters o.Value) (isActive bool) {
	d, s := r.connection.opened(t), r.statement
	values := r.connection.arguments(t, s, parameters)
	noteParameters(t, s.text, values)
	r.connection.opened(t).call(func() error { return s.bind(values) })
	hasRow := d.start(s)
	if r.names == nil {
		r.describe(t)
	}
	if hasRow && s.ReadOnly() {
		s.reader, d.active = weak.Make(r), append(d.active, s)
		return true
	}
	if hasRow {
		for ; hasRow; hasRow = d.step(s) {
			r.ready = append(r.ready, r.read(t))
		}
		d.call(s.Reset)
	}
	if s.isChange() {
		r.changes += d.conn.Changes()
	}
	return false
}

func (r *rows) describe(t *o.Thread) {
	s := r.statement
	for i := range s.ColumnCount() {
		r.names = append(r.names, strings.ToValidUTF8(s.ColumnName(i), "\ufffd"))
		if r.connection.findConverter != nil {
			declared := o.NewStr(strings.ToValidUTF8(s.ColumnDeclType(i), "\ufffd"))
			r.converters = append(r.converters, t.Call(r.connection.findConverter, o.NewStr(r.names[i]), declared))
			r.connection.opened(t)
		}
	}
}

// read copies the current row.
func (r *rows) read(t *o.Thread) o.Value {
	c, s, row := r.connection, r.statement, o.MakeTuple(len(r.names))
	c.opened(t).call(func() error {
		for i := range row.Items {
			if r.converts(i) && s.ColumnType(i) != sqlite3.NULL {
				row.Items[i] = o.Bytes(s.ColumnRawBlob(i))
			} else {
				row.Items[i] = fromSQL(s.ColumnValue(i), c.textFactory == o.StrClass)
			}
		}
		return nil
	})
	for i, item := range row.Items {
		switch text, isRaw := item.(rawText); {
		case r.converts(i) && item == o.Bytes(""):
			row.Items[i] = o.None
		case r.converts(i) && item != o.None:
			row.Items[i] = t.Call(r.converters[i], item)
		case isRaw && c.textFactory == o.StrClass:
			message := "Could not decode to UTF-8 column '" + r.names[i] + "' with text '" + string(text.Bytes) + "'"
			panic(complaint(t, "OperationalError", message))
		case isRaw:
			row.Items[i] = t.Call(c.textFactory, text.Bytes)
		}
	}
	return row
}

func (r *rows) converts(column int) bool {
	return column < len(r.converters) && r.converters[column] != o.None
}

func (r *rows) finish() {
	if s := r.statement; s != nil {
		r.statement = nil
		r.connection.database.giveBack(s, true)
	}
}

// next returns a row, or nil. It steps ahead, so that a statement ends with its last row.
func (r *rows) next(t *o.Thread) (row o.Value) {
	if len(r.ready) > 0 {
		row, r.ready = r.ready[0], r.ready[1:]
	} else if r.statement != nil {
		hasMore := false
		defer func() {
			if !hasMore {
				r.finish()
			}
		}()
		row = r.read(t)
		hasMore = r.connection.opened(t).step(r.statement)
	}
	return row
}

func rowsMethod(c *o.Class, signature string, run func(t *o.Thread, r *rows, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, r *rows, a []o.Value) o.Value {
		if r.isBusy {
			panic(misuse(t, "Recursive use of cursors not allowed."))
		}
		defer r.connection.enter(t)()
		r.isBusy = true
		defer func() { r.isBusy = false }()
		return o.OrNone(run(t, r, a))
	})
}

func defineRows(c *o.Class) {
	o.Getter(c, "names", func(_ *o.Thread, r *rows) o.Value { return o.NewStrList(r.names) })
	o.Getter(c, "changes", func(_ *o.Thread, r *rows) o.Value { return o.Int(r.changes) })
	rowsMethod(c, "next()", func(t *o.Thread, r *rows, _ []o.Value) o.Value { return r.next(t) })
	rowsMethod(c, "take(most, /)", func(t *o.Thread, r *rows, a []o.Value) o.Value {
		taken := o.NewList(nil)
		for most := t.Index(a[0]); most != 0; most-- {
			row := r.next(t)
			if row == nil {
				break
			}
			taken.Append(t, row)
		}
		return taken
	})
	rowsMethod(c, "close()", func(_ *o.Thread, r *rows, _ []o.Value) o.Value {
		r.finish()
		return nil
	})
}
