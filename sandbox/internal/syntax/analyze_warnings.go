package syntax

import "cmp"

func (a *analyzer) warn(at Span, format string, args ...any) {
	a.scopes.Warnings = append(a.scopes.Warnings, syntaxError(at, format, args...))
}

func (a *analyzer) checkAssertion(s *Assert) {
	if tuple, isTuple := s.Test.(*Tuple); isTuple && len(tuple.Items) > 0 {
		a.warn(s.Span, "assertion is always true, perhaps remove parentheses?")
	}
}

// literalType names the type of a literal that has no identity to rely on, or is "".
func literalType(e Expr) string {
	switch e := e.(type) {
	case *Constant:
		return [...]string{IntConstant: "int", FloatConstant: "float", ImaginaryConstant: "complex", StrConstant: "str", BytesConstant: "bytes"}[e.Kind]
	case *UnaryOp:
		if e.Op != Not && is[*Constant](e.Operand) {
			return literalType(e.Operand)
		}
	case *Tuple:
		for _, item := range e.Items {
			if !is[*Constant](item) {
				return ""
			}
		}
		return "tuple"
	}
	return ""
}

func (a *analyzer) checkIdentity(e *Compare) {
	left := e.Left
	for i, op := range e.Ops {
		if op == Is || op == IsNot {
			if name := cmp.Or(literalType(left), literalType(e.Comparators[i])); name != "" {
				a.warn(e.Span, `"%s" with '%s' literal. Did you mean "%s"?`, op.Symbol(), name, (op - Is + Eq).Symbol())
				return
			}
		}
		left = e.Comparators[i]
	}
}
