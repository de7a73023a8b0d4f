package syntax

import "slices"

type tokenKind uint8

const (
	tokEnd   tokenKind = iota
	tokError           // stands where the lexer gave up
	tokNewline
	tokIndent
	tokDedent
	tokName
	tokNumber
	tokString
	tokFStringStart
	tokFStringText
	tokFStringEnd
	tokStray // a printable character that Python has no use for, such as $

	tokLParen
	tokRParen
	tokLBracket
	tokRBracket
	tokLBrace
	tokRBrace
	tokComma
	tokColon
	tokSemicolon
	tokDot
	tokEllipsis
	tokArrow
	tokAssign
	tokAugAssign
	tokWalrus
	tokBang
	tokTilde
	tokPlus
	tokMinus
	tokStar
	tokDoubleStar
	tokPipe
	tokAt
	tokBinary  // any other binary operator
	tokCompare // a comparison written as a symbol

	tokFalse
	tokNone
	tokTrue
	tokAnd
	tokAs
	tokAssert
	tokAsync
	tokAwait
	tokBreak
	tokClass
	tokContinue
	tokDef
	tokDel
	tokElif
	tokElse
	tokExcept
	tokFinally
	tokFor
	tokFrom
	tokGlobal
	tokIf
	tokImport
	tokIn
	tokIs
	tokLambda
	tokNonlocal
	tokNot
	tokOr
	tokPass
	tokRaise
	tokReturn
	tokTry
	tokWhile
	tokWith
	tokYield
)

type token struct {
	Span
	start, end int32 // byte offsets in the source
	kind       tokenKind
	op         Operator // for operators and augmented assignments
	brackets   uint8    // how many are open after this token
	startsSpec bool     // the colon before an f-string's format specification
}

// keywords is sorted, and in the order of the kinds from tokFalse.
var keywords = [...]string{
	"False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def",
	"del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is",
	"lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
}

// keywordsFrom gives the index of the first keyword with an initial, or with a later one.
var keywordsFrom = func() (first [256]uint8) {
	for initial := range first {
		for int(first[initial]) < len(keywords) && int(keywords[first[initial]][0]) < initial {
			first[initial]++
		}
	}
	return first
}()

func wordKind(word string) tokenKind {
	for i := int(keywordsFrom[word[0]]); i < len(keywords) && keywords[i][0] == word[0]; i++ {
		if keywords[i] == word {
			return tokFalse + tokenKind(i)
		}
	}
	return tokName
}

// symbolAt identifies the operator or delimiter that starts text, which ends with a line break.
func symbolAt(text string) (kind tokenKind, op Operator, size int) {
	kind, op, size = arithmeticAt(text)
	if size > 0 {
		if text[size] == '=' {
			return tokAugAssign, op, size + 1
		}
		return kind, op, size
	}
	switch text[:2] {
	case "->":
		return tokArrow, 0, 2
	case ":=":
		return tokWalrus, 0, 2
	case "==":
		return tokCompare, Eq, 2
	case "!=":
		return tokCompare, NotEq, 2
	case "<=":
		return tokCompare, LtE, 2
	case ">=":
		return tokCompare, GtE, 2
	case "<>":
		return tokStray, 0, 2
	case "..":
		if text[2] == '.' {
			return tokEllipsis, 0, 3
		}
	}
	switch text[0] {
	case '<':
		return tokCompare, Lt, 1
	case '>':
		return tokCompare, Gt, 1
	case '~':
		return tokTilde, Invert, 1
	}
	return delimiterKind(text[0]), 0, 1
}

// arithmeticAt identifies the operators that also have an augmented form.
func arithmeticAt(text string) (kind tokenKind, op Operator, size int) {
	isDoubled := text[1] == text[0]
	switch c := text[0]; {
	case c == '+':
		return tokPlus, Add, 1
	case c == '-' && text[1] != '>':
		return tokMinus, Sub, 1
	case c == '*' && isDoubled:
		return tokDoubleStar, Pow, 2
	case c == '*':
		return tokStar, Mult, 1
	case c == '/' && isDoubled:
		return tokBinary, FloorDiv, 2
	case c == '/':
		return tokBinary, Div, 1
	case c == '%':
		return tokBinary, Mod, 1
	case c == '@':
		return tokAt, MatMult, 1
	case c == '&':
		return tokBinary, BitAnd, 1
	case c == '|':
		return tokPipe, BitOr, 1
	case c == '^':
		return tokBinary, BitXor, 1
	case c == '<' && isDoubled:
		return tokBinary, LShift, 2
	case c == '>' && isDoubled:
		return tokBinary, RShift, 2
	}
	return 0, 0, 0
}

func delimiterKind(c byte) tokenKind {
	switch c {
	case '(':
		return tokLParen
	case ')':
		return tokRParen
	case '[':
		return tokLBracket
	case ']':
		return tokRBracket
	case '{':
		return tokLBrace
	case '}':
		return tokRBrace
	case ',':
		return tokComma
	case ':':
		return tokColon
	case ';':
		return tokSemicolon
	case '.':
		return tokDot
	case '=':
		return tokAssign
	case '!':
		return tokBang
	}
	return tokStray
}

// Keywords lists Python's keywords, sorted. The soft ones are not among them.
func Keywords() []string { return slices.Clone(keywords[:]) }
