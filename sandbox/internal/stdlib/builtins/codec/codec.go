// Package codec converts between text and bytes, for str.encode, bytes.decode and the codecs module.
package codec

import (
	"strings"
	"sync"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Codec is a text encoding.
type Codec struct {
	// Name is what codecs.lookup reports.
	Name    string
	aliases string
	encode  func(e *encoder) string
	decode  func(d *decoder) string
	// WholeLength, which only the East Asian ones have, leaves out a last character that is cut short.
	WholeLength func(data string) int
}

func newCodec(name, aliases string, encode func(*encoder) string, decode func(*decoder) string) Codec {
	return Codec{Name: name, aliases: aliases, encode: encode, decode: decode}
}

var utf8Codec = newCodec("utf-8", "utf8 u8 utf cp65001", encodeUTF8, decodeUTF8)

func unicodeCodecs() []Codec {
	return []Codec{
		utf8Codec,
		newCodec("ascii", "us_ascii us 646 ansi_x3.4_1968 cp367 iso646_us", encodeASCII, decodeASCII),
		newCodec("iso8859-1", "latin_1 latin1 latin l1 iso_8859_1 iso8859 8859 cp819 iso_ir_100", encodeLatin1, decodeLatin1),
		newCodec("utf-8-sig", "", encodeSignedUTF8, decodeSignedUTF8),
		wideCodec("utf-16", "utf16 u16", wide{size: 2, hasMark: true}),
		wideCodec("utf-16-le", "utf_16le unicodelittleunmarked", wide{size: 2}),
		wideCodec("utf-16-be", "utf_16be unicodebigunmarked", wide{size: 2, isBigEndian: true}),
		wideCodec("utf-32", "utf32 u32", wide{size: 4, hasMark: true}),
		wideCodec("utf-32-le", "utf_32le", wide{size: 4}),
		wideCodec("utf-32-be", "utf_32be", wide{size: 4, isBigEndian: true}),
		newCodec("unicode-escape", "", encodeEscapes, decodeEscapes),
		newCodec("raw-unicode-escape", "", encodeRawEscapes, decodeRawEscapes),
		newCodec("idna", "", encodeIDNA, decodeIDNA),
		newCodec("punycode", "", encodePunycode, decodePunycode),
	}
}

// unicodeCodecsByName has each name normalized, and also as it is most often written.
var unicodeCodecsByName = sync.OnceValue(func() map[string]*Codec {
	byName := map[string]*Codec{}
	for _, codec := range unicodeCodecs() {
		for _, name := range strings.Fields(codec.Name + " " + codec.aliases) {
			written := strings.ReplaceAll(name, "_", "-")
			byName[Normalize(name)], byName[written], byName[strings.ToUpper(written)] = &codec, &codec, &codec
		}
	}
	return byName
})

// Normalize writes an encoding's name in lower case, with "_" for each run of punctuation.
func Normalize(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r != '.' && (r < '0' || r > '9') && (r < 'a' || r > 'z')
	})
	return strings.Join(words, "_")
}

// longestName keeps the work on an encoding's name small.
const longestName = 200

// Find returns the text encoding with a name, or raises. instead is the function that takes other codecs.
func Find(name, instead string) Codec {
	if name == "utf-8" {
		return utf8Codec
	}
	if codec, ok := unicodeCodecsByName()[name]; ok {
		return *codec
	}
	key := Normalize(name[:min(len(name), longestName)])
	if codec, ok := unicodeCodecsByName()[key]; ok {
		return *codec
	}
	if codec, ok := findCodePage(key); ok {
		return codec
	}
	if codec, ok := eastAsianCodecsByName()[key]; ok {
		return codec
	}
	switch {
	case hasWord("base64 base_64 hex zlib zip rot13 rot_13 bz2 uu quopri", strings.TrimSuffix(key, "_codec")):
		panic(o.LookupError.Errorf("'%s' is not a text encoding; use %s to handle arbitrary codecs", name, instead))
	case hasWord(unsupportedEncodings, key):
		panic(o.Unsupported("the encoding '" + name + "'"))
	}
	panic(o.LookupError.Errorf("unknown encoding: %s", name))
}

const unsupportedEncodings = "utf_7 utf7 big5hkscs hz " +
	"iso2022_jp iso_2022_jp iso2022_kr iso_2022_kr johab charmap tis_620 mac_greek mac_latin2 " +
	"cp500 cp737 cp775 cp857 cp861 cp864 cp869 cp875 cp1026 cp1125"

func hasWord(words, word string) bool {
	for candidate := range strings.FieldsSeq(words) {
		if candidate == word {
			return true
		}
	}
	return false
}

// Arguments reads the optional encoding and errors of a function.
func Arguments(function string, encoding, errors o.Value) (encodingName, handlerName string) {
	read := func(v o.Value, name, fallback string) string {
		if v == nil {
			return fallback
		}
		s, ok := o.As[*o.Str](v)
		if !ok {
			return o.Text(v, function+"() argument '"+name+"'")
		}
		if strings.Contains(s.String(), "\x00") {
			panic(o.ValueError.Errorf("embedded null character"))
		}
		return s.String()
	}
	return read(encoding, "encoding", "utf-8"), read(errors, "errors", "strict")
}

// Encode is str.encode.
func Encode(t *o.Thread, text, encoding, errors string) string {
	if encoding == "utf-8" && wtf8.IndexSurrogate(text) < 0 {
		return text
	}
	if encoding != "utf-8" && o.State[fallback](t).lookup != nil {
		if encoded := ByRegistered(t, "encode", o.NewStr(text), encoding, errors); encoded != nil {
			return o.BytesLike(encoded)
		}
	}
	return Find(encoding, "codecs.encode()").encode(&encoder{thread: t, text: text, errors: errors, out: t.NewBuilder()})
}

// Decode is bytes.decode.
func Decode(t *o.Thread, data, encoding, errors string) string {
	if data == "" {
		return ""
	}
	if encoding != "utf-8" {
		if decoded := ByRegistered(t, "decode", o.Bytes(data), encoding, errors); decoded != nil {
			return o.Text(decoded, "a decoder's result")
		}
	}
	return Find(encoding, "codecs.decode()").decode(&decoder{thread: t, data: data, errors: errors, out: t.NewBuilder()})
}
