package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// lookahead is the LOAD_CONST that follows a step, mostly of the next step. The step leaves that constant on the
// stack, which halves the instructions that the VM decodes.
type lookahead struct {
	// constant is nil if another instruction follows.
	constant o.Value
	// offset is just past the LOAD_CONST.
	offset int32
}

// lookaheadAt reads the instruction that a frame is about to run.
func lookaheadAt(f *o.Frame) lookahead {
	code, at := f.VM.Code, f.VM.Lasti
	if vm.OpCode(code.Code[at]) != vm.LOAD_CONST {
		return lookahead{}
	}
	return lookahead{code.Consts[int(code.Code[at+1])|int(code.Code[at+2])<<8], at + sizeWithArg}
}

// nextLoad returns the index of the LOAD_CONST that control reaches from an index, past a few jumps, or -1.
func (a *assembler) nextLoad(index int) int {
	const mostJumps = 4
	for jumps := 0; index < len(a.instructions) && jumps <= mostJumps; jumps++ {
		switch i := a.instructions[index]; i.op {
		case vm.LOAD_CONST:
			return index
		case vm.JUMP_ABSOLUTE:
			index = int(a.labels[i.target-1])
		default:
			return -1
		}
	}
	return -1
}

// stepAt returns the step that the instruction at an index pokes, or nil.
func (a *assembler) stepAt(index int) o.Value {
	switch a.instructions[index].op {
	case vm.GET_ITER, vm.POP_JUMP_IF_TRUE, vm.POP_JUMP_IF_FALSE:
		return a.constants[a.instructions[index-1].arg]
	}
	return nil
}

// cheapenEffects comes before offsets are worked out, since it shortens instructions.
func (a *assembler) cheapenEffects() {
	for index := range a.instructions {
		if test, ok := a.stepAt(index).(*testStep); ok && a.instructions[index].target == 0 && a.nextLoad(index+1) >= 0 {
			a.constants[a.instructions[index-1].arg], a.instructions[index].op = (*effectStep)(test), vm.GET_ITER
		}
	}
}

// lookAhead gives the step that an instruction pokes its lookaheads. If that changes where the instruction
// must jump to, it returns the offset, or else 0.
func (a *assembler) lookAhead(index int, offsets []int32) (target int32) {
	from := func(index int) lookahead {
		if load := a.nextLoad(index); load >= 0 {
			return lookahead{a.constants[a.instructions[load].arg], offsets[load+1]}
		}
		return lookahead{}
	}
	switch s := a.stepAt(index).(type) {
	case *valueStep:
		s.next = from(index + 1)
	case *effectStep:
		s.ifFalse = from(index + 1)
	case *testStep:
		poke, jumping := a.instructions[index], &s.ifTrue
		if s.ifTrue, s.ifFalse = from(index+1), from(index+1); poke.target == 0 {
			return 0
		}
		if poke.op == vm.POP_JUMP_IF_FALSE {
			jumping = &s.ifFalse
		}
		*jumping = from(int(a.labels[poke.target-1]))
		return jumping.offset
	}
	return 0
}
