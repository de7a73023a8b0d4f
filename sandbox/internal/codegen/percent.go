package codegen

import (
	"cmp"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// CPython runs "%s %r" % (a, b) as f"{a!s} {b!r}", and it shows: a is turned into text before b is evaluated.

// longestPercentNumber is the most digits of a width or precision for which CPython does that.
const longestPercentNumber = 2

// asFString returns the f-string that e stands for, or nil.
func asFString(e *syntax.BinOp) *syntax.JoinedStr {
	format, isConstant := e.Left.(*syntax.Constant)
	arguments, isTuple := e.Right.(*syntax.Tuple)
	if e.Op != syntax.Mod || !isConstant || format.Kind != syntax.StrConstant || !isTuple || len(arguments.Items) == 0 {
		return nil
	}
	joined, rest := &syntax.JoinedStr{ExprSpan: e.ExprSpan}, format.Text
	addText := func() {
		var text string
		if text, rest = cutLiteral(rest); text != "" {
			joined.Values = append(joined.Values, &syntax.Constant{ExprSpan: e.ExprSpan, Kind: syntax.StrConstant, Text: text})
		}
	}
	for _, item := range arguments.Items {
		addText()
		field := &syntax.FormattedValue{ExprSpan: syntax.ExprSpan{Span: item.Position()}, Value: item}
		var isField bool
		if rest, isField = cutField(rest, field); !isField {
			return nil
		}
		joined.Values = append(joined.Values, field)
	}
	if addText(); rest != "" {
		return nil
	}
	return joined
}

// cutLiteral takes the text before the next field.
func cutLiteral(format string) (text, rest string) {
	rest = format
	for {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			return strings.ReplaceAll(format, "%%", "%"), ""
		}
		if rest = rest[start:]; !strings.HasPrefix(rest, "%%") {
			return strings.ReplaceAll(format[:len(format)-len(rest)], "%%", "%"), rest
		}
		rest = rest[2:]
	}
}

// cutField gives a field the conversion and specification of the %s, %r or %a at the start of format.
func cutField(format string, field *syntax.FormattedValue) (rest string, ok bool) {
	if _, isStarred := field.Value.(*syntax.Starred); isStarred || format == "" {
		return "", false
	}
	flags, rest := cutRun(format[1:], "-+ #0")
	width, rest := cutRun(rest, "0123456789")
	spec, precision := width, ""
	if width != "" && !strings.Contains(flags, "-") {
		spec = ">" + width
	}
	if after, hasPrecision := strings.CutPrefix(rest, "."); hasPrecision {
		precision, rest = cutRun(after, "0123456789")
		spec += "." + cmp.Or(strings.TrimLeft(precision, "0"), "0")
	}
	if max(len(width), len(precision)) > longestPercentNumber || rest == "" || !strings.Contains("sra", rest[:1]) {
		return "", false
	}
	if field.Conversion = rest[0]; spec != "" {
		text := &syntax.Constant{ExprSpan: field.ExprSpan, Kind: syntax.StrConstant, Text: spec}
		field.Spec = &syntax.JoinedStr{ExprSpan: field.ExprSpan, Values: []syntax.Expr{text}}
	}
	return rest[1:], true
}

func cutRun(text, characters string) (run, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}
