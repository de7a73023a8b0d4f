package io

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var newlineDecoderClass = o.NewClass("_io.IncrementalNewlineDecoder")

func init() { newlineDecoderClass.Define(defineNewlineDecoder) }

// newlineDecoder is an IncrementalNewlineDecoder.
type newlineDecoder struct {
	decoder                    o.Value
	isTranslating, holdsReturn bool
	seen                       endings
}

func (*newlineDecoder) Type() *o.Type { return newlineDecoderClass.AsType() }

func (d *newlineDecoder) decode(t *o.Thread, input o.Value, isFinal bool) o.Value {
	if !o.IsNone(d.decoder) {
		input = t.CallMethod(d.decoder, "decode", input, o.Bool(isFinal))
	}
	decoded, ok := o.As[*o.Str](input)
	if !ok {
		panic(o.TypeError.Errorf("decoder should return a string result, not '%s'", o.TypeName(input)))
	}
	text := decoded.String()
	if d.holdsReturn {
		text = "\r" + text
	}
	if d.holdsReturn = false; !isFinal {
		text, d.holdsReturn = strings.CutSuffix(text, "\r")
	}
	if d.seen.note(text); d.isTranslating {
		text = normalized(text)
	}
	return o.NewStr(text)
}

func defineNewlineDecoder(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &newlineDecoder{} })
	o.Method(c, "__init__(decoder, translate, errors='strict')", func(t *o.Thread, d *newlineDecoder, a []o.Value) o.Value {
		*d = newlineDecoder{decoder: a[0], isTranslating: t.Truth(a[1])}
		return o.None
	})
	o.Method(c, "decode(input, final=False)", func(t *o.Thread, d *newlineDecoder, a []o.Value) o.Value {
		return d.decode(t, a[0], t.Truth(a[1]))
	})
	o.Method(c, "reset()", func(t *o.Thread, d *newlineDecoder, _ []o.Value) o.Value {
		if d.holdsReturn, d.seen = false, (endings{}); !o.IsNone(d.decoder) {
			t.CallMethod(d.decoder, "reset")
		}
		return o.None
	})
	o.Getter(c, "newlines", func(_ *o.Thread, d *newlineDecoder) o.Value { return d.seen.value() })
}
