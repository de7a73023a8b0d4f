package tokenize

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// kind is a token's type, numbered as the token module does.
type kind int

const (
	endMarker kind = iota
	name
	number
	stringLiteral
	newline
	indent
	dedent
	firstSymbol
)

const (
	operator kind = iota + 55
	_
	_
	_
	fstringStart
	fstringMiddle
	fstringEnd
	comment
	blankNewline
)

const firstNonterminal = 256

// kindNames is in the order of the numbers. symbols spells those from firstSymbol on.
const (
	kindNames = `ENDMARKER NAME NUMBER STRING NEWLINE INDENT DEDENT LPAR RPAR LSQB RSQB COLON COMMA SEMI PLUS MINUS STAR SLASH
		VBAR AMPER LESS GREATER EQUAL DOT PERCENT LBRACE RBRACE EQEQUAL NOTEQUAL LESSEQUAL GREATEREQUAL TILDE CIRCUMFLEX
		LEFTSHIFT RIGHTSHIFT DOUBLESTAR PLUSEQUAL MINEQUAL STAREQUAL SLASHEQUAL PERCENTEQUAL AMPEREQUAL VBAREQUAL
		CIRCUMFLEXEQUAL LEFTSHIFTEQUAL RIGHTSHIFTEQUAL DOUBLESTAREQUAL DOUBLESLASH DOUBLESLASHEQUAL AT ATEQUAL RARROW
		ELLIPSIS COLONEQUAL EXCLAMATION OP TYPE_IGNORE TYPE_COMMENT SOFT_KEYWORD FSTRING_START FSTRING_MIDDLE FSTRING_END
		COMMENT NL ERRORTOKEN ENCODING N_TOKENS`
	symbols = `( ) [ ] : , ; + - * / | & < > = . % { } == != <= >= ~ ^ << >> ** += -= *= /= %= &= |= ^= <<= >>= **= // //= @ @= -> ... := !`
)

func loadToken(t *o.Thread, m *o.Module) {
	names, exact := o.NewDict(), o.NewDict()
	define := func(name string, value int) {
		m.Set(name, o.Int(value))
		names.Set(t, o.Int(value), o.NewStr(name))
	}
	for value, name := range strings.Fields(kindNames) {
		define(name, value)
	}
	define("NT_OFFSET", firstNonterminal)
	for i, symbol := range strings.Fields(symbols) {
		exact.SetString(symbol, o.Int(int(firstSymbol)+i))
	}
	m.Set("tok_name", names)
	m.Set("EXACT_TOKEN_TYPES", exact)
	m.Func("def ISTERMINAL(x)", func(t *o.Thread, a []o.Value) o.Value { return t.Compare(o.Lt, a[0], o.Int(firstNonterminal)) })
	m.Func("def ISNONTERMINAL(x)", func(t *o.Thread, a []o.Value) o.Value { return t.Compare(o.Ge, a[0], o.Int(firstNonterminal)) })
	m.Func("def ISEOF(x)", func(t *o.Thread, a []o.Value) o.Value { return t.Compare(o.Eq, a[0], o.Int(endMarker)) })
	m.Set("__all__", o.NewStrList(publicNames(m)))
}
