package codegen

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// Most of a step's cost is the VM's way to it. So a small expression on one line is read in place, by the step
// that needs its value. Whatever jumps stays with the VM: statements, loops, "and", "or", conditions, yields,
// and calls of the source's own functions.

// deepestInPlace bounds what reading in place adds to Go's stack.
const deepestInPlace = 5

// isInPlace reports whether a step on a line can read e in place.
func (u *unit) isInPlace(e syntax.Expr, line int32) bool { return u.fits(e, line, deepestInPlace) }

// firstInPlace returns the index from which all inputs can be read in place.
func (u *unit) firstInPlace(line int32, inputs []syntax.Expr) int {
	first := len(inputs)
	for first > 0 && u.isInPlace(inputs[first-1], line) {
		first--
	}
	return first
}

func (u *unit) fits(e syntax.Expr, line int32, depth int) bool {
	switch e.(type) {
	case nil:
		return true
	case *syntax.Constant, *foldedExpr:
		return !u.thread.CompilesTraced || e.Position().Line == 0
	}
	if span := e.Position(); span.Line != line || span.EndLine != line || e == u.precomputed || u.thread.IsPlain {
		return false
	}
	if name, ok := e.(*syntax.Name); ok {
		return !u.resolve(name.ID).isInNamespace
	}
	if depth == 0 {
		return false
	}
	inputs, isOneStep := u.inputsOf(e)
	return isOneStep && !slices.ContainsFunc(inputs, func(input syntax.Expr) bool { return !u.fits(input, line, depth-1) })
}

// inputsOf returns the parts of an expression that takes one step if those are in place. An absent part is nil.
func (u *unit) inputsOf(e syntax.Expr) (inputs []syntax.Expr, isOneStep bool) {
	switch e := e.(type) {
	case *syntax.BinOp:
		if joined := asFString(e); joined != nil {
			return joined.Values, true
		}
		return []syntax.Expr{e.Left, e.Right}, true
	case *syntax.UnaryOp:
		return []syntax.Expr{e.Operand}, true
	case *syntax.Compare:
		return []syntax.Expr{e.Left, e.Comparators[0]}, len(e.Ops) == 1
	case *syntax.Attribute:
		return []syntax.Expr{e.Value}, true
	case *syntax.Subscript:
		return []syntax.Expr{e.Value, e.Index}, !u.guardsLookups
	case *syntax.Slice:
		return []syntax.Expr{e.Lower, e.Upper, e.Step}, true
	case *syntax.Tuple:
		return e.Items, true
	case *syntax.List:
		return e.Items, true
	case *syntax.Set:
		return e.Items, true
	case *syntax.Dict:
		return slices.Concat(e.Keys, e.Values), !slices.Contains(e.Keys, nil)
	case *syntax.JoinedStr:
		return e.Values, true
	case *syntax.FormattedValue:
		return []syntax.Expr{e.Value, specOf(e)}, true
	case *syntax.Call:
		args, _ := arguments(e)
		return append(args, e.Func), len(args) <= mostFusedArguments && !isSpread(e) && u.isForeign(e.Func)
	}
	return nil, false
}

// inPlace compiles an expression that is no leaf, for another step to read.
func (u *unit) inPlace(e syntax.Expr) reader {
	u.node(e)
	read := u.takeBack().run
	if _, isAttribute := e.(*syntax.Attribute); isAttribute || !u.hasCarets() {
		return read
	}
	part := u.newPart(u.span)
	return func(f *o.Frame) o.Value {
		step := f.VM.Lasti
		f.VM.Lasti = part
		v := read(f)
		f.VM.Lasti = step
		return v
	}
}

// hasCarets reports whether tracebacks mark columns in the source, as they never do in a snippet.
func (c *compiler) hasCarets() bool {
	return c.Source.Origin != o.FromSandbox && !c.Source.IsSnippet()
}

// isForeign guesses that a callee is no function of this source, and so would gain nothing from a step that can jump.
// A wrong guess only costs time.
func (u *unit) isForeign(callee syntax.Expr) bool {
	if u.thread.IsPlain {
		return false
	}
	switch callee := callee.(type) {
	case *syntax.Attribute:
		owner, isName := callee.Value.(*syntax.Name)
		return !u.defines(callee.Attr) && !strings.HasPrefix(callee.Attr, "__") && (!isName || owner.ID != "self" && owner.ID != "cls")
	case *syntax.Name:
		name := u.mangle(callee.ID)
		if u.resolve(callee.ID).kind != inGlobal || u.Scopes.Assigned[name] {
			return false
		}
		switch known := u.globals.GetString(name).(type) {
		case nil, *o.Builtin:
			return true
		case *o.Class:
			return !known.IsHeap()
		}
	}
	return false
}

// defines reports whether the source has a def of that name.
func (c *compiler) defines(name string) bool {
	if c.defined == nil {
		c.defined = map[string]bool{}
		for node := range c.Scopes.Of {
			if function, ok := node.(*syntax.FunctionDef); ok {
				c.defined[function.Name] = true
			}
		}
	}
	return c.defined[name]
}
