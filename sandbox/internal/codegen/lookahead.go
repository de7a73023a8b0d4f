package codegen

import (
	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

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

func (a *assembler) lookaheadFrom(index int, offsets []int32) o.Lookahead {
	if load := a.nextLoad(index); load >= 0 {
		return o.Lookahead{Constant: a.constants[a.instructions[load].arg], Offset: offsets[load+1]}
	}
	return o.Lookahead{}
}

// lookAhead gives the step that an instruction pokes its lookaheads. If that changes where the instruction
// must jump to, it returns the offset, or else 0.
func (a *assembler) lookAhead(index int, offsets []int32) (target int32) {
	from := func(index int) o.Lookahead { return a.lookaheadFrom(index, offsets) }
	switch s := a.stepAt(index).(type) {
	case *valueStep:
		s.next = from(index + 1)
	case *callStep:
		s.next = from(index + 1)
	case *lookupStep:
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
		return jumping.Offset
	}
	return 0
}
