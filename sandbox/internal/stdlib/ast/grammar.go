package ast

import (
	"slices"
	"strings"
	"sync"

	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// family is one rule of Python's abstract grammar. A rule with no forms is its own only form.
type family struct {
	declaration string
	hasPosition bool
	forms       string
}

// families is in the notation of the language reference: "*" marks a list, and "?" what may be None.
var families = [...]family{
	{"mod", false, `Module(stmt* body, type_ignore* type_ignores) | Interactive(stmt* body) | Expression(expr body) |
		FunctionType(expr* argtypes, expr returns)`},
	{"stmt", true, `FunctionDef` + functionFields + ` | AsyncFunctionDef` + functionFields + ` |
		ClassDef(identifier name, expr* bases, keyword* keywords, stmt* body, expr* decorator_list, type_param* type_params) |
		Return(expr? value) | Delete(expr* targets) | Assign(expr* targets, expr value, string? type_comment) |
		TypeAlias(expr name, type_param* type_params, expr value) | AugAssign(expr target, operator op, expr value) |
		AnnAssign(expr target, expr annotation, expr? value, int simple) | For` + forFields + ` | AsyncFor` + forFields + ` |
		While(expr test, stmt* body, stmt* orelse) | If(expr test, stmt* body, stmt* orelse) |
		With` + withFields + ` | AsyncWith` + withFields + ` | Match(expr subject, match_case* cases) |
		Raise(expr? exc, expr? cause) | Try` + tryFields + ` | TryStar` + tryFields + ` | Assert(expr test, expr? msg) |
		Import(alias* names) | ImportFrom(identifier? module, alias* names, int? level) |
		Global(identifier* names) | Nonlocal(identifier* names) | Expr(expr value) | Pass | Break | Continue`},
	{"expr", true, `BoolOp(boolop op, expr* values) | NamedExpr(expr target, expr value) |
		BinOp(expr left, operator op, expr right) | UnaryOp(unaryop op, expr operand) | Lambda(arguments args, expr body) |
		IfExp(expr test, expr body, expr orelse) | Dict(expr* keys, expr* values) | Set(expr* elts) |
		ListComp(expr elt, comprehension* generators) | SetComp(expr elt, comprehension* generators) |
		DictComp(expr key, expr value, comprehension* generators) | GeneratorExp(expr elt, comprehension* generators) |
		Await(expr value) | Yield(expr? value) | YieldFrom(expr value) | Compare(expr left, cmpop* ops, expr* comparators) |
		Call(expr func, expr* args, keyword* keywords) | FormattedValue(expr value, int conversion, expr? format_spec) |
		JoinedStr(expr* values) | Constant(constant value, string? kind) | Attribute(expr value, identifier attr, expr_context ctx) |
		Subscript(expr value, expr slice, expr_context ctx) | Starred(expr value, expr_context ctx) |
		Name(identifier id, expr_context ctx) | List(expr* elts, expr_context ctx) | Tuple(expr* elts, expr_context ctx) |
		Slice(expr? lower, expr? upper, expr? step)`},
	{"expr_context", false, `Load | Store | Del`},
	{"boolop", false, `And | Or`},
	{"operator", false, `Add | Sub | Mult | MatMult | Div | Mod | Pow | LShift | RShift | BitOr | BitXor | BitAnd | FloorDiv`},
	{"unaryop", false, `Invert | Not | UAdd | USub`},
	{"cmpop", false, `Eq | NotEq | Lt | LtE | Gt | GtE | Is | IsNot | In | NotIn`},
	{"comprehension(expr target, expr iter, expr* ifs, int is_async)", false, ""},
	{"excepthandler", true, `ExceptHandler(expr? type, identifier? name, stmt* body)`},
	{"arguments(arg* posonlyargs, arg* args, arg? vararg, arg* kwonlyargs, expr* kw_defaults, arg? kwarg, expr* defaults)", false, ""},
	{"arg(identifier arg, expr? annotation, string? type_comment)", true, ""},
	{"keyword(identifier? arg, expr value)", true, ""},
	{"alias(identifier name, identifier? asname)", true, ""},
	{"withitem(expr context_expr, expr? optional_vars)", false, ""},
	{"match_case(pattern pattern, expr? guard, stmt* body)", false, ""},
	{"pattern", true, `MatchValue(expr value) | MatchSingleton(constant value) | MatchSequence(pattern* patterns) |
		MatchMapping(expr* keys, pattern* patterns, identifier? rest) |
		MatchClass(expr cls, pattern* patterns, identifier* kwd_attrs, pattern* kwd_patterns) | MatchStar(identifier? name) |
		MatchAs(pattern? pattern, identifier? name) | MatchOr(pattern* patterns)`},
	{"type_ignore", false, `TypeIgnore(int lineno, string tag)`},
	{"type_param", true, `TypeVar(identifier name, expr? bound, expr? default_value) |
		ParamSpec(identifier name, expr? default_value) | TypeVarTuple(identifier name, expr? default_value)`},
}

const (
	functionFields = "(identifier name, arguments args, stmt* body, expr* decorator_list, expr? returns, string? type_comment, type_param* type_params)"
	forFields      = "(expr target, expr iter, stmt* body, stmt* orelse, string? type_comment)"
	withFields     = "(withitem* items, stmt* body, string? type_comment)"
	tryFields      = "(stmt* body, excepthandler* handlers, stmt* orelse, stmt* finalbody)"
)

var positionNames = [...]string{"lineno", "col_offset", "end_lineno", "end_col_offset"}

// shape describes one class of the grammar.
type shape struct {
	name, family, declaration string
	fieldNames, fieldTypes    []string
	hasPosition, isAbstract   bool
}

// shapes lists each family before its forms.
var shapes = sync.OnceValue(func() (all []shape) {
	for _, f := range &families {
		root := readShape(f.declaration)
		root.family, root.hasPosition, root.isAbstract = root.name, f.hasPosition, f.forms != ""
		if all = append(all, root); !root.isAbstract {
			continue
		}
		for declaration := range strings.SplitSeq(f.forms, "|") {
			form := readShape(strings.TrimSpace(declaration))
			form.family, form.hasPosition = root.name, f.hasPosition
			all = append(all, form)
		}
	}
	return all
})

func readShape(declaration string) shape {
	name, fields, hasFields := strings.Cut(strings.TrimSuffix(declaration, ")"), "(")
	s := shape{name: name, declaration: declaration}
	if !hasFields {
		return s
	}
	for field := range strings.SplitSeq(fields, ", ") {
		fieldType, fieldName, _ := strings.Cut(field, " ")
		s.fieldNames, s.fieldTypes = append(s.fieldNames, fieldName), append(s.fieldTypes, fieldType)
	}
	return s
}

// operatorNames is indexed by syntax.Operator.
var operatorNames = [...]string{
	"Add", "Sub", "Mult", "MatMult", "Div", "FloorDiv", "Mod", "Pow", "LShift", "RShift", "BitAnd", "BitOr", "BitXor",
	"Invert", "Not", "UAdd", "USub", "And", "Or", "Eq", "NotEq", "Lt", "LtE", "Gt", "GtE", "Is", "IsNot", "In", "NotIn",
}

// comprehensionNames is indexed by syntax.ComprehensionKind, and typeParamNames by the count of stars.
var (
	comprehensionNames = [...]string{"ListComp", "SetComp", "DictComp", "GeneratorExp"}
	typeParamNames     = [...]string{"TypeVar", "TypeVarTuple", "ParamSpec"}
)

func starsOf(typeParamName string) int { return slices.Index(typeParamNames[:], typeParamName) }

func operatorNamed(name string) syntax.Operator {
	return syntax.Operator(slices.Index(operatorNames[:], name))
}
