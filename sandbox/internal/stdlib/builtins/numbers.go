package builtins

import (
	"math/big"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func (b table) addNumberFunctions() {
	b.function("abs(x, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Abs(a[0]) }).WithShortcut(o.OfOne((*o.Thread).Abs))
	b.function("divmod(x, y, /)", func(t *o.Thread, a []o.Value) o.Value { return t.Binary(o.DivMod, a[0], a[1]) })
	b.function("pow(base, exp, mod=None)", pow)
	b.function("round(number, ndigits=None)", round)
	b.function("bin(number, /)", inBase(2, "0b"))
	b.function("oct(number, /)", inBase(8, "0o"))
	b.function("hex(number, /)", inBase(16, "0x"))
	b.function("chr(i, /)", chr)
	b.function("ord(c, /)", ord).WithShortcut(func(t *o.Thread, v, _, _ o.Value) o.Value {
		if s, ok := v.(*o.Str); ok && len(s.String()) == 1 {
			return t.Int(int64(s.String()[0]))
		}
		return nil
	})
}

func pow(t *o.Thread, a []o.Value) o.Value {
	if o.IsNone(a[2]) {
		return t.Binary(o.Pow, a[0], a[1])
	}
	if result := t.CallSpecial(a[0], "__pow__", a[1], a[2]); result != nil && result != o.NotImplemented {
		return result
	}
	// Only native numbers take a modulus in their reflected method.
	if _, isNative := o.ClassOf(a[1]).Lookup("__rpow__").(*o.Builtin); isNative && o.AsInt(a[0]) != nil {
		if _, isFloat := o.As[o.Float](a[1]); !isFloat && o.AsInt(a[1]) == nil {
			if result := t.CallSpecial(a[1], "__rpow__", a[0], a[2]); result != o.NotImplemented {
				return result
			}
		}
	}
	for _, operand := range a {
		if _, isFloat := o.As[o.Float](operand); isFloat {
			panic(o.TypeError.Errorf("pow() 3rd argument not allowed unless all arguments are integers"))
		}
	}
	panic(o.TypeError.Errorf("unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'",
		o.TypeName(a[0]), o.TypeName(a[1]), o.TypeName(a[2])))
}

func round(t *o.Thread, a []o.Value) o.Value {
	digits := a[1:]
	if o.IsNone(a[1]) {
		digits = nil
	}
	rounded := t.CallSpecial(a[0], "__round__", digits...)
	if rounded == nil {
		panic(o.TypeError.Errorf("type %s doesn't define __round__ method", o.TypeName(a[0])))
	}
	return rounded
}

func inBase(base int, prefix string) func(*o.Thread, []o.Value) o.Value {
	return func(t *o.Thread, a []o.Value) o.Value {
		n := o.BigOf(t.IndexValue(a[0]))
		if n.Sign() < 0 {
			return o.NewStr("-" + prefix + new(big.Int).Neg(n).Text(base))
		}
		return o.NewStr(prefix + n.Text(base))
	}
}

func chr(t *o.Thread, a []o.Value) o.Value {
	code := t.ClampedIndex(a[0])
	if code < 0 || code > unicode.MaxRune {
		panic(o.ValueError.Errorf("chr() arg not in range(0x110000)"))
	}
	return o.RuneStr(rune(code))
}

func ord(t *o.Thread, a []o.Value) o.Value {
	var length int
	if text, ok := o.As[*o.Str](a[0]); ok {
		if length = text.Len(); length == 1 {
			r, _ := wtf8.Decode(text.String())
			return t.Int(int64(r))
		}
	} else if content, ok := o.AsBytes(a[0]); ok {
		if length = len(content); length == 1 {
			return o.Int(content[0])
		}
	} else {
		panic(o.TypeError.Errorf("ord() expected string of length 1, but %s found", o.TypeName(a[0])))
	}
	panic(o.TypeError.Errorf("ord() expected a character, but string of length %d found", length))
}
