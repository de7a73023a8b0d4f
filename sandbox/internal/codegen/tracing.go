package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// Traced code (see object/tracing.go) tells the lines that CPython's bytecode would. Those are the lines of the
// instructions that are "told": all that expressions and simple statements make, but not the plumbing of compound ones.

// telling says whether the next instructions are told, and returns what undoes that.
func (u *unit) telling(isTold bool) (undo func()) {
	was := u.isTold
	u.isTold = isTold
	return func() { u.isTold = was }
}

// reach tells a line that may have no instruction of its own.
func (u *unit) reach(span syntax.Span) {
	if u.thread.CompilesTraced {
		u.instructions = append(u.instructions, instruction{op: vm.NOP, handler: u.handler, span: span, isTold: true})
	}
}

// startRound lets a loop tell again the line that it is on.
func (u *unit) startRound() {
	if u.thread.CompilesTraced {
		defer u.telling(false)()
		u.perform(0, func(f *o.Frame, _ []o.Value) { f.JumpBack() })
	}
}

// addLineSteps puts a step before each told instruction that control can reach from another line.
func (u *unit) addLineSteps() {
	t, plain, isTarget := u.thread, u.instructions, map[int32]bool{}
	for _, index := range u.labels {
		isTarget[index] = true
	}
	moved, reached := make([]int32, len(plain)+1), int32(0)
	u.instructions = nil
	for index, i := range plain {
		if moved[index] = int32(len(u.instructions)); isTarget[int32(index)] {
			reached = 0
		}
		if line := i.span.Line; i.isTold && line != 0 && line != reached && i.op != vm.JUMP_ABSOLUTE {
			u.span, u.handler, reached = i.span, i.handler, line
			u.perform(0, func(f *o.Frame, _ []o.Value) { t.ReachLine(f, line) })
		}
		if i.op != vm.NOP {
			u.instructions = append(u.instructions, i)
		}
	}
	moved[len(plain)] = int32(len(u.instructions))
	for label, index := range u.labels {
		if index >= 0 {
			u.labels[label] = moved[index]
		}
	}
}

func isCompound(s syntax.Stmt) bool {
	switch s.(type) {
	case *syntax.If, *syntax.While, *syntax.For, *syntax.Try, *syntax.With, *syntax.Match:
		return true
	}
	return false
}
