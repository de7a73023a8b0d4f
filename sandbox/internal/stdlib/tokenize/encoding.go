package tokenize

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

const byteOrderMark = "\xef\xbb\xbf"

// declaration is the pattern of PEP 263.
var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+)`)
})

// declaredEncoding returns the encoding that a line names, or "".
func declaredEncoding(t *o.Thread, line string) string {
	if !strings.Contains(line, "coding") {
		return ""
	}
	match := declaration().FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	// Emacs adds the kind of line ending, as in utf-8-unix.
	plain := strings.ReplaceAll(strings.ToLower(match[1]), "_", "-") + "-"
	if strings.HasPrefix(plain, "utf-8-") {
		return "utf-8"
	}
	for _, latin := range [...]string{"latin-1-", "iso-8859-1-", "iso-latin-1-"} {
		if strings.HasPrefix(plain, latin) {
			return "iso-8859-1"
		}
	}
	if t.Catch(o.LookupError, func() { codec.Find(match[1], "") }) != nil {
		panic(o.SyntaxError.Errorf("unknown encoding: %s", match[1]))
	}
	return match[1]
}

// readHeader reads at most two lines, and returns them less a byte order mark. encoding is "" unless declared.
func readHeader(t *o.Thread, readline func() string) (encoding string, lines []string) {
	line, hasMark := strings.CutPrefix(readline(), byteOrderMark)
	for line != "" {
		lines, encoding = append(lines, line), declaredEncoding(t, line)
		if code := strings.TrimLeft(line, " \t\f\r\n"); encoding != "" || len(lines) == 2 || code != "" && code[0] != '#' {
			break
		}
		line = readline()
	}
	if !hasMark {
		return encoding, lines
	}
	if encoding != "" && encoding != "utf-8" {
		panic(o.SyntaxError.Errorf("encoding problem: utf-8"))
	}
	return "utf-8-sig", lines
}

func detectEncoding(t *o.Thread, readline func() string) (encoding string, lines []string) {
	encoding, lines = readHeader(t, readline)
	for _, line := range lines {
		if !utf8.ValidString(line) {
			panic(o.SyntaxError.Errorf("invalid or missing encoding declaration"))
		}
	}
	if encoding == "" {
		encoding = "utf-8"
	}
	return encoding, lines
}

// DecodeSource returns the text of a source file, by its byte order mark or its coding line. It raises SyntaxError.
func DecodeSource(t *o.Thread, content, filename string) (text string) {
	rest := content
	encoding, _ := readHeader(t, func() string {
		size := strings.IndexByte(rest, '\n') + 1
		if size == 0 {
			size = len(rest)
		}
		line := rest[:size]
		rest = rest[size:]
		return line
	})
	if content = strings.TrimPrefix(content, byteOrderMark); encoding == "" || encoding == "utf-8-sig" {
		encoding = "utf-8"
	}
	if failure := t.Catch(o.UnicodeDecodeError, func() { text = codec.Decode(t, content, encoding, "strict") }); failure != nil {
		start := min(max(t.Index(t.GetAttr(failure, "start")), 0), len(content))
		where := o.NewTuple(o.NewStr(filename), o.Int(1+strings.Count(content[:start], "\n")), o.None, o.None)
		panic(t.ExceptionFrom(t.Call(o.SyntaxError, o.NewStr("(unicode error) "+t.Str(failure)), where)))
	}
	return text
}
