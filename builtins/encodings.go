package builtins

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// decoderNamed takes Python's name of an encoding. A byte that it lacks becomes U+FFFD.
func decoderNamed(name string) (transform.Transformer, error) {
	wanted := plainEncodingName(name)
	if wanted == "ascii" || wanted == "usascii" {
		return runes.Map(func(r rune) rune {
			if r > '\x7f' {
				return '\uFFFD'
			}
			return r
		}), nil
	}
	if known := map[string]encoding.Encoding{
		"utf8": unicode.UTF8, "utf8sig": unicode.UTF8BOM,
		"utf16":   unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf16le": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "utf16be": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"utf32":   utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"utf32le": utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "utf32be": utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
		"latin1": charmap.ISO8859_1, "latin": charmap.ISO8859_1, "l1": charmap.ISO8859_1, "latin2": charmap.ISO8859_2,
		"latin9": charmap.ISO8859_15, "macroman": charmap.Macintosh, "maccyrillic": charmap.MacintoshCyrillic,
		"sjis": japanese.ShiftJIS, "cp932": japanese.ShiftJIS, "cp949": korean.EUCKR,
		"gb2312": simplifiedchinese.GBK, "cp936": simplifiedchinese.GBK, "cp950": traditionalchinese.Big5,
	}[wanted]; known != nil {
		return known.NewDecoder(), nil
	}
	for _, known := range slices.Concat(charmap.All, japanese.All, korean.All, simplifiedchinese.All, traditionalchinese.All) {
		if plainEncodingName(fmt.Sprint(known)) == wanted {
			return known.NewDecoder(), nil
		}
	}
	return nil, raise("LookupError", "unknown encoding: "+name)
}

// plainEncodingName spells "Windows-1252", "cp1252" and the library's "Windows 1252" alike.
func plainEncodingName(name string) string {
	name = strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	return strings.NewReplacer("windowscodepage", "cp", "windows", "cp", "ibmcodepage", "cp", "ibm", "cp").Replace(name)
}
