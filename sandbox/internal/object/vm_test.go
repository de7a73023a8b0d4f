package object

import (
	"os"
	"regexp"
	"testing"

	"github.com/go-python/gpython/py"
	"github.com/go-python/gpython/vm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// vmProbe runs a function when the VM pokes it.
type vmProbe struct{ run func() }

func (*vmProbe) Type() *Type { return ObjectClass.AsType() }

func (p *vmProbe) M__iter__() (py.Object, error) {
	p.run()
	return Int(1), nil
}

func (p *vmProbe) M__bool__() (py.Object, error) {
	p.run()
	return py.False, nil
}

// frameOf takes opcodes, each followed by its argument if it has one.
func frameOf(constants []Value, instructions ...vm.OpCode) *Frame {
	var bytecode []byte
	for i := 0; i < len(instructions); i++ {
		if bytecode = append(bytecode, byte(instructions[i])); instructions[i].HAS_ARG() {
			i++
			bytecode = append(bytecode, byte(instructions[i]), 0)
		}
	}
	code := &Code{VM: py.Code{Code: string(bytecode), Consts: constants, Varnames: []string{"x"}}}
	return code.newFrame()
}

func TestTheVMIsTheVersionWhoseFaultsAreKnown(t *testing.T) {
	module, err := os.ReadFile("../../../go.mod")
	require.NoError(t, err)
	// A replacement would be a second line.
	assert.Equal(t, []string{"gpython v0.2.0"}, regexp.MustCompile(`gpython.*`).FindAllString(string(module), -1))
}

func TestAStepMayMoveTheVMToOtherCode(t *testing.T) {
	const pokeEnd = 4
	step := &vmProbe{}
	f := frameOf([]Value{step}, vm.LOAD_CONST, 0, vm.GET_ITER, vm.RETURN_VALUE, vm.LOAD_CONST, 0, vm.LOAD_FAST, 0, vm.RETURN_VALUE)
	step.run = func() {
		assert.EqualValues(t, pokeEnd, f.VM.Lasti)
		// The bytecode is the first code's all the same.
		f.VM.Code = &py.Code{Code: "\xff", Consts: []Value{Int(2)}}
		f.VM.LocalVars, f.VM.Stack, f.VM.Lasti = []Value{Int(3)}, []Value{Int(0), None}, pokeEnd+1
	}
	assert.Equal(t, Int(3), f.runVM())
	assert.Equal(t, []Value{Int(0), Int(1), Int(2)}, f.VM.Stack)
	assert.Equal(t, Int(3), f.VM.Stack[:4][3], "a popped value stays in the spare room")
}

func TestAJumpPopsItsStepFirstAndLetsAPanicThrough(t *testing.T) {
	step := &vmProbe{}
	f := frameOf([]Value{step}, vm.LOAD_CONST, 0, vm.POP_JUMP_IF_TRUE, 0)
	step.run = func() { panic(len(f.VM.Stack)) }
	assert.PanicsWithValue(t, 0, func() { f.runVM() })
}

func TestAYieldSuspendsTheFrame(t *testing.T) {
	f := frameOf([]Value{Int(1)}, vm.LOAD_CONST, 0, vm.YIELD_VALUE, vm.RETURN_VALUE)
	assert.Equal(t, Int(1), f.runVM())
	assert.True(t, f.VM.Yielded)
	f.Push(Int(2))
	assert.Equal(t, Int(2), f.runVM())
	assert.False(t, f.VM.Yielded)
}

func TestAnEmptySlotFailsAsAnUnboundVariable(t *testing.T) {
	f := frameOf(nil, vm.LOAD_FAST, 0, vm.RETURN_VALUE)
	defer func() { assert.True(t, recover().(*Exception).Is(UnboundLocalError)) }()
	f.runVM()
}
