package sandbox

import (
	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// IsVariableName reports whether Python can write name: an identifier that is no keyword.
func IsVariableName(name string) bool { return syntax.IsVariableName(name) }

// IsPythonBuiltin reports whether a host function of that name would hide one of Python's own, such as list.
func IsPythonBuiltin(name string) bool { return engine.IsPythonBuiltin(name) }
