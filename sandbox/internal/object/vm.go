package object

import "github.com/go-python/gpython/vm"

// This is the only call of gpython's VM. Frame, the inline calls and the steps of package codegen rely on
// these of its ways, which are not its API, and which vm_test.go checks:
//   - It reads its py.Frame's Code, Lasti, Stack and LocalVars afresh for each instruction, so a step may
//     change them. Only the string of bytecode is read once, when it starts.
//   - Lasti is past an instruction while that runs, and an argument takes two bytes.
//   - GET_ITER calls M__iter__ of the top of the stack, and then replaces what is on top by then.
//     A conditional jump pops its value before it calls M__bool__, and then leaves the stack alone.
//   - It lets a panic through, and needs no context, builtins or block stack.
//   - It leaves popped values in its stack's spare room: see ClearDeadSlots.

// runVM runs the frame until it returns or yields.
func (f *Frame) runVM() Value {
	result, err := vm.RunFrame(&f.VM)
	if err != nil {
		panic(f.vmFailure(err))
	}
	return result
}

// vmFailure translates the one error that the VM raises by itself on our code: an unbound variable.
func (f *Frame) vmFailure(err error) *Exception {
	code, end := f.Code.VM.Code, int(f.VM.Lasti)
	if end >= 3 && vm.OpCode(code[end-3]) == vm.LOAD_FAST {
		return f.Unbound(int(code[end-2]) | int(code[end-1])<<8)
	}
	return SystemError.Errorf("%v", err)
}
