package object

import "strings"

// Reach is something outside the boundary.
type Reach string

// The kinds of Reach, as errors name them.
const (
	Files     Reach = "such access to files"
	Network   Reach = "network"
	Processes Reach = "processes"
)

// BoundaryText says that what is out of reach, and what the host offers instead.
func (t *Thread) BoundaryText(what string, reach Reach) string {
	reason := "snippets have no " + string(reach)
	t.Env.Refused(what, reason)
	return strings.TrimSpace(what + " is outside the sandbox boundary: " + reason + ". " + t.Env.Advice(reach))
}

// Denied is the error for an attempt to reach outside.
func (t *Thread) Denied(what string, reach Reach) *Exception {
	return PermissionError.Errorf("%s", t.BoundaryText(what, reach))
}

// Deny defines functions that raise Denied.
func (m *Module) Deny(reach Reach, names ...string) {
	for _, name := range names {
		m.VariadicFunc(name, func(t *Thread, _ []Value, _ []string) Value { panic(t.Denied(m.Name+"."+name+"()", reach)) })
	}
}
