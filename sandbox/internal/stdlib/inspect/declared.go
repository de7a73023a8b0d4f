package inspect

import o "github.com/periscope/periscope/sandbox/internal/object"

const shownTrait = "shown as"

// ShowAs gives a native function another declaration for inspect and help than the one that binds its arguments.
func ShowAs(function *o.Builtin, declaration string) {
	function.Traits = map[string]o.Value{shownTrait: o.NewFunc(declaration, nil)}
}

// Shown returns the function whose declaration describes this one. It is not for calling.
func Shown(function *o.Builtin) *o.Builtin {
	if shown, ok := function.Traits[shownTrait].(*o.Builtin); ok {
		return shown
	}
	return function
}
