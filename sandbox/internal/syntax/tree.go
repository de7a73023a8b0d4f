// Package syntax turns Python 3.13 source text into a tree.
//
// Nodes carry the names and shapes of Python's own ast module.
package syntax

import "math/big"

// Span is a node's place in the source. Lines count from 1; columns are byte offsets from 0.
type Span struct{ Line, Col, EndLine, EndCol int32 }

// Position returns the span of the node that embeds it.
func (s Span) Position() Span { return s }

// Node is any part of the tree.
type Node interface{ Position() Span }

// Expr is an expression.
type Expr interface {
	Node
	isExpr()
}

// Stmt is a statement.
type Stmt interface {
	Node
	isStmt()
}

// Pattern is a pattern of a match statement.
type Pattern interface {
	Node
	isPattern()
}

// ExprSpan, StmtSpan and PatternSpan give a node its position and its kind.
type (
	ExprSpan    struct{ Span }
	StmtSpan    struct{ Span }
	PatternSpan struct{ Span }
)

func (ExprSpan) isExpr()       {}
func (StmtSpan) isStmt()       {}
func (PatternSpan) isPattern() {}

// Operator is a binary, unary, boolean or comparison operator.
type Operator uint8

// The operators.
const (
	Add Operator = iota
	Sub
	Mult
	MatMult
	Div
	FloorDiv
	Mod
	Pow
	LShift
	RShift
	BitAnd
	BitOr
	BitXor
	Invert
	Not
	UAdd
	USub
	And
	Or
	Eq
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

// ConstantKind says which field of a Constant holds its value.
type ConstantKind uint8

// The kinds of constant.
const (
	NoneConstant ConstantKind = iota
	TrueConstant
	FalseConstant
	EllipsisConstant
	IntConstant       // Int, or Big when it exceeds 64 bits
	FloatConstant     // Float
	ImaginaryConstant // Float
	StrConstant       // Text, as UTF-8
	BytesConstant     // Text
)

// Expressions. An optional part that is absent is nil.
type (
	Constant struct {
		ExprSpan
		Kind ConstantKind
		// HasUPrefix marks a string written as u"...".
		HasUPrefix bool
		Int        int64
		Big        *big.Int
		Float      float64
		// Text may hold surrogates: see package wtf8.
		Text string
	}
	Name struct {
		ExprSpan
		ID string
	}
	Attribute struct {
		ExprSpan
		Value Expr
		Attr  string
	}
	Subscript struct {
		ExprSpan
		Value, Index Expr
	}
	Slice struct {
		ExprSpan
		Lower, Upper, Step Expr
	}
	Starred struct {
		ExprSpan
		Value Expr
	}
	NamedExpr struct {
		ExprSpan
		Target *Name
		Value  Expr
	}
	BoolOp struct {
		ExprSpan
		Op     Operator
		Values []Expr
	}
	BinOp struct {
		ExprSpan
		Left  Expr
		Op    Operator
		Right Expr
	}
	UnaryOp struct {
		ExprSpan
		Op      Operator
		Operand Expr
	}
	Compare struct {
		ExprSpan
		Left        Expr
		Ops         []Operator
		Comparators []Expr
	}
	IfExp struct {
		ExprSpan
		Test, Body, OrElse Expr
	}
	Lambda struct {
		ExprSpan
		Params *Parameters
		Body   Expr
	}
	Call struct {
		ExprSpan
		Func     Expr
		Args     []Expr
		Keywords []Keyword
	}
	List struct {
		ExprSpan
		Items []Expr
	}
	Tuple struct {
		ExprSpan
		Items []Expr
	}
	Set struct {
		ExprSpan
		Items []Expr
	}
	// Dict has a nil key for each **mapping.
	Dict struct {
		ExprSpan
		Keys, Values []Expr
	}
	// Comprehension is a list, set or dict comprehension, or a generator expression.
	Comprehension struct {
		ExprSpan
		Kind    ComprehensionKind
		Key     Expr // only for DictComp
		Element Expr
		Clauses []Clause
	}
	Await struct {
		ExprSpan
		Value Expr
	}
	Yield struct {
		ExprSpan
		Value Expr
	}
	YieldFrom struct {
		ExprSpan
		Value Expr
	}
	// JoinedStr is an f-string: string Constants and FormattedValues.
	JoinedStr struct {
		ExprSpan
		Values []Expr
	}
	FormattedValue struct {
		ExprSpan
		Value      Expr
		Conversion byte // 0, 's', 'r' or 'a'
		Spec       *JoinedStr
	}
)

// ComprehensionKind says what a Comprehension builds.
type ComprehensionKind uint8

// The kinds of comprehension.
const (
	ListComp ComprehensionKind = iota
	SetComp
	DictComp
	GeneratorExp
)

// Clause is one "for" of a comprehension, with the conditions that follow it.
type Clause struct {
	Target, Iter Expr
	Ifs          []Expr
	IsAsync      bool
}

// Keyword is a keyword argument; Name is empty for **mapping.
type Keyword struct {
	Span
	Name  string
	Value Expr
}

// Parameter is one parameter of a function.
type Parameter struct {
	Span
	Name                string
	Annotation, Default Expr
}

// Parameters is a function's parameter list. It is never nil.
type Parameters struct {
	PositionalOnly, Positional, KeywordOnly []Parameter
	VarArgs, VarKeywords                    *Parameter
}

// TypeParam is one of the parameters in "def f[T, *Ts, **P]".
type TypeParam struct {
	Span
	Name           string
	Stars          int
	Bound, Default Expr
}

// Statements. A definition's span starts at its keyword, after the decorators.
type (
	FunctionDef struct {
		StmtSpan
		Name       string
		TypeParams []TypeParam
		Params     *Parameters
		Returns    Expr
		Body       []Stmt
		Decorators []Expr
		IsAsync    bool
	}
	ClassDef struct {
		StmtSpan
		Name       string
		TypeParams []TypeParam
		Bases      []Expr
		Keywords   []Keyword
		Body       []Stmt
		Decorators []Expr
	}
	TypeAlias struct {
		StmtSpan
		Name       *Name
		TypeParams []TypeParam
		Value      Expr
	}
	Return struct {
		StmtSpan
		Value Expr
	}
	Delete struct {
		StmtSpan
		Targets []Expr
	}
	Assign struct {
		StmtSpan
		Targets []Expr
		Value   Expr
	}
	AugAssign struct {
		StmtSpan
		Target Expr
		Op     Operator
		Value  Expr
	}
	AnnAssign struct {
		StmtSpan
		Target, Annotation, Value Expr
		IsSimple                  bool // the target is a name without parentheses
	}
	For struct {
		StmtSpan
		Target, Iter Expr
		Body, OrElse []Stmt
		IsAsync      bool
	}
	While struct {
		StmtSpan
		Test         Expr
		Body, OrElse []Stmt
	}
	// If holds an elif as the only statement of OrElse.
	If struct {
		StmtSpan
		Test         Expr
		Body, OrElse []Stmt
	}
	With struct {
		StmtSpan
		Items   []WithItem
		Body    []Stmt
		IsAsync bool
	}
	Match struct {
		StmtSpan
		Subject Expr
		Cases   []Case
	}
	Raise struct {
		StmtSpan
		Exception, Cause Expr
	}
	Try struct {
		StmtSpan
		Body            []Stmt
		Handlers        []Handler
		OrElse, Finally []Stmt
		IsStar          bool
	}
	Assert struct {
		StmtSpan
		Test, Message Expr
	}
	Import struct {
		StmtSpan
		Names []Alias
	}
	ImportFrom struct {
		StmtSpan
		Module string
		Names  []Alias // one alias named "*" for a star import
		Level  int
	}
	Global struct {
		StmtSpan
		Names []string
	}
	Nonlocal struct {
		StmtSpan
		Names []string
	}
	ExprStmt struct {
		StmtSpan
		Value Expr
	}
	Pass     struct{ StmtSpan }
	Break    struct{ StmtSpan }
	Continue struct{ StmtSpan }
)

// WithItem is one context manager of a with statement.
type WithItem struct{ Context, Target Expr }

// Handler is an except clause.
type Handler struct {
	Span
	Type Expr
	Name string
	Body []Stmt
}

// Alias is one name of an import statement.
type Alias struct {
	Span
	Name, AsName string
}

// Case is one case of a match statement.
type Case struct {
	Pattern Pattern
	Guard   Expr
	Body    []Stmt
}

// Patterns. A name that is absent, or the wildcard, is empty.
type (
	MatchValue struct {
		PatternSpan
		Value Expr
	}
	MatchSingleton struct {
		PatternSpan
		Value *Constant
	}
	MatchSequence struct {
		PatternSpan
		Patterns []Pattern
	}
	MatchMapping struct {
		PatternSpan
		Keys     []Expr
		Patterns []Pattern
		Rest     string
	}
	MatchClass struct {
		PatternSpan
		Class           Expr
		Patterns        []Pattern
		KeywordNames    []string
		KeywordPatterns []Pattern
	}
	MatchStar struct {
		PatternSpan
		Name string
	}
	MatchAs struct {
		PatternSpan
		Pattern Pattern
		Name    string
	}
	MatchOr struct {
		PatternSpan
		Patterns []Pattern
	}
)

// Error is a syntax error, in CPython's words.
type Error struct {
	Span
	Type    string // SyntaxError, IndentationError or TabError
	Message string
	// Text is the line as CPython quotes it when no file has it. It is empty for a mistake found in the tree.
	Text string
	// IsInToken marks a malformed token, whose line is quoted without its break even from a file.
	IsInToken bool
	// End says what CPython gives for the last column.
	End ErrorEnd
}

// ErrorEnd tells apart the ways in which an error can lack a last column.
type ErrorEnd uint8

// The ends of an error.
const (
	EndOfSpan ErrorEnd = iota
	// EndUnmarked is for an error that marks one place: end_offset is 0.
	EndUnmarked
	// EndUnknown is for an error at a change of indentation or the end of the source: end_offset is -1.
	EndUnknown
)

func (e *Error) endingAt(end ErrorEnd) *Error {
	e.End = end
	return e
}

func (e *Error) Error() string { return e.Type + ": " + e.Message }
