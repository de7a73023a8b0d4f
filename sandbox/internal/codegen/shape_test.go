package codegen_test

import (
	"testing"

	"github.com/go-python/gpython/vm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/codegen"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// shapeOf counts the steps of a source's top level, and the VM's conditional jumps among them.
func shapeOf(t *testing.T, source string) (steps, branches int) {
	body, failure := syntax.Parse(source)
	require.Nil(t, failure)
	scopes, failure := syntax.Analyze(body)
	require.Nil(t, failure)
	program := codegen.Program{Source: &o.Source{Filename: "<snippet>", Text: source}, Mode: codegen.GivesNothing, Body: body, Scopes: scopes}
	code := codegen.Compile(o.NewThread(nil, 1<<30), program, o.NewDict(), false)
	for bytecode := code.VM.Code[code.Entry:]; bytecode != ""; bytecode = bytecode[1:] {
		op := vm.OpCode(bytecode[0])
		if op == vm.GET_ITER || op == vm.POP_JUMP_IF_TRUE || op == vm.POP_JUMP_IF_FALSE {
			if steps++; op != vm.GET_ITER && bytecode[1:3] != "\x00\x00" {
				branches++
			}
		}
		if op.HAS_ARG() {
			bytecode = bytecode[2:]
		}
	}
	return steps, branches
}

func TestAStepHoldsAtMostOneStatementAndEveryBranchIsTheVMs(t *testing.T) {
	for source, want := range map[string][2]int{
		"total = min(row[i] + 1, len(text.strip()))": {1, 0},
		"counts[key] += size * 2":                    {1, 0},
		"a = 1\nb = 2\nprint(a, b)":                  {3, 0},
		"x = a if b else c":                          {4, 1},
		"while n < 9:\n    n += 1":                   {3, 2},
		"for n in items:\n    found.append(n)":       {3, 1},
		"x = (a +\n     b)":                          {3, 0},
		"x = -(-(-(-(-(-(-a))))))":                   {2, 0},
		// The definition, the call that may jump, and the rest.
		"def own(n): pass\nx = own(a + 1) + 1": {3, 0},
	} {
		steps, branches := shapeOf(t, source)
		assert.Equal(t, want, [2]int{steps, branches}, source)
	}
}
