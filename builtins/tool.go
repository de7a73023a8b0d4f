package builtins

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/periscope/periscope/sandbox"
)

// Tools is what [Host.Admit] is told of a tool's call. It is no capability to allow or deny: a host has the tools that it was given.
const Tools Capability = "tools"

// Tool is [Func] for a function that may take a while. To a snippet it is an async def: calls overlap
// under gather, cancelling one cancels its context, and the wait is not the snippet's time.
func Tool[In, Out any](name, doc string, function func(context.Context, In) (Out, error)) Binding {
	b := Func(name, doc, function)
	b.kind = sandbox.Async
	return b
}

// ToolSpec declares a tool by JSON Schema, for one that is not known when the program is compiled.
type ToolSpec struct {
	Name, Doc string
	// Parameters is the schema of an object. Its properties are the parameters: the required ones, then the
	// others. With nil there are none.
	Parameters json.RawMessage
	// Returns is the schema of the result, for help() and the stubs. It may be nil.
	Returns json.RawMessage
	// Call gets the arguments as an object that fits Parameters, with integers and key order as the snippet gave
	// them. Its result and its error reach the snippet as those of a [Tool] do.
	Call func(ctx context.Context, arguments json.RawMessage) (json.RawMessage, error)
}

// SchemaTool makes a [Tool] of a spec.
func SchemaTool(spec ToolSpec) Binding {
	b := Binding{name: spec.Name, doc: spec.Doc, kind: sandbox.Async}
	if b.schema, b.flaw = readSchema(spec.Parameters, spec.Returns); spec.Call == nil {
		b.flaw = errors.New("it has no Call")
	}
	b.start = func(b *Binding, _ Host, call sandbox.Call) (sandbox.Work, error) {
		arguments, err := b.schema.bind(b, call)
		if err != nil {
			return nil, err
		}
		return func(ctx context.Context) (json.RawMessage, error) { return spec.Call(ctx, arguments) }, nil
	}
	return b
}

// admittedAs is what the host is told of a call.
func (b *Binding) admittedAs() Capability {
	if b.kind == sandbox.Async {
		return Tools
	}
	return b.capability
}

// HasTools reports whether an embedder has added anything, which may do whatever its Go code does.
func (t *Table) HasTools() bool {
	for _, b := range t.granted {
		if b.capability == "" {
			return true
		}
	}
	return false
}
