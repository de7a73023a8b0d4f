package etree

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

const (
	digits = "0123456789"
	spaces = " \t\n\r"
)

// fault is a syntax error, with the number and words that Expat gives it.
type fault struct {
	code    int
	message string
}

var (
	badSyntax          = fault{2, "syntax error"}
	noElement          = fault{3, "no element found"}
	invalidToken       = fault{4, "not well-formed (invalid token)"}
	unclosedToken      = fault{5, "unclosed token"}
	mismatchedTag      = fault{7, "mismatched tag"}
	duplicateAttribute = fault{8, "duplicate attribute"}
	trailingJunk       = fault{9, "junk after document element"}
	undefinedEntity    = fault{11, "undefined entity"}
	recursiveEntity    = fault{12, "recursive entity reference"}
	badCharacterNumber = fault{14, "reference to invalid character number"}
	lateDeclaration    = fault{17, "XML or text declaration not at start of entity"}
	unclosedCDATA      = fault{20, "unclosed CDATA section"}
	unboundPrefix      = fault{27, "unbound prefix"}
	undeclaredPrefix   = fault{28, "must not undeclare prefix"}
	badDeclaration     = fault{30, "XML declaration not well-formed"}
	finished           = fault{36, "parsing finished"}
	amplification      = fault{43, "limit on input amplification factor (from DTD and entities) breached"}
)

// scanner reads the tokens of a document. encoding/xml won't do: it lets ill-formed documents
// pass, leaves attribute values unnormalised, and words and places its errors differently.
type scanner struct {
	t      *o.Thread
	source string
	// token is where the current tag, comment or reference began.
	at, token int
	// isPartial is set while more of the source may come.
	isPartial bool
	listener  *receiver
}

// starvedClass is raised at the end of a partial source. Snippets never see it.
var starvedClass = o.NewClass(moduleName+"._Starved", o.BaseException)

func decodeSource(t *o.Thread, data, encoding string) string {
	if !strings.EqualFold(encoding, "utf-8") {
		data = codec.Decode(t, data, encoding, "strict")
	}
	return strings.ReplaceAll(strings.ReplaceAll(data, "\r\n", "\n"), "\r", "\n")
}

func encodingOf(data string) string {
	if strings.HasPrefix(data, "\xff\xfe") || strings.HasPrefix(data, "\xfe\xff") {
		return "utf-16"
	}
	if strings.HasPrefix(data, "<?xml ") {
		declaration, _, _ := strings.Cut(data, "?>")
		if _, rest, found := strings.Cut(declaration, "encoding"); found {
			rest = strings.TrimLeft(rest, spaces+`="'`)
			return rest[:max(strings.IndexAny(rest, `"'`), 0)]
		}
	}
	return "utf-8"
}

func (s *scanner) position(at int) (line, column int) {
	before := s.source[:at]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}

func (s *scanner) fail(f fault, at int) *o.Exception {
	if s.isPartial && (f == noElement || f == unclosedToken || f == unclosedCDATA) {
		return starvedClass.New()
	}
	line, column := s.position(at)
	e := s.t.ExceptionFrom(s.t.Call(parseError, o.NewStr(fmt.Sprintf("%s: line %d, column %d", f.message, line, column))))
	s.t.SetAttr(e, "code", o.Int(f.code))
	s.t.SetAttr(e, "position", o.NewTuple(o.Int(line), o.Int(column)))
	return e
}

// unexpected is the error for whatever comes next inside a token.
func (s *scanner) unexpected() *o.Exception {
	if s.isAtEnd() {
		return s.fail(unclosedToken, s.token)
	}
	return s.fail(invalidToken, s.at)
}

func (s *scanner) isAtEnd() bool { return s.at == len(s.source) }

func (s *scanner) sees(text string) bool { return strings.HasPrefix(s.source[s.at:], text) }

func (s *scanner) take(text string) bool {
	found := s.sees(text)
	if found {
		s.at += len(text)
	}
	return found
}

func (s *scanner) expect(text string) {
	for i := range len(text) {
		if !s.take(text[i : i+1]) {
			panic(s.unexpected())
		}
	}
}

func (s *scanner) expectAny(characters string) {
	if s.takeAny(characters) == "" {
		panic(s.unexpected())
	}
}

func (s *scanner) takeAny(characters string) string {
	start := s.at
	s.at = len(s.source) - len(strings.TrimLeft(s.source[start:], characters))
	return s.source[start:s.at]
}

func isCharacter(r rune) bool {
	return r >= ' ' && utf8.ValidRune(r) && r != 0xfffe && r != 0xffff || r == '\t' || r == '\n' || r == '\r'
}

// takeWhile stops at the first character that fails the test, and raises at one that XML forbids.
func (s *scanner) takeWhile(test func(rune) bool) string {
	start := s.at
	for !s.isAtEnd() {
		s.t.Tick()
		r, size := utf8.DecodeRuneInString(s.source[s.at:])
		if !isCharacter(r) || r == utf8.RuneError && size == 1 {
			panic(s.unexpected())
		} else if !test(r) {
			break
		}
		s.at += size
	}
	return s.source[start:s.at]
}

func (s *scanner) takeUntil(end string) string {
	return s.takeWhile(func(rune) bool { return !s.sees(end) })
}

func startsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func continuesName(r rune) bool {
	return startsName(r) || r == '-' || r == '.' || r == '·' || unicode.IsDigit(r) || unicode.IsMark(r)
}

func (s *scanner) word() string {
	if r, _ := utf8.DecodeRuneInString(s.source[s.at:]); !startsName(r) {
		panic(s.unexpected())
	}
	return s.takeWhile(continuesName)
}

// name reads a name, with its prefix if it has one.
func (s *scanner) name() string {
	start := s.at
	if s.word(); s.take(":") {
		s.word()
	}
	return s.source[start:s.at]
}

// openQuote reads a quotation mark.
func (s *scanner) openQuote() string {
	if !s.take(`"`) {
		s.expect("'")
	}
	return s.source[s.at-1 : s.at]
}

// note reads a comment or a processing instruction, and reports whether one came next.
func (s *scanner) note() bool {
	switch s.token = s.at; {
	case s.take("<!-"):
		s.expect("-")
		text := s.takeUntil("--")
		s.expect("-->")
		s.listener.note("comment", o.NewStr(text))
	case s.take("<?"):
		target := s.word()
		if !s.sees("?") {
			s.expectAny(spaces)
		} else if !s.sees("?>") {
			s.expect("?>")
		}
		content := s.takeUntil("?>")
		s.expect("?>")
		if target == "xml" && s.token > 0 {
			panic(s.fail(lateDeclaration, s.token))
		} else if target == "xml" && !strings.HasPrefix(content, "version") {
			panic(s.fail(badDeclaration, s.at-len(content+"?>")))
		} else if target != "xml" {
			s.listener.note("pi", o.NewStr(target), o.NewStr(content))
		} else {
			s.listener.markup("declaration", o.NewStr(content))
		}
	default:
		return false
	}
	return true
}

func (s *scanner) skipNotesAndSpace() {
	for s.takeAny(spaces); s.note(); {
		s.takeAny(spaces)
	}
}
