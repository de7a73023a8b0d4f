package sqlite

import (
	"encoding/binary"
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
)

// The library reads the system's clock and randomness, and has no hook for either. So for a snippet that is taped, the
// functions that can be replaced are, and a statement that may read the clock in another way can't be repeated.

func (d *database) observeFunctions() (err error) {
	define := func(name string, count int, call func(t *o.Thread, args []o.Value) o.Value) {
		err = errors.Join(err, d.conn.CreateFunction(name, count, sqlite3.INNOCUOUS, func(ctx sqlite3.Context, args ...sqlite3.Value) {
			d.answer(ctx, name+"() failed", args, call)
		}))
	}
	define("random", 0, func(t *o.Thread, _ []o.Value) o.Value {
		// As SQLite's own, it is never the one integer that abs() refuses.
		return o.Int(max(int64(binary.LittleEndian.Uint64(random.Entropy(t, 8))), -1<<63+1))
	})
	err = errors.Join(err, d.conn.CreateFunction("randomblob", 1, sqlite3.INNOCUOUS, func(ctx sqlite3.Context, args ...sqlite3.Value) {
		count := max(args[0].Int(), 1)
		d.answer(ctx, "string or blob too big", nil, func(t *o.Thread, _ []o.Value) o.Value { return o.Bytes(random.Entropy(t, count)) })
	}))
	for name, layout := range map[string]string{"current_timestamp": time.DateTime, "current_date": time.DateOnly, "current_time": time.TimeOnly} {
		define(name, 0, func(t *o.Thread, _ []o.Value) o.Value {
			return o.NewStr(time.Unix(t.Env.Observe(time.Now().Unix()), 0).UTC().Format(layout))
		})
	}
	return err
}

var readsClock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)['"](now|subsec|subsecond)['"]|\b(date|time|datetime|julianday|unixepoch)\s*\(\s*\)|\bstrftime\s*\(\s*('[^']*'|\?)\s*\)`)
})

const whyUnrepeatable = "its SQL may have read the clock, as 'now' does; CURRENT_TIMESTAMP can be repeated"

func noteStatement(t *o.Thread, sql string) {
	if t.IsTaped() && readsClock().MatchString(sql) {
		t.Env.Unrepeatable(whyUnrepeatable)
	}
}

var takesTime = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(date|time|julianday|unixepoch|timediff)\s*\(`)
})

func noteParameters(t *o.Thread, sql string, values []o.Value) {
	if !t.IsTaped() {
		return
	}
	for _, value := range values {
		if text, isText := value.(*o.Str); isText && strings.EqualFold(text.String(), "now") && takesTime().MatchString(sql) {
			t.Env.Unrepeatable(whyUnrepeatable)
		}
	}
}
