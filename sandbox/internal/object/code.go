package object

import (
	"sort"

	"github.com/go-python/gpython/py"

	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// CodeKind says what calling a function gives.
type CodeKind uint8

// The kinds of code.
const (
	PlainCode CodeKind = iota
	GeneratorCode
	CoroutineCode
	AsyncGeneratorCode
)

// Region describes the instructions from Start up to the next region.
type Region struct {
	Start int32
	Span  syntax.Span
	// Handler is where an exception raised here goes, or NoHandler.
	Handler int32
}

// NoHandler marks a region outside every try and with statement.
const NoHandler = -1

// Code is a compiled function, class body or snippet. It belongs to one interpreter and one globals dict.
type Code struct {
	// VM is what gpython runs. Its Varnames name every slot: parameters, variables, cells, and "" for temporaries.
	VM             py.Code
	Name, QualName string
	Doc            Value
	Source         *Source
	FirstLine      int
	Globals        *Dict
	Kind           CodeKind
	Signature      Signature
	// CellSlots get a new cell at each call; FreeSlots get the function's closure.
	CellSlots, FreeSlots []int
	Regions              []Region
	HasHandlers          bool
	// HasCleanup means that it has a finally block or a with statement.
	HasCleanup bool
	// Entry is where the code starts in the bytecode, which all the code with the same Image shares.
	Entry       int32
	Image       *Image
	IsInlinable bool
	// IsFunction is false for class bodies and top-level code, whose variables live in a namespace.
	IsFunction bool

	spareFrames *Frame
}

// CodeClass is the class of __code__.
var CodeClass = NewClass("code").Final()

func (*Code) Type() *Type { return CodeClass.AsType() }

// regionAt takes the VM's offset, which is already past the running instruction.
func (c *Code) regionAt(offset int32) Region {
	after := sort.Search(len(c.Regions), func(i int) bool { return c.Regions[i].Start >= offset })
	if after == 0 {
		line := int32(c.FirstLine)
		return Region{Span: syntax.Span{Line: line, EndLine: line}, Handler: NoHandler}
	}
	return c.Regions[after-1]
}

// variableNames lists parameters and variables in the order of co_varnames.
func (c *Code) variableNames() []string {
	s := &c.Signature
	start, end := s.KeywordOnly()
	var names []string
	for _, part := range [][]string{s.Names[:s.Positional], s.Names[start:end], s.Names[s.Positional:start], s.Names[end:]} {
		names = append(names, part...)
	}
	isCell := map[int]bool{}
	for _, slots := range [][]int{c.CellSlots, c.FreeSlots} {
		for _, slot := range slots {
			isCell[slot] = true
		}
	}
	for slot, name := range c.VM.Varnames {
		if slot >= len(s.Names) && name != "" && !isCell[slot] {
			names = append(names, name)
		}
	}
	return names
}

func init() {
	CodeClass.Define(func(c *Class) {
		Getter(c, "co_name", func(_ *Thread, code *Code) Value { return NewStr(code.Name) })
		Getter(c, "co_qualname", func(_ *Thread, code *Code) Value { return NewStr(code.QualName) })
		Getter(c, "co_filename", func(_ *Thread, code *Code) Value { return NewStr(code.Source.Filename) })
		Getter(c, "co_firstlineno", func(_ *Thread, code *Code) Value { return Int(code.FirstLine) })
		Getter(c, "co_argcount", func(_ *Thread, code *Code) Value { return Int(code.Signature.Positional) })
		Getter(c, "co_posonlyargcount", func(_ *Thread, code *Code) Value { return Int(code.Signature.PositionalOnly) })
		Getter(c, "co_kwonlyargcount", func(_ *Thread, code *Code) Value {
			start, end := code.Signature.KeywordOnly()
			return Int(end - start)
		})
		Getter(c, "co_varnames", func(_ *Thread, code *Code) Value { return TupleOf(NewStrList(code.variableNames()).Items) })
		Getter(c, "co_freevars", func(_ *Thread, code *Code) Value {
			names := MakeTuple(len(code.FreeSlots))
			for i, slot := range code.FreeSlots {
				names.Items[i] = NewStr(code.VM.Varnames[slot])
			}
			return names
		})
	})
}
