package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"weak"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// database is an open connection. The pool holds it, and its owner is what the snippet holds.
type database struct {
	pool  *pool
	owner weak.Pointer[connection]
	// conn is nil once closed, when its memory is gone.
	conn   *sqlite3.Conn
	memory int64
	// depth counts the methods that are running, and isInside the calls of SQLite.
	depth, isInside int
	// idle holds statements by their text, and active those that have rows left.
	idle          map[string]*statement
	active        []*statement
	sweepAt       int
	hasTextSearch bool
	attachment    attachment
	authorizer    o.Value
	isInterrupted bool

	// held is a panic that a callback has kept from SQLite.
	held any
	// fileError is why the latest file call failed, and readOnlyCause why the file was opened only to read.
	fileError, readOnlyCause *vfs.Error
}

func without[T comparable](items []T, item T) []T {
	return slices.DeleteFunc(items, func(other T) bool { return other == item })
}

// guard runs a callback of SQLite's, and reports whether it returned.
func (d *database) guard(callback func()) (hasReturned bool) {
	defer func() {
		if panicked := recover(); panicked != nil && d.held == nil {
			d.held = panicked
		}
	}()
	if raised := d.pool.thread.Try(callback); raised != nil {
		panic(raised.Again())
	}
	return true
}

// limits is the context that SQLite polls.
type limits struct {
	context.Context
	database *database
}

func (l limits) Err() error {
	d := l.database
	if d.isInterrupted || d.held != nil || !d.guard(d.pool.thread.Tick) {
		return context.Canceled
	}
	return nil
}

// try makes a call of SQLite, and returns its error.
func (d *database) try(call func() error) (err error) {
	previous := d.pool.current
	d.pool.current, d.fileError = d, nil
	d.isInside++
	defer func() {
		d.isInside--
		d.pool.current = previous
		held := d.held
		d.held = nil
		// The library panics when SQLite runs out of memory, after SQLite has cleaned up. Any other panic came from within.
		switch panicked := recover(); {
		case panicked != nil && fmt.Sprint(panicked) != sqlite3.NOMEM.Error():
			d.abandon()
			panic(d.failure(sqlite3.INTERNAL.ExtendedCode(), fmt.Sprintf("SQLite failed, and the connection is closed: %v", panicked)))
		case held != nil:
			panic(held)
		case panicked != nil:
			panic(o.MemoryError.New().WithHint("This SQLite connection may use %d MiB: half of what earlier ones left of the memory limit.", d.memory>>20))
		}
	}()
	return call()
}

// call is try that raises the error.
func (d *database) call(call func() error) { d.check(d.try(call)) }

// retry is try for a call that can be made again, once what stood in its way is mended.
func (d *database) retry(call func() error) error {
	err := d.try(call)
	switch {
	case err == nil:
		return nil
	case !d.hasTextSearch && strings.Contains(err.Error(), "no such module: fts5"):
		d.hasTextSearch = true // It takes 3 ms, so only those who use it pay.
		d.call(func() error { return fts5.Register(d.conn) })
	case len(d.active) > 0 && (errors.Is(err, sqlite3.LOCKED) || strings.Contains(err.Error(), "in progress") || strings.Contains(err.Error(), "is locked")):
		if !d.pool.sweep() {
			return err
		}
	default:
		return err
	}
	return d.try(call)
}

func (d *database) failure(code sqlite3.ExtendedErrorCode, message string) *o.Exception {
	t := d.pool.thread
	return t.ExceptionFrom(t.CallMethod(t.Env.Import("sqlite3._errors"), "from_code", o.Int(code), o.NewStr(strings.ToValidUTF8(message, "\ufffd"))))
}

func (d *database) check(err error) {
	if err == nil {
		return
	}
	d.isInterrupted = false
	code := sqlite3.ERROR.ExtendedCode()
	message := err.Error()
	if errors.As(err, &code) {
		if cause := errors.Unwrap(err); cause != nil {
			message = strings.TrimSuffix(message, ": "+cause.Error())
		}
		message = strings.TrimPrefix(message, code.Error()+": ")
	}
	failure, cause := d.failure(code, strings.TrimPrefix(message, "sqlite3: ")), d.fileError
	if code.Code() == sqlite3.READONLY {
		cause = d.readOnlyCause
	}
	if cause != nil {
		failure.WithHint("%s.", strings.TrimSuffix(cmp.Or(cause.Reason, files.ErrorText(cause.Errno)), "."))
	} else if code.Code() == sqlite3.AUTH && d.attachment.isRefused {
		failure.WithHint("ATTACH and VACUUM INTO take a name or a parameter, and no URI options but mode, cache, immutable and nolock.")
	}
	panic(failure)
}

// complaint is an error that has no code of SQLite's.
func complaint(t *o.Thread, class, message string) *o.Exception {
	return t.ExceptionFrom(t.CallMethod(t.Env.Import("sqlite3._errors"), class, o.NewStr(strings.ToValidUTF8(message, "\ufffd"))))
}

func misuse(t *o.Thread, format string, args ...any) *o.Exception {
	return complaint(t, "ProgrammingError", fmt.Sprintf(format, args...))
}

func (p *pool) open(owner *connection, uri string) *database {
	d := &database{pool: p, owner: weak.Make(owner), memory: p.share(), idle: map[string]*statement{}, sweepAt: maxForgotten}
	if d.memory == 0 {
		panic(d.failure(sqlite3.CANTOPEN.ExtendedCode(), "too many open connections for the memory limit: close some"))
	}
	d.call(func() (err error) {
		if d.conn, err = sqlite3.OpenContext(sqlite3.WithMaxMemory(context.Background(), d.memory), p.address(uri)); err != nil {
			return err
		}
		p.databases = append(p.databases, d)
		// The library's defaults are stricter than those of the SQLite that CPython uses.
		for option, isOn := range map[sqlite3.DBConfig]bool{
			sqlite3.DBCONFIG_ENABLE_FKEY: false, sqlite3.DBCONFIG_DQS_DML: true, sqlite3.DBCONFIG_DQS_DDL: true, sqlite3.DBCONFIG_TRUSTED_SCHEMA: true,
		} {
			_, failure := d.conn.Config(option, isOn)
			err = errors.Join(err, failure)
		}
		// Pages of an open transaction must not reach a file whose journal is only in memory.
		err = errors.Join(err, d.conn.Exec("PRAGMA cache_spill = OFF"), d.conn.SetAuthorizer(d.authorize))
		if p.thread.IsTaped() {
			err = errors.Join(err, d.observeFunctions())
		}
		d.conn.SetInterrupt(limits{context.Background(), d})
		return err
	})
	return d
}

// address makes a URI use the pool's file system.
func (p *pool) address(uri string) string {
	if strings.Contains(uri, "?") {
		return uri + "&vfs=" + p.name
	}
	return uri + "?vfs=" + p.name
}

// close rolls back what is not committed. It runs no Python.
func (d *database) close() {
	if d.conn == nil {
		return
	}
	previous := d.pool.current
	d.pool.current = d
	defer func() { d.pool.current = previous }()
	for _, stmt := range slices.Collect(d.conn.Stmts()) {
		_ = stmt.Close() // Its error is that of its last step.
	}
	d.abandon()
}

// abandon is close for a connection in which SQLite can't run any more.
func (d *database) abandon() {
	if conn := d.conn; conn != nil {
		d.conn, d.idle, d.active = nil, nil, nil
		d.pool.databases = without(d.pool.databases, d)
		previous := d.pool.current
		d.pool.current = d
		_ = conn.Close() // With no statement left, it can't be busy.
		d.pool.current = previous
	}
}

// transferName is the database in memory through which another is copied.
const transferName = inMemory + "/transfer"

// transfer has SQLite copy to or from content, and returns what that is afterwards.
func (d *database) transfer(content []byte, run func(uri string) error) []byte {
	stores, shared := d.pool.storage.stores, &store{content: content}
	stores[transferName] = shared
	defer delete(stores, transferName)
	d.call(func() error { return run(d.pool.address("file:" + transferName)) })
	return shared.content
}
