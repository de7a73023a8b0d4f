package sqlite

import (
	"slices"
	"strings"
	"weak"

	"github.com/ncruces/go-sqlite3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

// maxIdle is CPython's number of cached statements.
const maxIdle = 128

// statement is a prepared one.
type statement struct {
	*sqlite3.Stmt
	text, word   string
	mayBeUnnamed bool
	// reader is the cursor's side of an active statement.
	reader weak.Pointer[rows]
}

// isChange reports whether a transaction is begun for it.
func (s *statement) isChange() bool {
	return s.word == "insert" || s.word == "update" || s.word == "delete" || s.word == "replace"
}

func sqlText(t *o.Thread, v o.Value, what string) string {
	return codec.Encode(t, o.Text(v, what), "utf-8", "strict")
}

// prepare compiles the first statement of sql. It returns nil if there is none.
func (d *database) prepare(sql string) (s *statement, tail string) {
	word, rest := leadingWord(sql)
	s = &statement{text: sql, word: word, mayBeUnnamed: mayBeUnnamed(word, rest)}
	d.check(d.retry(s.watched(d, func() (err error) {
		s.Stmt, tail, err = d.conn.Prepare(sql)
		return err
	})))
	if s.Stmt == nil {
		return nil, ""
	}
	noteStatement(d.pool.thread, sql[:len(sql)-len(tail)])
	return s, tail
}

// watched tells the authorizer of s during call. A step may prepare again, and a callback may run another statement.
func (s *statement) watched(d *database, call func() error) func() error {
	return func() error {
		outer := d.attachment.mayBeUnnamed
		d.attachment = attachment{mayBeUnnamed: s.mayBeUnnamed}
		defer func() { d.attachment.mayBeUnnamed = outer }()
		return call()
	}
}

// take returns the one statement that sql holds, which the caller must give back.
func (d *database) take(sql string) *statement {
	if s := d.idle[sql]; s != nil {
		delete(d.idle, sql)
		return s
	}
	if strings.Contains(sql, "\x00") {
		panic(misuse(d.pool.thread, "the query contains a null character"))
	}
	s, tail := d.prepare(sql)
	if _, rest := leadingWord(tail); rest != "" {
		d.giveBack(s, false)
		panic(misuse(d.pool.thread, "You can only execute one statement at a time."))
	}
	return s
}

// giveBack ends a statement's run. The errors of Reset and Close only repeat that of the last step.
func (d *database) giveBack(s *statement, isKept bool) {
	if d.conn == nil {
		return
	}
	d.active = without(d.active, s)
	_ = d.try(func() error {
		// Many pragmas do their work while they are prepared.
		if !isKept || s.word == "pragma" || d.idle[s.text] != nil {
			return s.Close()
		}
		if len(d.idle) == maxIdle {
			for _, old := range d.idle {
				_ = old.Close()
			}
			clear(d.idle)
		}
		_ = s.Reset()
		d.idle[s.text] = s
		return s.ClearBindings()
	})
}

// dropForgotten ends the statements whose cursors are gone, and reports whether there were any.
func (d *database) dropForgotten() (hasFound bool) {
	for _, s := range slices.Clone(d.active) {
		if s.reader.Value() == nil {
			d.giveBack(s, true)
			hasFound = true
		}
	}
	d.sweepAt = 2*len(d.active) + maxForgotten
	return hasFound
}

// start takes a statement's first step, and reports whether that gave a row.
func (d *database) start(s *statement) (hasRow bool) {
	d.check(d.retry(s.watched(d, func() error {
		if hasRow = s.Step(); hasRow {
			return nil
		}
		err := s.Err()
		_ = s.Reset()
		return err
	})))
	return hasRow
}

func (d *database) step(s *statement) (hasRow bool) {
	d.call(func() error {
		hasRow = s.Step()
		return s.Err()
	})
	return hasRow
}

// runScript runs each statement to its end.
func (d *database) runScript(script string) {
	for script != "" {
		var s *statement
		if s, script = d.prepare(script); s != nil {
			func() {
				defer d.giveBack(s, false)
				for hasRow := d.start(s); hasRow; {
					hasRow = d.step(s)
				}
			}()
		}
	}
}
