package codec

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

const (
	acePrefix    = "xn--"
	longestLabel = 63
	// longestPunycode bounds the library's work, which is quadratic and can't be interrupted.
	longestPunycode = 1024
)

func requireStrict(errors string) {
	if errors != "strict" {
		panic(o.UnicodeError.Errorf("Unsupported error handling: %s", errors))
	}
}

func encodeIDNA(e *encoder) string {
	requireStrict(e.errors)
	text := strings.NewReplacer("\u3002", ".", "\uff0e", ".", "\uff61", ".").Replace(e.text)
	for start := 0; text != ""; {
		e.thread.Tick()
		label, rest, hasDot := strings.Cut(text, ".")
		end := start + wtf8.Count(label)
		encoded, problem := encodeLabel(label)
		if problem != "" {
			panic(fault{o.UnicodeEncodeError, "idna", problem, o.NewStr(e.text), start, max(end, start+1)}.exception(e.thread))
		}
		if e.out.Add(encoded); hasDot {
			e.out.AddByte('.')
		}
		text, start = rest, end+1
	}
	return e.out.String()
}

func encodeLabel(label string) (encoded, problem string) {
	if len(label) <= longestPunycode && !chars.IsASCII(label) {
		label = prepareName(label)
		encoded, err := idna.Punycode.ToASCII(label)
		if strings.HasPrefix(label, acePrefix) && !chars.IsASCII(label) || err != nil {
			return "", "Label starts with ACE prefix"
		}
		label = encoded
	}
	switch {
	case label == "":
		return "", "label empty"
	case len(label) > longestLabel:
		return "", "label too long"
	}
	return label, ""
}

// prepareName is the nameprep of RFC 3491, for labels of letters, marks, numbers and symbols.
func prepareName(label string) string {
	var folded []byte
	for _, r := range norm.NFKC.String(label) {
		if r != '\u00ad' && (r < '\u200b' || r > '\u200d') && (r < '\ufe00' || r > '\ufe0f') {
			folded = chars.AppendFold(folded, r)
		}
	}
	label = norm.NFKC.String(string(folded))
	hasDirection := func(classes ...bidi.Class) bool {
		return strings.ContainsFunc(label, func(r rune) bool {
			properties, _ := bidi.LookupRune(r)
			return properties.Class() == classes[0] || properties.Class() == classes[len(classes)-1]
		})
	}
	isUnusual := strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError })
	if isUnusual || hasDirection(bidi.R, bidi.AL) && hasDirection(bidi.L, bidi.EN) {
		panic(o.Unsupported("an IDNA label with invisible characters or mixed directions"))
	}
	return label
}

func decodeIDNA(d *decoder) string {
	requireStrict(d.errors)
	start := 0
	for label := range strings.SplitAfterSeq(decodeASCII(&decoder{d.thread, d.data, d.errors, d.thread.NewBuilder()}), ".") {
		d.thread.Tick()
		name := strings.TrimSuffix(label, ".")
		decoded := name
		if strings.HasPrefix(name, acePrefix) {
			decoded, _ = idna.Punycode.ToUnicode(name[:min(len(name), longestPunycode)])
			if again, _ := encodeLabel(decoded); decoded == name || !strings.EqualFold(again, name) {
				d.fail("idna", start, start+len(name), "IDNA does not round-trip")
			}
		}
		d.out.Add(decoded + label[len(name):])
		start += len(label)
	}
	return d.out.String()
}

// The library works on labels, so bare Punycode must be fit for one.
func requireLabel(text string) {
	if len(text) > longestPunycode || strings.Contains(text, ".") || strings.HasPrefix(text, acePrefix) {
		panic(o.Unsupported("Punycode for anything but one label of a domain name"))
	}
}

func encodePunycode(e *encoder) string {
	requireLabel(e.text)
	if e.text != "" && chars.IsASCII(e.text) {
		return e.text + "-"
	}
	encoded, err := idna.Punycode.ToASCII(e.text)
	if err != nil {
		panic(o.UnicodeError.Errorf("%s", err))
	}
	return strings.TrimPrefix(encoded, acePrefix)
}

func decodePunycode(d *decoder) string {
	requireStrict(d.errors)
	requireLabel(d.data)
	if plain, ok := strings.CutSuffix(d.data, "-"); ok && chars.IsASCII(plain) {
		return plain
	}
	decoded, err := idna.Punycode.ToUnicode(acePrefix + d.data)
	if err != nil || !chars.IsASCII(d.data) {
		d.fail("punycode", 0, len(d.data), "invalid Punycode")
	}
	return decoded
}
