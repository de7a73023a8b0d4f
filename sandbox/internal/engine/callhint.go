package engine

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// callHint advises on the mistakes that are made in calling builtins and tools, or returns "".
func (env *environment) callHint(e *o.Exception) string {
	innermost := e.Traceback
	for innermost != nil && innermost.Next != nil {
		innermost = innermost.Next
	}
	message := ""
	if len(e.Args.Items) == 1 {
		if text, ok := e.Args.Items[0].(*o.Str); ok {
			message = text.String()
		}
	}
	switch builtin, isBuiltin := e.Subject.(*o.Builtin); {
	case (e.Is(o.TypeError) || e.Is(o.AttributeError)) && strings.Contains(message, toolCallClass.Name):
		return awaitTheTool
	case innermost == nil:
		return ""
	case e.Is(o.TypeError) && strings.HasSuffix(message, "object is not callable"):
		return env.shadowHint(innermost, e.Subject)
	case isBuiltin && env.isHostFunction(builtin) && strings.Contains(innermost.Code.Source.Text, "return_exceptions"):
		return fmt.Sprintf("%s() raises when it is called, before gather() can catch anything. "+
			"Use try and except, or gather calls of an async def that calls it.", builtin.Name)
	}
	return ""
}

// shadowHint explains a call of a variable that hides a builtin.
func (env *environment) shadowHint(entry *o.Traceback, called o.Value) string {
	span := entry.Span()
	line := entry.Code.Source.Line(int(span.Line))
	name, _, _ := strings.Cut(line[min(max(int(span.Col), 0), len(line)):], "(")
	name = strings.TrimSpace(name)
	if function, ok := env.function(name); (!ok || function.Kind == Variable || function.Kind == Group) && pythonBuiltin(name) == nil && name != "gather" {
		return ""
	}
	if hider := entry.Code.Globals.GetString(name); hider != nil && o.Is(hider, called) {
		return fmt.Sprintf("A variable hides the builtin %s(). 'del %s' brings it back.", name, name)
	}
	if slices.Contains(entry.Code.VM.Varnames, name) {
		return fmt.Sprintf("A variable hides the builtin %s() here. Give it another name.", name)
	}
	return ""
}

func (env *environment) isHostFunction(builtin *o.Builtin) bool {
	name, _, _ := strings.Cut(builtin.Name, ".")
	_, isGranted := env.function(name)
	return isGranted && builtin.Declaration() == ""
}
