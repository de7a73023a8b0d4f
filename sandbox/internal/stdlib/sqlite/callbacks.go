package sqlite

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ncruces/go-sqlite3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

// callBack runs a snippet's code for SQLite, and reports whether it returned. As in CPython, an exception goes no further.
func (d *database) callBack(run func(t *o.Thread)) (hasReturned bool) {
	t := d.pool.thread
	// No other thread may take a turn, since SQLite's calls must end in the order in which they began.
	if spin := t.OnSpin; spin != nil {
		t.OnSpin = nil
		defer func() { t.OnSpin = spin }()
	}
	return d.held == nil && d.guard(func() {
		t.Enter("")
		raised := t.Try(func() { run(t) })
		if t.Leave(); raised == nil {
			hasReturned = true
		} else {
			t.CallMethod(t.Env.Import("sqlite3._errors"), "report_callback", raised)
		}
	}) && hasReturned
}

// answer gives SQLite the result of a call with its arguments, unless the call returns nil.
func (d *database) answer(ctx sqlite3.Context, complaint string, args []sqlite3.Value, call func(t *o.Thread, args []o.Value) o.Value) {
	values := make([]o.Value, len(args))
	for i, arg := range args {
		values[i] = fromSQL(arg, true)
	}
	var result o.Value
	hasReturned := d.callBack(func(t *o.Thread) {
		for _, v := range values {
			if text, isRaw := v.(rawText); isRaw {
				codec.Decode(t, string(text.Bytes), "utf-8", "strict")
			}
		}
		if given := call(t, values); given != nil {
			if result = plain(t, given); result == nil {
				panic(misuse(t, "User-defined functions cannot return '%s' values to SQLite", o.TypeName(given)))
			}
		}
	})
	defer func() {
		// A result too large for SQLite's memory makes the library panic.
		if recover() != nil {
			ctx.ResultError(sqlite3.NOMEM)
		}
	}()
	if !hasReturned {
		ctx.ResultError(errors.New(complaint))
	} else if result != nil {
		setResult(ctx, result)
	}
}

// aggregate is one group's instance of a snippet's class.
type aggregate struct {
	database        *database
	class, instance o.Value
}

func (a *aggregate) call(ctx sqlite3.Context, method string, args []sqlite3.Value, hasResult bool) {
	complaint := "user-defined aggregate's '%s' method raised error"
	if a.instance == nil && !a.database.callBack(func(t *o.Thread) { a.instance = t.Call(a.class) }) {
		ctx.ResultError(fmt.Errorf(complaint, "__init__"))
		return
	}
	a.database.answer(ctx, fmt.Sprintf(complaint, method), args, func(t *o.Thread, args []o.Value) o.Value {
		if result := t.CallMethod(a.instance, method, args...); hasResult {
			return result
		}
		return nil
	})
}

func (a *aggregate) Step(ctx sqlite3.Context, args ...sqlite3.Value) {
	a.call(ctx, "step", args, false)
}

func (a *aggregate) Value(ctx sqlite3.Context) {
	if a.instance != nil {
		a.call(ctx, "finalize", nil, true)
	}
}

// window is an aggregate that can also take rows out. The library doesn't tell a last result from the others, so value gives all.
type window struct{ aggregate }

func (w *window) Inverse(ctx sqlite3.Context, args ...sqlite3.Value) {
	w.call(ctx, "inverse", args, false)
}

func (w *window) Value(ctx sqlite3.Context) {
	if w.instance != nil {
		w.call(ctx, "value", nil, true)
	}
}

func defineCallbacks(c *o.Class) {
	connectionMethod(c, "create_function(name, count, function, is_deterministic, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		givenName, count, function, isDeterministic := a[0], t.Index(a[1]), a[2], t.Truth(a[3])
		name, flag := sqlText(t, givenName, "the name"), sqlite3.FunctionFlag(0)
		if isDeterministic {
			flag = sqlite3.DETERMINISTIC
		}
		d.redefine(func() error {
			return d.conn.CreateFunction(name, count, flag, func(ctx sqlite3.Context, args ...sqlite3.Value) {
				d.answer(ctx, "user-defined function raised exception", args, func(t *o.Thread, args []o.Value) o.Value { return t.Call(function, args...) })
			})
		})
		return nil
	})
	connectionMethod(c, "create_aggregate(name, count, maker, is_window, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		givenName, count, class, isWindow := a[0], t.Index(a[1]), a[2], t.Truth(a[3])
		name := sqlText(t, givenName, "the name")
		d.redefine(func() error {
			return d.conn.CreateWindowFunction(name, count, 0, func() sqlite3.AggregateFunction {
				if isWindow {
					return &window{aggregate{database: d, class: class}}
				}
				return &aggregate{database: d, class: class}
			})
		})
		return nil
	})
	connectionMethod(c, "create_collation(name, compare, /)", func(t *o.Thread, d *database, a []o.Value) o.Value {
		name, compare := sqlText(t, a[0], "the name"), a[1]
		var collation sqlite3.CollatingFunction
		if compare != o.None {
			collation = func(first, second []byte) (order int) {
				d.callBack(func(t *o.Thread) {
					text := func(data []byte) o.Value { return o.NewStr(codec.Decode(t, string(data), "utf-8", "strict")) }
					order = max(-1, min(t.ClampedIndex(t.IndexValue(t.Call(compare, text(first), text(second)))), 1))
				})
				return order
			}
		}
		d.redefine(func() error { return d.conn.CreateCollation(name, collation) })
		return nil
	})
	connectionMethod(c, "set_authorizer(authorizer, /)", func(_ *o.Thread, d *database, a []o.Value) o.Value {
		if d.authorizer = a[0]; a[0] == o.None {
			d.authorizer = nil
		}
		d.call(func() error { return d.conn.SetAuthorizer(d.authorize) }) // This has the statements prepared again.
		return nil
	})
	connectionMethod(c, "set_trace_callback(trace, /)", func(_ *o.Thread, d *database, a []o.Value) o.Value {
		trace, events := a[0], sqlite3.TRACE_STMT
		if trace == o.None {
			events = 0
		}
		d.call(func() error {
			return d.conn.Trace(events, func(_ sqlite3.TraceEvent, subject, _ any) error {
				if stmt, ok := subject.(*sqlite3.Stmt); ok {
					d.callBack(func(t *o.Thread) { t.Call(trace, o.NewStr(strings.ToValidUTF8(stmt.ExpandedSQL(), "\ufffd"))) })
				}
				return nil
			})
		})
		return nil
	})
}

// redefine adds a function or a collation, which fails to replace one while statements are active.
func (d *database) redefine(define func() error) {
	if len(d.active) > 0 {
		d.pool.sweep()
	}
	d.call(define)
}
