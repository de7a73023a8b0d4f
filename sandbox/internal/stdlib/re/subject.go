package re

import (
	"runtime"
	"slices"
	"sync/atomic"
	"unicode/utf8"
	"unsafe"
	"weak"

	"github.com/dlclark/regexp2/v2/syntax"

	o "github.com/periscope/periscope/sandbox/internal/object"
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
		return o.Bytes(content)
	}
	return o.NewStr(content)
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
	runes    []rune
	alphabet alphabet
	// lowerCase is made when needed: by Unicode's rules, then by ASCII's.
	lowerCase [2][]rune
}

func (d *decoded) fill(x text) {
	length := x.length()
	*d = decoded{runes: slices.Grow(d.runes[:0], length)[:length]}
	runes := d.runes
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
	for _, r := range x.content {
		runes[i], i = r, i+1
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

const (
	// longestShortText is the size up to which a text is decoded into a buffer that all of them share.
	longestShortText = 1 << 10
	// longestPinnedText is the size up to which the cache may keep a text alive.
	longestPinnedText = 1 << 16
)

// decodedTexts remembers the last few texts, so that matching along one of them is linear.
type decodedTexts struct {
	short     decoded
	shortText text
	long      [8]*longText
	oldest    int
}

// longText knows its text by address. A large one is let go when the snippet drops the text.
type longText struct {
	pinned  *byte
	watched weak.Pointer[byte]
	cleanup runtime.Cleanup
	size    int
	isBytes bool
	decoded atomic.Pointer[decoded]
}

// decode's result, for a short text, lasts only until the next call.
func (cache *decodedTexts) decode(t *o.Thread, x text) *decoded {
	if len(x.content) <= longestShortText {
		if x.str != cache.shortText.str || x.content != cache.shortText.content {
			cache.short.fill(x)
			cache.shortText = x
		}
		return &cache.short
	}
	address := unsafe.StringData(x.content)
	for _, known := range cache.long {
		if known != nil && known.size == len(x.content) && known.isBytes == x.isBytes() &&
			(known.pinned == address || known.watched.Value() == address) {
			return known.decoded.Load()
		}
	}
	t.Reserve(x.length(), 4)
	d, entry := &decoded{}, &longText{size: len(x.content), isBytes: x.isBytes()}
	d.fill(x)
	if entry.decoded.Store(d); entry.size <= longestPinnedText {
		entry.pinned = address
	} else {
		entry.watched = weak.Make(address)
		entry.cleanup = runtime.AddCleanup(address, func(entry *longText) { entry.decoded.Store(nil) }, entry)
	}
	cache.remember(entry, t.MemoryLimit()/16)
	return d
}

// remember also forgets older texts beyond budget bytes in all.
func (cache *decodedTexts) remember(entry *longText, budget int64) {
	budget -= int64(entry.size)
	for age := range cache.long {
		slot := &cache.long[(cache.oldest+len(cache.long)-1-age)%len(cache.long)]
		if *slot == nil {
			continue
		}
		if budget -= int64((*slot).size); budget < 0 || age == len(cache.long)-1 {
			(*slot).cleanup.Stop()
			*slot = nil
		}
	}
	cache.long[cache.oldest] = entry
	cache.oldest = (cache.oldest + 1) % len(cache.long)
}
