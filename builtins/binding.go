// Package builtins is the table of what a snippet may call. Argument checks, help(), the type
// stubs and the tool description all come from it.
package builtins

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/periscope/periscope/sandbox"
)

// Capability is a group of builtins that is granted or denied as one.
type Capability string

// The capabilities.
const (
	Facts  Capability = "facts"
	Search Capability = "search"
	Files  Capability = "files"
	// Edits lets snippets stage writes, and History read commits. Each brings Files with it.
	Edits   Capability = "edits"
	History Capability = "history"
	// Fetch lets fetch_page take any URL, and brings Search with it.
	Fetch Capability = "fetch"
)

// Capabilities lists them all.
func Capabilities() []Capability { return []Capability{Facts, Search, Fetch, Files, Edits, History} }

// Binding is one builtin. [Func], [Tool], [SchemaTool] and [ToolGroup] make one.
type Binding struct {
	name string
	// capability is empty for an embedder's function, which is always granted.
	capability Capability
	kind       sandbox.Kind
	// doc's first paragraph goes into the tool description; help() and the stubs show all of it.
	doc    string
	params []field
	// options come as one dict after the parameters, or as keywords.
	options []field
	result  reflect.Type
	start   func(b *Binding, host Host, call sandbox.Call) (sandbox.Work, error)
	// warning finds what a result must say even to a snippet that doesn't look. It sees replayed results too.
	warning func(result json.RawMessage) string
	// schema stands in for params and result in a [SchemaTool], and flaw says what is wrong with its spec.
	schema *toolSchema
	flaw   error
	group  *group
}

// Func makes a builtin of a Go function.
//
// In is a struct whose fields, named by their json tags, are the parameters in order. One tagged
// omitempty or omitzero may be left out, and so may one with a default tag, which holds JSON.
// In a field of type any, an integer is an int64, or a *big.Int if it needs one.
// Out reaches the snippet as plain data, with a struct as a dict in field order; nil slices and maps
// arrive empty. A [sandbox.Exception] is raised as its Type, and any other error as RuntimeError.
//
// The first paragraph of doc goes into the tool description; help() and the stubs show all of it.
// The function may be called concurrently, and its time counts as the snippet's.
func Func[In, Out any](name, doc string, function func(context.Context, In) (Out, error)) Binding {
	b := Binding{name: name, doc: doc, kind: sandbox.Timed}
	if reflect.TypeFor[In]().Kind() != reflect.Struct || function == nil {
		return b // NewTable reports it.
	}
	return bind(b, func(ctx context.Context, _ scope, in In) (Out, error) { return function(ctx, in) })
}

// scope is what one call can reach.
type scope struct {
	Host
	warn func(message string)
}

func (s scope) warnAll(messages []string) {
	for _, message := range messages {
		s.warn(message)
	}
}

// checker is a struct of arguments that can be wrong in more than their types.
type checker interface{ check() error }

// bind fills in the parts of b that come from its Go function.
func bind[In, Out any](b Binding, function func(context.Context, scope, In) (Out, error)) Binding {
	b.params, b.result = fieldsOf(reflect.TypeFor[In]()), reflect.TypeFor[Out]()
	b.start = func(b *Binding, host Host, call sandbox.Call) (sandbox.Work, error) {
		var in In
		if err := b.unpack(call, reflect.ValueOf(&in).Elem()); err != nil {
			return nil, err
		}
		if arguments, ok := any(in).(checker); ok {
			if err := arguments.check(); err != nil {
				return nil, raise("ValueError", b.name+"(): "+err.Error())
			}
		}
		return func(ctx context.Context) (json.RawMessage, error) {
			out, err := function(ctx, scope{host, call.Warn}, in)
			if err != nil {
				return nil, err
			}
			result, err := marshal(out, b.keepsBytes())
			if err != nil {
				return nil, fmt.Errorf("%s() returned what is not plain data: %w", b.name, err)
			}
			return result, nil
		}, nil
	}
	return b
}

// keepsBytes is true of the builtins that take and give paths, which need not be UTF-8.
func (b *Binding) keepsBytes() bool { return b.capability == Files || b.capability == History }

// validate finds the mistakes that an embedder can make in calling Func.
func (b *Binding) validate() error {
	if b.group != nil {
		return nil
	}
	if b.flaw != nil {
		return fmt.Errorf("%s: %w", b.name, b.flaw)
	}
	if !sandbox.IsVariableName(b.name) {
		return fmt.Errorf("%q can't be the name of a Python function", b.name)
	}
	if b.start == nil {
		return fmt.Errorf("%s needs a function that takes a struct of parameters", b.name)
	}
	for i, f := range b.params {
		switch {
		case !sandbox.IsVariableName(f.name):
			return fmt.Errorf("%s: %q can't be the name of a Python parameter", b.name, f.name)
		case f.isBehindPointer:
			return fmt.Errorf("%s: the parameter %s comes from an embedded pointer; embed the struct itself", b.name, f.name)
		case i > 0 && b.params[i-1].isOptional && !f.isOptional:
			return fmt.Errorf("%s: the required parameter %s follows an optional one", b.name, f.name)
		case f.fallback != "" && json.Unmarshal([]byte(f.fallback), reflect.New(f.typ).Interface()) != nil:
			return fmt.Errorf("%s: the default of %s, %s, is not JSON for a %s", b.name, f.name, f.fallback, f.typ)
		}
	}
	return nil
}
