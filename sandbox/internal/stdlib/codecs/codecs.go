// Package codecs is Python's codecs module.
package codecs

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

func init() {
	o.RegisterModule("codecs", load)
	o.RegisterModule("_codec_native", loadNative)
}

// loadNative fills what the Python half of codecs needs.
func loadNative(_ *o.Thread, m *o.Module) {
	m.Func("canonical_name(encoding, /)", func(_ *o.Thread, a []o.Value) o.Value {
		return o.NewStr(lookup(o.Text(a[0], "lookup() argument")).name)
	})
	m.Func("set_fallback(lookup, /)", func(t *o.Thread, a []o.Value) o.Value {
		codec.SetFallback(t, a[0])
		return o.None
	})
	m.Func("registered_handler(name, /)", func(t *o.Thread, a []o.Value) o.Value {
		name := o.Text(a[0], "lookup_error() argument")
		handler := codec.Handlers(t).GetString(name)
		if handler == nil && !codec.IsStandardHandler(name) {
			panic(o.LookupError.Errorf("unknown error handler name '%s'", name))
		}
		return o.OrNone(handler)
	})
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
	m.LazyFrom("_codec_classes", strings.Fields(`open Codec CodecInfo IncrementalEncoder IncrementalDecoder BufferedIncrementalEncoder
		BufferedIncrementalDecoder StreamReader StreamWriter StreamReaderWriter`)...)
	m.LazyFrom("_codec_registry", strings.Fields(`register unregister lookup getencoder getdecoder getincrementalencoder
		getincrementaldecoder getreader getwriter iterencode iterdecode`)...)
	m.LazyFrom("_codec_functions", "charmap_build", "lookup_error")
	for name := range strings.FieldsSeq("strict ignore replace backslashreplace namereplace xmlcharrefreplace") {
		m.LazyFrom("_codec_functions", name+"_errors")
	}
	for name := range strings.FieldsSeq(`ascii latin_1 utf_8 utf_16 utf_16_le utf_16_be utf_32 utf_32_le utf_32_be unicode_escape
		raw_unicode_escape escape charmap`) {
		m.LazyFrom("_codec_functions", name+"_encode", name+"_decode")
	}
	m.Unsupported("EncodedFile", "StreamRecoder")
	for _, verb := range []string{"encode", "decode"} {
		m.Func(verb+"(obj, encoding=?, errors=?)", func(t *o.Thread, a []o.Value) o.Value {
			encoding, errors := codec.Arguments(verb, a[1], a[2])
			if converted := codec.ByRegistered(t, verb, a[0], encoding, errors); converted != nil {
				return converted
			}
			return lookup(encoding).convert(t, verb, a[0], errors)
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

// info is a built-in codec. One between bytes and bytes names the functions that do its work.
type info struct{ name, module, encoder, decoder string }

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
