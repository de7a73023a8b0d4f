package re

import (
	"unicode/utf8"
	"weak"

	"github.com/dlclark/regexp2/v2/syntax"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// text is a str, or the content of something like bytes.
type text struct {
	content string
	// str is nil for bytes.
	str *o.Str
}

func textOf(v o.Value) (text, bool) {
	if str, ok := o.As[*o.Str](v); ok {
		return text{str.String(), str}, true
	}
	content, ok := o.AsBytes(v)
	return text{content: content}, ok
}

func (x text) isBytes() bool { return x.str == nil }

func (x text) length() int {
	if x.isBytes() {
		return len(x.content)
	}
	return x.str.Len()
}

func (x text) between(start, end int) string {
	if x.isBytes() {
		return x.content[start:end]
	}
	return x.content[x.str.Offset(start):x.str.Offset(end)]
}

// like returns content as a value of the text's type.
func (x text) like(content string) o.Value {
	if x.isBytes() {
		return o.Bytes(o.Part(content, len(x.content)))
	}
	return o.PartStr(content, len(x.content))
}

// alphabet says what a text holds. The narrower it is, the simpler and faster the translation.
type alphabet uint8

const (
	asciiOnly alphabet = iota
	// usualWords has no character that is part of a word to only one of Python and regexp2.
	usualWords
	anyCharacters
)

// decoded is a text as regexp2 reads it.
type decoded struct {
	source   text
	runes    []rune
	alphabet alphabet
	// lowerCase is made when needed: by Unicode's rules, then by ASCII's.
	lowerCase [2][]rune
}

func (d *decoded) fill(x text) {
	length := x.length()
	runes := d.runes
	if cap(runes) < length {
		runes = make([]rune, length)
	}
	runes = runes[:length]
	*d = decoded{source: x, runes: runes}
	if length == len(x.content) {
		var seen byte
		for i := range runes {
			runes[i], seen = rune(x.content[i]), seen|x.content[i]
		}
		if seen >= utf8.RuneSelf {
			d.alphabet = anyCharacters
		}
		return
	}
	d.alphabet = usualWords
	i, checked := 0, rune(0)
	for _, r := range wtf8.All(x.content) {
		runes[i], i = traded(r), i+1
		if r >= utf8.RuneSelf && r != checked && d.alphabet == usualWords {
			if checked = r; isWordChar(r) != syntax.IsWordChar(r) {
				d.alphabet = anyCharacters
			}
		}
	}
}

func (d *decoded) lowered(t *o.Thread, isASCII bool) []rune {
	lower := &d.lowerCase[0]
	if isASCII {
		lower = &d.lowerCase[1]
	}
	if *lower == nil {
		t.Reserve(len(d.runes), 8)
		*lower = make([]rune, len(d.runes))
		for i, r := range d.runes {
			(*lower)[i] = lowered(r, isASCII)
		}
	}
	return *lower
}

// longestShortText is the size up to which a text is decoded into a buffer that all of them share.
const longestShortText = 1 << 10

// decodedTexts remembers the last few texts, so that matching along one of them is linear.
type decodedTexts struct {
	short decoded
	// long holds texts weakly, so that they don't count against the memory limit once the snippet is done
	// with them. One in use is decoded again at most once for each collection, which costs as much itself.
	long [8]struct {
		size    int
		decoded weak.Pointer[decoded]
	}
	oldest int
}

// decode's result, for a short text, lasts only until the next call.
func (cache *decodedTexts) decode(t *o.Thread, x text) *decoded {
	if len(x.content) <= longestShortText {
		if cache.short.source != x {
			cache.short.fill(x)
		}
		return &cache.short
	}
	for _, known := range cache.long {
		if known.size != len(x.content) {
			continue
		}
		if d := known.decoded.Value(); d != nil && d.source.isBytes() == x.isBytes() &&
			o.SameBytes(d.source.content, x.content) {
			return d
		}
	}
	t.Reserve(x.length(), 4)
	d, slot := &decoded{}, &cache.long[cache.oldest]
	d.fill(x)
	slot.size, slot.decoded = len(x.content), weak.Make(d)
	cache.oldest = (cache.oldest + 1) % len(cache.long)
	return d
}
