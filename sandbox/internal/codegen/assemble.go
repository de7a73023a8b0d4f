package codegen

import (
	"cmp"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// label is a place in the code: an index into the assembler's labels. Zero is no place.
type label int32

type instruction struct {
	op      vm.OpCode
	arg     int32
	target  label
	handler label
	span    syntax.Span
	isTold  bool
}

// assembler collects one code object's instructions.
type assembler struct {
	instructions []instruction
	constants    []o.Value
	// labels holds the index of the instruction at each label.
	labels []int32
	// sealed counts the instructions that must stay as they are, as those before a label must.
	sealed int
	// span, handler and isTold (see tracing.go) apply to the instructions that come next.
	span    syntax.Span
	handler label
	isTold  bool
	// parts are the places within steps.
	parts []instruction
}

// firstPart lies past any bytecode.
const firstPart = 1 << 30

// newPart returns an offset that stands for a span. A step puts its frame there while it runs that part of itself.
func (a *assembler) newPart(span syntax.Span) int32 {
	a.parts = append(a.parts, instruction{handler: a.handler, span: span})
	return firstPart + int32(len(a.parts))
}

func (a *assembler) newLabel() label {
	a.labels = append(a.labels, -1)
	return label(len(a.labels))
}

func (a *assembler) mark(place label) {
	a.labels[place-1], a.sealed = int32(len(a.instructions)), len(a.instructions)
}

func (a *assembler) add(op vm.OpCode, arg int, target label) {
	a.instructions = append(a.instructions, instruction{op, int32(arg), target, a.handler, a.span, a.isTold})
}

func (a *assembler) emit(op vm.OpCode)             { a.add(op, 0, 0) }
func (a *assembler) emitArg(op vm.OpCode, arg int) { a.add(op, arg, 0) }
func (a *assembler) jump(target label)             { a.add(vm.JUMP_ABSOLUTE, 0, target) }

func (a *assembler) constant(v o.Value) {
	a.emitArg(vm.LOAD_CONST, len(a.constants))
	a.constants = append(a.constants, v)
}

// An argument has 16 bits; EXTENDED_ARG in front gives it 16 more.
const (
	shortArgLimit = 1 << 16
	sizeWithArg   = 3
)

func (i instruction) isExtended(hasFarJumps bool) bool {
	return i.arg >= shortArgLimit || i.target != 0 && hasFarJumps
}

func (a *assembler) offsets(start int, hasFarJumps bool) []int32 {
	offsets := make([]int32, len(a.instructions)+1)
	offsets[0] = int32(start)
	for index, i := range a.instructions {
		size := int32(1)
		if i.isExtended(hasFarJumps) {
			size = 2 * sizeWithArg
		} else if i.op.HAS_ARG() {
			size = sizeWithArg
		}
		offsets[index+1] = offsets[index] + size
	}
	return offsets
}

// assemble appends to the bytecode, and gives code its entry and its table of positions and handlers.
func (a *assembler) assemble(code *o.Code, bytecode []byte) []byte {
	if !code.IsPlain {
		a.cheapenEffects()
	}
	offsets := a.offsets(len(bytecode), false)
	hasFarJumps := offsets[len(a.instructions)] >= shortArgLimit
	if hasFarJumps {
		offsets = a.offsets(len(bytecode), true)
	}
	if code.Entry = offsets[0]; !code.IsPlain {
		code.First = a.lookaheadFrom(0, offsets)
	}
	addRegion := func(start int32, i instruction) {
		region := o.Region{Start: start, Span: i.span, Handler: o.NoHandler}
		if i.handler != 0 {
			region.Handler, code.HasHandlers = offsets[a.labels[i.handler-1]], true
		}
		code.Regions = append(code.Regions, region)
	}
	for index, i := range a.instructions {
		if index == 0 || i.span != a.instructions[index-1].span || i.handler != a.instructions[index-1].handler {
			addRegion(offsets[index], i)
		}
		arg := i.arg
		if i.target != 0 {
			arg = offsets[a.labels[i.target-1]]
		}
		if !code.IsPlain {
			arg = cmp.Or(a.lookAhead(index, offsets), arg)
		}
		if i.isExtended(hasFarJumps) {
			bytecode = append(bytecode, byte(vm.EXTENDED_ARG), byte(arg>>16), byte(arg>>24))
		}
		if bytecode = append(bytecode, byte(i.op)); i.op.HAS_ARG() {
			bytecode = append(bytecode, byte(arg), byte(arg>>8))
		}
	}
	for index, part := range a.parts {
		addRegion(firstPart+int32(index), part)
	}
	if code.HasHandlers {
		code.Exit, bytecode = int32(len(bytecode)), append(bytecode, byte(vm.RETURN_VALUE))
	}
	return bytecode
}
