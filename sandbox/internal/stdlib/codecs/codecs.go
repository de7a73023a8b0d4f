// Package codecs is Python's codecs module.
package codecs

import (
	"fmt"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var infoClass = o.NewClass("codecs.CodecInfo").Final()

func init() {
	o.RegisterModule("codecs", load)
	infoClass.Define(defineInfo)
}

func load(_ *o.Thread, m *o.Module) {
	for _, mark := range [][2]string{
		{"BOM_UTF8", "\xef\xbb\xbf"}, {"BOM BOM_LE BOM_UTF16 BOM_UTF16_LE", "\xff\xfe"}, {"BOM_BE BOM_UTF16_BE", "\xfe\xff"},
		{"BOM_UTF32 BOM_UTF32_LE", "\xff\xfe\x00\x00"}, {"BOM_UTF32_BE", "\x00\x00\xfe\xff"},
	} {
		for name := range strings.FieldsSeq(mark[0]) {
			m.Set(name, o.Bytes(mark[1]))
		}
	}
	m.Classes(infoClass)
	m.LazyFrom("_codec_streams", "open", "IncrementalEncoder", "IncrementalDecoder", "StreamReader", "StreamWriter", "StreamReaderWriter",
		"getincrementalencoder", "getincrementaldecoder", "getreader", "getwriter", "iterencode", "iterdecode")
	m.Unsupported("register", "unregister", "EncodedFile", "Codec", "StreamRecoder", "lookup_error", "strict_errors", "ignore_errors", "replace_errors",
		"xmlcharrefreplace_errors", "backslashreplace_errors", "namereplace_errors", "escape_decode", "escape_encode",
		"utf_8_encode", "utf_8_decode", "unicode_escape_encode", "unicode_escape_decode")
	m.Func("lookup(encoding, /)", func(_ *o.Thread, a []o.Value) o.Value { return lookup(o.Text(a[0], "lookup() argument")) })
	for _, verb := range []string{"encode", "decode"} {
		m.Func(verb+"(obj, encoding=?, errors=?)", func(t *o.Thread, a []o.Value) o.Value {
			encoding, errors := codec.Arguments(verb, a[1], a[2])
			return lookup(encoding).convert(t, verb, a[0], errors)
		})
		m.Func("def get"+verb+"r(encoding)", func(t *o.Thread, a []o.Value) o.Value {
			return t.GetAttr(lookup(o.Text(a[0], "lookup() argument")), verb)
		})
	}
	m.Func("register_error(errors, handler, /)", func(t *o.Thread, a []o.Value) o.Value {
		name := o.Text(a[0], "register_error() argument 1")
		if !o.IsCallable(a[1]) {
			panic(o.TypeError.Errorf("handler must be callable"))
		}
		if codec.IsStandardHandler(name) {
			panic(o.Unsupported("replacing the error handler '" + name + "'"))
		}
		codec.Handlers(t).Set(t, o.NewStr(name), a[1])
		return o.None
	})
}

// info is a CodecInfo. A codec between bytes and bytes names the functions that do its work.
type info struct{ name, module, encoder, decoder string }

func (info) Type() *o.Type { return infoClass.AsType() }

func lookup(name string) info {
	switch strings.TrimSuffix(codec.Normalize(name), "_codec") {
	case "base64", "base_64":
		return info{"base64", "base64", "encodebytes", "decodebytes"}
	case "hex":
		return info{"hex", "binascii", "hexlify", "unhexlify"}
	case "zlib", "zip":
		return info{"zlib", "zlib", "compress", "decompress"}
	case "rot13", "rot_13":
		return info{name: "rot-13"}
	case "bz2", "uu", "quopri":
		panic(o.Unsupported("the codec '" + name + "'"))
	}
	return info{name: codec.Find(name, "").Name}
}

func (i info) convert(t *o.Thread, verb string, input o.Value, errors string) o.Value {
	s, isStr := o.As[*o.Str](input)
	switch {
	case i.module != "" && verb == "encode":
		return t.CallMethod(t.Env.Import(i.module), i.encoder, input)
	case i.module != "":
		return t.CallMethod(t.Env.Import(i.module), i.decoder, input)
	case i.name == "rot-13" && isStr:
		return o.NewStr(wtf8.Map(rotate, s.String()))
	case i.name == "rot-13":
		panic(o.TypeError.Errorf("descriptor 'translate' for 'str' objects doesn't apply to a '%s' object", o.TypeName(input)))
	case verb == "encode":
		return o.Bytes(codec.Encode(t, o.Text(input, codec.Normalize(i.name)+"_encode() argument 1"), i.name, errors))
	case isStr && strings.HasSuffix(i.name, "unicode-escape"):
		input = o.Bytes(s.String())
	}
	return o.NewStr(codec.Decode(t, o.BytesLike(input), i.name, errors))
}

func rotate(r rune) rune {
	for _, first := range "aA" {
		if r >= first && r < first+26 {
			return first + (r-first+13)%26
		}
	}
	return r
}

func defineInfo(c *o.Class) {
	o.Getter(c, "name", func(_ *o.Thread, i info) o.Value { return o.NewStr(i.name) })
	for _, verb := range []string{"encode", "decode"} {
		o.Method(c, verb+"(input, errors=?)", func(t *o.Thread, i info, a []o.Value) o.Value {
			_, errors := codec.Arguments(verb, nil, a[1])
			return o.NewTuple(i.convert(t, verb, a[0], errors), o.Int(t.Len(a[0])))
		})
	}
	for name, finder := range map[string]string{
		"incrementalencoder": "getincrementalencoder", "incrementaldecoder": "getincrementaldecoder", "streamreader": "getreader", "streamwriter": "getwriter",
	} {
		o.Getter(c, name, func(t *o.Thread, i info) o.Value {
			return t.CallMethod(t.Env.Import("_codec_streams"), finder, o.NewStr(i.name))
		})
	}
	o.Method(c, "__repr__()", func(t *o.Thread, i info, _ []o.Value) o.Value {
		return o.NewStr(fmt.Sprintf("<codecs.CodecInfo object for encoding %s at %s>", i.name, t.Address(i)))
	})
	o.Method(c, "__eq__(other, /)", func(_ *o.Thread, i info, a []o.Value) o.Value { return o.Bool(a[0] == o.Value(i)) })
	o.Method(c, "__hash__()", func(_ *o.Thread, i info, _ []o.Value) o.Value { return o.Int(o.NewStr(i.name).Hash()) })
}
