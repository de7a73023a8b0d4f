package syntax

// Precedence orders the forms of expression from the loosest to the tightest.
type Precedence uint8

// The levels.
const (
	PrecNamed Precedence = iota
	PrecTuple
	PrecYield
	PrecTest
	PrecOr
	PrecAnd
	PrecNot
	PrecCompare
	PrecBitOr
	PrecBitXor
	PrecBitAnd
	PrecShift
	PrecSum
	PrecTerm
	PrecFactor
	PrecPower
	PrecAwait
	PrecAtom
)

// operators gives each Operator's spelling and precedence.
var operators = [...]struct {
	symbol     string
	precedence Precedence
}{
	Add: {"+", PrecSum}, Sub: {"-", PrecSum},
	Mult: {"*", PrecTerm}, MatMult: {"@", PrecTerm}, Div: {"/", PrecTerm}, FloorDiv: {"//", PrecTerm}, Mod: {"%", PrecTerm},
	Pow: {"**", PrecPower}, LShift: {"<<", PrecShift}, RShift: {">>", PrecShift},
	BitAnd: {"&", PrecBitAnd}, BitOr: {"|", PrecBitOr}, BitXor: {"^", PrecBitXor},
	Invert: {"~", PrecFactor}, UAdd: {"+", PrecFactor}, USub: {"-", PrecFactor},
	Not: {"not", PrecNot}, And: {"and", PrecAnd}, Or: {"or", PrecOr},
	Eq: {"==", PrecCompare}, NotEq: {"!=", PrecCompare}, Lt: {"<", PrecCompare}, LtE: {"<=", PrecCompare},
	Gt: {">", PrecCompare}, GtE: {">=", PrecCompare}, Is: {"is", PrecCompare}, IsNot: {"is not", PrecCompare},
	In: {"in", PrecCompare}, NotIn: {"not in", PrecCompare},
}

// Symbol is how the operator is written.
func (op Operator) Symbol() string { return operators[op].symbol }

// Precedence is how tightly the operator binds.
func (op Operator) Precedence() Precedence { return operators[op].precedence }
