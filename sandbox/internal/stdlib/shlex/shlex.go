// Package shlex is Python's shlex module.
package shlex

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
	"github.com/periscope/periscope/sandbox/internal/stdlib/io"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var lexerClass = o.NewClass("shlex.shlex").Plain().WithDict()

func init() {
	o.RegisterModule("shlex", load)
	lexerClass.Define(defineLexer)
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(lexerClass)
	m.Func("def split(s, comments=False, posix=True)", split)
	m.Func("def quote(s)", func(t *o.Thread, a []o.Value) o.Value { return quote(t, a[0]) })
	m.Func("def join(split_command)", func(t *o.Thread, a []o.Value) o.Value {
		words := o.NewList(nil)
		for word := range t.Each(a[0]) {
			words.Append(t, quote(t, word))
		}
		return t.CallMethod(o.NewStr(" "), "join", words)
	})
}

func quote(t *o.Thread, v o.Value) o.Value {
	if !t.Truth(v) {
		return o.NewStr("''")
	}
	word := text.Subject(v)
	if strings.TrimLeft(word, asciiWords+"@%+=:,./-") == "" {
		return v
	}
	t.Reserve(len(word)+4*strings.Count(word, "'"), 1)
	return o.NewStr("'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'")
}

// textSource serves split, which only ends tokens at white space.
type textSource struct {
	text string
	at   int
}

func (s *textSource) next() string {
	_, size := wtf8.Decode(s.text[s.at:])
	s.at += size
	return s.text[s.at-size : s.at]
}

func (s *textSource) skipLine() {
	_, rest, _ := strings.Cut(s.text[s.at:], "\n")
	s.at = len(s.text) - len(rest)
}

func (s *textSource) giveBack(c string, _ bool) { s.at -= len(c) }

func split(t *o.Thread, a []o.Value) o.Value {
	if o.IsNone(a[0]) {
		panic(o.ValueError.Errorf("s argument must not be None"))
	}
	command := a[0]
	if !o.IsInstance(command, o.StrClass) {
		command = t.CallMethod(command, "read")
	}
	l := lexer{syntax: defaultSyntax(t.Truth(a[2])), thread: t, input: &textSource{text: text.Subject(command)}}
	if l.isSplittingOnSpaces = true; !t.Truth(a[1]) {
		l.commenters = ""
	}
	tokens := o.NewList(nil)
	for token := l.read(); l.hasToken(); token = l.read() {
		tokens.Append(t, token)
	}
	return tokens
}

// objectSource reads the instream of a shlex object.
type objectSource struct {
	thread *o.Thread
	self   o.Value
}

func (s objectSource) get(name string) o.Value { return s.thread.GetAttr(s.self, name) }

func (s objectSource) countLine() {
	s.thread.SetAttr(s.self, "lineno", s.thread.Binary(o.Add, s.get("lineno"), o.Int(1)))
}

func (s objectSource) next() string {
	t := s.thread
	var c string
	if returned := s.get("_pushback_chars"); t.Truth(returned) {
		c = t.Str(t.CallMethod(returned, "pop"))
	} else if stream := s.get("instream"); o.IsNone(stream) {
		panic(o.Unsupported("shlex on standard input").WithHint("Pass it a string."))
	} else {
		c = text.Subject(t.CallMethod(stream, "read", o.Int(1)))
	}
	if c == "\n" {
		s.countLine()
	}
	return c
}

func (s objectSource) skipLine() {
	s.thread.CallMethod(s.get("instream"), "readline")
	s.countLine()
}

func (s objectSource) giveBack(c string, isToken bool) {
	if isToken {
		s.thread.CallMethod(s.get("pushback"), "appendleft", o.NewStr(c))
	} else {
		s.thread.CallMethod(s.get("_pushback_chars"), "append", o.NewStr(c))
	}
}

type characterSet struct {
	attribute string
	members   *string
}

func (s *syntax) characterSets() []characterSet {
	return []characterSet{
		{"commenters", &s.commenters}, {"wordchars", &s.words}, {"whitespace", &s.spaces}, {"quotes", &s.quotes},
		{"escape", &s.escapes}, {"escapedquotes", &s.escapedQuotes}, {"_punctuation_chars", &s.punctuation},
	}
}

// joined reads a set of characters, which may be any collection of them.
func joined(t *o.Thread, v o.Value) string {
	if !o.IsInstance(v, o.StrClass) {
		v = t.CallMethod(o.EmptyStr, "join", v)
	}
	return text.Subject(v)
}

func openStream(t *o.Thread, v o.Value) o.Value {
	if o.IsInstance(v, o.StrClass) {
		return t.CallMethod(t.Env.Import("io"), "StringIO", v)
	}
	return v
}

func initLexer(t *o.Thread, self o.Value, a []o.Value) o.Value {
	instream, infile, posix, punctuationChars := a[0], a[1], a[2], a[3]
	set := func(name string, v o.Value) { t.SetAttr(self, name, v) }
	s := defaultSyntax(t.Truth(posix))
	if punctuationChars == o.True {
		s.punctuation = "();<>|&"
	} else if t.Truth(punctuationChars) {
		s.punctuation = joined(t, punctuationChars)
	}
	if s.punctuation != "" {
		s.words = strings.Join(strings.FieldsFunc(s.words+"~-./*?=", func(r rune) bool { return strings.ContainsRune(s.punctuation, r) }), "")
	}
	set("instream", openStream(t, instream))
	set("infile", infile)
	set("posix", posix)
	if set("eof", o.EmptyStr); s.isPosix {
		set("eof", o.None)
	}
	for _, characters := range s.characterSets() {
		set(characters.attribute, o.NewStr(*characters.members))
	}
	for _, name := range []string{"pushback", "filestack", "_pushback_chars"} {
		set(name, t.CallMethod(t.Env.Import("collections"), "deque"))
	}
	set("whitespace_split", o.False)
	set("lineno", o.Int(1))
	set("debug", o.Int(0))
	set("token", o.EmptyStr)
	set("source", o.None)
	return o.None
}

func readToken(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	input := objectSource{t, self}
	if t.Truth(input.get("debug")) {
		panic(o.Unsupported("shlex.debug"))
	}
	l := lexer{thread: t, input: input}
	l.isPosix, l.isSplittingOnSpaces = t.Truth(input.get("posix")), t.Truth(input.get("whitespace_split"))
	for _, characters := range l.characterSets() {
		*characters.members = joined(t, input.get(characters.attribute))
	}
	return l.read()
}

func getToken(t *o.Thread, self o.Value, _ []o.Value) o.Value {
	if pushed := t.GetAttr(self, "pushback"); t.Truth(pushed) {
		return t.CallMethod(pushed, "popleft")
	}
	token := t.CallMethod(self, "read_token")
	if keyword := t.GetAttr(self, "source"); !o.IsNone(keyword) && t.Equal(token, keyword) {
		if opened := t.CallMethod(self, "sourcehook", t.CallMethod(self, "read_token")); t.Truth(opened) {
			pair := t.Unpack(opened, 2)
			t.CallMethod(self, "push_source", pair[1], pair[0])
		}
		return t.CallMethod(self, "get_token")
	}
	if t.Equal(token, t.GetAttr(self, "eof")) && t.Truth(t.GetAttr(self, "filestack")) {
		t.CallMethod(self, "pop_source")
		return t.CallMethod(self, "get_token")
	}
	return token
}

// switchSource takes a tuple of the file's name, its stream and the line.
func switchSource(t *o.Thread, self, place o.Value) o.Value {
	parts := o.NewTuple(t.Unpack(place, 3)...)
	for i, name := range []string{"infile", "instream", "lineno"} {
		t.SetAttr(self, name, parts.Items[i])
	}
	return o.None
}

func defineLexer(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(instream=None, infile=None, posix=False, punctuation_chars=False)", initLexer)
	o.Getter(c, "punctuation_chars", func(t *o.Thread, self o.Value) o.Value { return t.GetAttr(self, "_punctuation_chars") })
	o.Method(c, "def read_token()", readToken)
	o.Method(c, "def get_token()", getToken)
	o.Method(c, "def push_token(tok)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		return t.CallMethod(t.GetAttr(self, "pushback"), "appendleft", a[0])
	})
	o.Method(c, "def push_source(newstream, newfile=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		place := o.NewTuple(t.GetAttr(self, "infile"), t.GetAttr(self, "instream"), t.GetAttr(self, "lineno"))
		t.CallMethod(t.GetAttr(self, "filestack"), "appendleft", place)
		return switchSource(t, self, o.NewTuple(a[1], openStream(t, a[0]), o.Int(1)))
	})
	o.Method(c, "def pop_source()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		t.CallMethod(t.GetAttr(self, "instream"), "close")
		return switchSource(t, self, t.CallMethod(t.GetAttr(self, "filestack"), "popleft"))
	})
	o.Method(c, "def sourcehook(newfile)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		name := o.Text(a[0], "sourcehook() argument")
		if strings.HasPrefix(name, `"`) {
			name = strings.TrimSuffix(name[1:], `"`)
		}
		if including, ok := o.As[*o.Str](t.GetAttr(self, "infile")); ok {
			folder, _ := posixpath.Split(including.String())
			name = posixpath.Join(t, []string{folder, name})
		}
		return o.NewTuple(o.NewStr(name), io.Open(t, o.NewStr(name), "r", o.None))
	})
	o.Method(c, "def error_leader(infile=None, lineno=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for i, name := range []string{"infile", "lineno"} {
			if o.IsNone(a[i]) {
				a[i] = t.GetAttr(self, name)
			}
		}
		return t.Binary(o.Mod, o.NewStr(`"%s", line %d: `), o.NewTuple(a...))
	})
	o.Method(c, "def __iter__()", o.ReturnSelf)
	o.Method(c, "def __next__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		token := t.CallMethod(self, "get_token")
		if t.Equal(token, t.GetAttr(self, "eof")) {
			panic(o.StopIteration.New())
		}
		return token
	})
}
