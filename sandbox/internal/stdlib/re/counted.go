package re

import (
	"fmt"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/inspect"
)

// addCounted adds a function that ends with a limit and flags, which are deprecated as positional arguments.
// Each has one slot for a position and one for its keyword, so that binding tells which was used.
func addCounted(m *o.Module, name, leading, limitName string, run func(t *o.Thread, a []o.Value, limit, flags o.Value) o.Value) *o.Builtin {
	declaration := fmt.Sprintf("def %s(%s, _%[3]s=?, _flags=?, *, %[3]s=?, flags=?)", name, leading, limitName)
	function := m.Func(declaration, func(t *o.Thread, a []o.Value) o.Value {
		last := a[len(a)-4:]
		placedLimit, placedFlags, limit, flags := last[0], last[1], last[2], last[3]
		if placedLimit != nil {
			if limit != nil {
				panic(o.TypeError.Errorf("%s() got multiple values for argument '%s'", name, limitName))
			}
			if placedFlags != nil && flags != nil {
				panic(o.TypeError.Errorf("%s() got multiple values for argument 'flags'", name))
			}
			t.CallMethod(t.Env.Import("warnings"), "warn", o.NewStr("'"+limitName+"' is passed as positional argument"), o.DeprecationWarning)
			if limit = placedLimit; placedFlags != nil {
				flags = placedFlags
			}
		}
		return run(t, a, orZero(limit), orZero(flags))
	})
	inspect.ShowAs(function, fmt.Sprintf("def %s(%s, %s=0, flags=0)", name, leading, limitName))
	return function
}

func orZero(v o.Value) o.Value {
	if v == nil {
		return o.Int(0)
	}
	return v
}
