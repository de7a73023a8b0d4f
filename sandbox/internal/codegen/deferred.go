package codegen

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/parsing"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// deferredBody compiles a function of an imported module at its first call. It keeps no tree.
type deferredBody struct {
	thread    *o.Thread
	skipped   *syntax.Skipped
	className string
}

// deferredFunction pushes a function whose body was skipped.
func (u *unit) deferredFunction(s *syntax.FunctionDef, skipped *syntax.Skipped) *o.Code {
	scope := u.Scopes.Of[s]
	inner := u.newUnit(u, scope, s.Name, s.Span)
	code := inner.code
	code.Signature = inner.signature(s.Params)
	(&deferredBody{u.thread, skipped, scope.ClassName}).attach(code)
	u.pushFunction(code, scope, s.Span)
	return code
}

func (d *deferredBody) attach(code *o.Code) {
	code.Deferred = d
	code.Remake = func(globals *o.Dict, _ bool) *o.Code {
		fresh := &o.Code{
			Name: code.Name, QualName: code.QualName, Source: code.Source, FirstLine: code.FirstLine, Kind: code.Kind,
			Signature: code.Signature, IsFunction: true, HasFutureAnnotations: code.HasFutureAnnotations, Globals: globals,
		}
		d.attach(fresh)
		return fresh
	}
}

func (d *deferredBody) Doc() o.Value { return docstring(d.skipped.FirstStatement()) }

func (d *deferredBody) Compile(code *o.Code) {
	s, scopes, failure := d.skipped.Parse(d.className, code.HasFutureAnnotations)
	if failure != nil {
		panic(parsing.SyntaxError(d.thread, code.Source, failure))
	}
	space := o.State[arena](d.thread)
	c := &compiler{thread: d.thread, Program: Program{Source: code.Source, Scopes: scopes}, globals: code.Globals, bytecode: space.room()}
	// A limit may strike meanwhile, so the function's code changes only at the end.
	made := *code
	u := &unit{compiler: c, code: &made, scope: scopes.Of[s]}
	u.span = s.Span
	u.declare(made.Signature.Names)
	u.functionBody(s)
	u.finish()
	c.codes[len(c.codes)-1] = code
	*code = made
	remake, count := code.Remake, len(c.codes)
	c.link(space.commit(c.bytecode), func(globals *o.Dict, _ bool) []*o.Code {
		fresh := remake(globals, false)
		return fresh.Complete().Family
	})
	if code.Remake, code.Family = remake, nil; count > 1 {
		code.Family = c.codes
	}
}

// arena is where deferred functions put their bytecode, so that calls among them are jumps too.
// The VM holds a chunk as a string while more is written, but only past all that it can reach.
type arena struct {
	chunk []byte
	image *o.Image
}

// chunkSize keeps every jump within a chunk short.
const chunkSize = shortArgLimit - 1

func (a *arena) room() []byte {
	if a.image == nil {
		a.chunk = make([]byte, 0, chunkSize)
		a.image = &o.Image{Bytecode: o.TextOf(a.chunk[:chunkSize])}
	}
	return a.chunk
}

// commit takes what was appended to room. If that outgrew the chunk, it is a copy, and an image of its own.
func (a *arena) commit(bytecode []byte) *o.Image {
	if len(bytecode) > chunkSize {
		a.image = nil
		return &o.Image{Bytecode: o.TextOf(bytecode)}
	}
	a.chunk = bytecode
	return a.image
}
