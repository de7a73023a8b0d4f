package excerpt

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// escapeSequences matches whole sequences, so that dropping one leaves no "[31m" behind. It is for tidiness only:
// one that it misses is harmless without its control character. None spans lines, so that none can swallow a page.
var escapeSequences = sync.OnceValue(func() *regexp.Regexp {
	const (
		control = `(?:\x1b\[|\x{9b})[0-?]*[ -/]*[@-~]`
		command = `(?:\x1b[\]PX^_]|[\x{90}\x{98}\x{9d}-\x{9f}])[^\a\x1b\x{9c}\n]*(?:\a|\x1b\\|\x{9c})`
		short   = `\x1b[ -/]*[0-~]`
	)
	return regexp.MustCompile(control + "|" + command + "|" + short)
})

// Clean makes text safe for a terminal. It drops escape sequences, C0 and C1 controls and bidirectional
// controls, keeps tabs, turns every kind of line end into a newline, and replaces invalid UTF-8.
func Clean(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	text = strings.ReplaceAll(escapeSequences().ReplaceAllString(text, ""), "\r\n", "\n")
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case isUnsafe(r):
			return -1
		}
		return r
	}, text)
}

// EscapeJSON makes encoded JSON safe for a terminal without changing its value:
// encoding/json escapes C0 controls, but not DEL, C1 or bidirectional ones.
func EscapeJSON(encoded []byte) []byte {
	escaped := make([]byte, 0, len(encoded))
	for _, r := range string(encoded) {
		if r > '~' && isUnsafe(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = append(escaped, string(r)...)
		}
	}
	return escaped
}

func isUnsafe(r rune) bool {
	return r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}
