package digest

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// One item must not use up the digest.
const (
	maxNameBytes      = 255
	maxTestNameBytes  = 500
	maxSignatureBytes = 600
	maxMessageBytes   = 300
)

const fence = "```\n"

// plain makes a name safe on a line of its own in a fence, and in a code span. A name that could
// be read as anything else is quoted, with Go's escapes.
func plain(name string, maxBytes int) string {
	isOdd := func(r rune) bool { return r == '`' || r == utf8.RuneError || !unicode.IsPrint(r) }
	if name == "" || strings.ContainsFunc(name, isOdd) || strings.TrimSpace(name) != name ||
		strings.ContainsAny(name[:1], `"#>`) || strings.HasPrefix(name, "…") || startsLikeListItem(name) {
		name = strings.ReplaceAll(strconv.Quote(name), "`", `\x60`)
	}
	return clip(name, maxBytes)
}

func startsLikeListItem(name string) bool {
	mark, _, hasSpace := strings.Cut(name, " ")
	return hasSpace && strings.Trim(mark, "-*+0123456789.)") == ""
}

func code(name string, maxBytes int) string { return "`" + plain(name, maxBytes) + "`" }

func clip(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	kept := prefixOf(text, maxBytes)
	return fmt.Sprintf("%s… %s", kept, count(len(text)-len(kept), "more byte"))
}

// prefixOf never ends inside a character.
func prefixOf(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	for maxBytes > 0 && !utf8.RuneStart(text[maxBytes]) {
		maxBytes--
	}
	return text[:maxBytes]
}

// withoutControls keeps a file's text from moving a terminal's cursor or starting a line.
func withoutControls(line string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return utf8.RuneError
		}
		return r
	}, line)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// leftOut is the paragraph that ends a section that was cut.
func leftOut(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return "\n… " + count(n, "more "+noun) + " left out.\n"
}
