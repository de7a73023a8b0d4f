package object

import (
	"slices"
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

// Lookahead is the LOAD_CONST that follows a step, mostly of the next step. The step leaves that constant on the
// stack, which halves the instructions that the VM decodes.
type Lookahead struct {
	// Constant is nil if another instruction follows.
	Constant Value
	// Offset is just past the LOAD_CONST.
	Offset int32
}

// NoHandler marks a region outside every try and with statement.
const NoHandler = -1

// Code is a compiled function, class body or snippet. It belongs to one interpreter and one globals dict,
// except that what compile() gives has no globals, and only stands for what Remake makes.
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
	Entry int32
	// Exit is where code with handlers has a bare RETURN_VALUE, by which an exception leaves the VM without a panic.
	Exit int32
	// First is the lookahead at Entry.
	First Lookahead
	Image *Image
	// IsPlain means that its frames are not used again.
	IsPlain bool
	// IsTraced marks a twin that tells sys.settrace and sys.setprofile what it does.
	IsTraced bool
	// IsFunction is false for class bodies and top-level code, whose variables live in a namespace.
	IsFunction bool
	// HasLocals marks top-level code whose variables are not its globals.
	HasLocals                                                   bool
	IsTopLevel, IsNested, IsComprehension, HasFutureAnnotations bool

	// Deferred, unless nil, has yet to give the code its bytecode, slots and regions.
	Deferred DeferredBody
	// Family is all the code that a deferred body gave, if it has inner functions.
	Family []*Code
	// Inner is the code of the functions, classes and comprehensions that stand directly in this one.
	Inner []*Code
	// Remake compiles the code again.
	Remake func(globals *Dict, hasLocals bool) *Code

	isInlinable bool
	// inlineArity is one more than the count of parameters, where an inline call with that many arguments only has to copy them.
	inlineArity int
	// bound is what For gave last.
	bound       *Code
	spareFrames *Frame
	// twin is the traced code for this one, once it is needed, and ordinary the reverse.
	twin, ordinary *Code
}

// DeferredBody is the body of a function that has not been compiled yet.
type DeferredBody interface {
	// Compile fills in the code's bytecode, slots and regions. It raises SyntaxError.
	Compile(code *Code)
	// Doc returns the docstring, or nil.
	Doc() Value
}

// Complete compiles a deferred body.
func (c *Code) Complete() *Code {
	if c.Deferred != nil {
		c.Deferred.Compile(c)
		c.Deferred = nil
	}
	return c
}

// NoteInlinable works out how the code may be called, once all else is known.
func (c *Code) NoteInlinable() {
	c.isInlinable = c.Kind == PlainCode && !c.HasHandlers && !c.IsPlain
	if c.isInlinable && c.Signature.Positional == len(c.Signature.Names) && len(c.CellSlots)+len(c.FreeSlots) == 0 && len(c.VM.Varnames) > 0 {
		c.inlineArity = c.Signature.Positional + 1
	}
}

// Docstring returns the docstring, or nil.
func (c *Code) Docstring() Value {
	if c.Deferred != nil && c.Doc == nil {
		c.Doc = OrNone(c.Deferred.Doc())
	}
	return c.Doc
}

// For returns the same code for other globals. With hasLocals, top-level code keeps its variables in a namespace.
func (c *Code) For(globals *Dict, hasLocals bool) *Code {
	fits := func(code *Code) bool { return code != nil && code.Globals == globals && code.HasLocals == hasLocals }
	if fits(c) {
		return c
	}
	if !fits(c.bound) {
		c.bound = c.Remake(globals, hasLocals)
	}
	return c.bound
}

func (c *Code) holdsCell(slot int) bool {
	return slices.Contains(c.CellSlots, slot) || slices.Contains(c.FreeSlots, slot)
}

// regionAt takes the VM's offset, which is already past the running instruction.
func (c *Code) regionAt(offset int32) Region {
	after := sort.Search(len(c.Regions), func(i int) bool { return c.Regions[i].Start >= offset })
	if after == 0 {
		line := int32(c.FirstLine)
		return Region{Span: syntax.Span{Line: line, EndLine: line}, Handler: NoHandler}
	}
	return c.Regions[after-1]
}
