package codegen

import (
	"slices"
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// shortText is what an f-string builds on Go's stack.
const shortText = 96

func (u *unit) joinedStr(e *syntax.JoinedStr) {
	pieces := slices.Clone(e.Values)
	// A bare field that is read in place is formatted as it is joined.
	for i := u.firstInPlace(e.Line, pieces); i < len(pieces); i++ {
		if field, ok := pieces[i].(*syntax.FormattedValue); ok && field.Conversion == 0 && field.Spec == nil {
			pieces[i] = field.Value
		}
	}
	in, consumed := u.operands(e.Span, pieces...)
	t := u.thread
	if len(in) == 1 {
		u.value(consumed, func(f *o.Frame) o.Value { return formatted(t, in[0].get(f), o.EmptyStr) })
		return
	}
	u.value(consumed, func(f *o.Frame) o.Value {
		const longestInt = len("-9223372036854775808")
		var buffer [shortText]byte
		joined := buffer[:0]
		for i := range in {
			v := in[i].get(f)
			if n, ok := v.(o.Int); ok && len(joined)+longestInt <= shortText {
				joined = strconv.AppendInt(joined, int64(n), 10)
				continue
			}
			text := t.Format(v, o.EmptyStr)
			if len(joined)+len(text) > shortText {
				return joinLong(t, f, []string{string(joined), text}, in[i+1:])
			}
			joined = append(joined, text...)
		}
		return o.CopyStr(joined)
	})
}

// joinLong joins the texts so far with the remaining pieces.
func joinLong(t *o.Thread, f *o.Frame, texts []string, rest []operand) o.Value {
	texts = append(make([]string, 0, 16), texts...)
	for i := range rest {
		texts = append(texts, t.Format(rest[i].get(f), o.EmptyStr))
	}
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	t.Reserve(size, 1)
	joined := make([]byte, 0, size)
	for _, text := range texts {
		joined = append(joined, text...)
	}
	return o.OwnStr(o.TextOf(joined))
}

// specOf returns a field's format specification, which is empty if it has none.
func specOf(e *syntax.FormattedValue) syntax.Expr {
	if e.Spec == nil {
		return &syntax.Constant{Kind: syntax.StrConstant}
	}
	if len(e.Spec.Values) == 1 {
		return e.Spec.Values[0]
	}
	return e.Spec
}

func (u *unit) formattedValue(e *syntax.FormattedValue) {
	t, value, spec := u.thread, e.Value, specOf(e)
	var convert func(*o.Thread, o.Value) o.Value
	switch e.Conversion {
	case 's':
		convert = (*o.Thread).StrValue
	case 'r':
		convert = func(t *o.Thread, v o.Value) o.Value { return o.NewStr(t.Repr(v)) }
	case 'a':
		convert = func(t *o.Thread, v o.Value) o.Value { return o.NewStr(t.ASCII(v)) }
	}
	if early := convert; early != nil && !u.isInPlace(spec, e.Line) {
		// The conversion comes before the specification is evaluated.
		u.expr(value)
		u.span, value, convert = e.Span, stacked, nil
		u.compute(1, func(in []o.Value) o.Value { return early(t, in[0]) })
	}
	in, consumed := u.operands(e.Span, value, spec)
	a, b := &in[0], &in[1]
	u.value(consumed, func(f *o.Frame) o.Value {
		v := a.get(f)
		if convert != nil {
			v = convert(t, v)
		}
		return formatted(t, v, b.get(f).(*o.Str))
	})
}

func formatted(t *o.Thread, v o.Value, spec *o.Str) o.Value {
	switch v.(type) {
	case *o.Str, o.Int:
		if spec.String() == "" {
			return t.StrValue(v)
		}
	}
	return t.FormatValue(v, spec)
}
