// Package tokenize is Python's token and tokenize modules.
package tokenize

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

func init() {
	o.RegisterModule("token", loadToken)
	o.RegisterModule("tokenize", load)
}

const encodingKind = 65

var (
	tokenError     = o.NewClass("tokenize.TokenError", o.ExceptionClass)
	generatorClass = o.NewIteratorClass("generator")
)

func publicNames(m *o.Module) []string {
	return slices.DeleteFunc(m.Names(), func(name string) bool { return strings.HasPrefix(name, "_") })
}

func load(t *o.Thread, m *o.Module) {
	token := t.Env.Import("token")
	for _, name := range publicNames(token) {
		m.Set(name, token.Get(name))
	}
	info := newInfoClass(t, token)
	m.Classes(info, tokenError)
	m.Func("def generate_tokens(readline)", func(t *o.Thread, a []o.Value) o.Value {
		s := &scanner{thread: t, info: info, readline: textLines(t, a[0])}
		return o.NewIterator(generatorClass, s.next)
	})
	m.Func("def tokenize(readline)", func(t *o.Thread, a []o.Value) o.Value { return tokenizeBytes(t, info, byteLines(t, a[0])) })
	m.Func("def detect_encoding(readline)", func(t *o.Thread, a []o.Value) o.Value {
		encoding, lines := detectEncoding(t, byteLines(t, a[0]))
		read := o.NewList(nil)
		for _, line := range lines {
			read.Append(t, o.Bytes(line))
		}
		return o.NewTuple(o.NewStr(encoding), read)
	})
	m.Set("__all__", o.NewStrList(append(publicNames(m), "untokenize", "open")))
	m.Set("tabsize", o.Int(tabSize))
	m.LazyFrom("_untokenize", "untokenize", "open", "cookie_re")
	m.Unsupported("Untokenizer", "main", "Name", "Number", "String", "Token", "PseudoToken", "Whitespace", "Comment", "endpats")
}

func newInfoClass(t *o.Thread, token *o.Module) *o.Class {
	base := t.CallMethod(t.Env.Import("collections"), "namedtuple", o.NewStr("TokenInfo"), o.NewStr("type string start end line"))
	namespace := o.NewDict()
	namespace.SetString("__module__", o.NewStr("tokenize"))
	info := t.NewHeapClass(o.TypeClass, "TokenInfo", []o.Value{base}, namespace, nil)
	o.Getter(info, "exact_type", func(t *o.Thread, self o.Value) o.Value {
		general := t.GetAttr(self, "type")
		if exact := t.CallMethod(token.Get("EXACT_TOKEN_TYPES"), "get", t.GetAttr(self, "string")); !o.IsNone(exact) && t.Equal(general, o.Int(operator)) {
			return exact
		}
		return general
	})
	o.Method(info, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		general, out := t.GetAttr(self, "type"), t.NewBuilder()
		out.Add("TokenInfo(type=" + t.Str(general) + " (" + t.Str(t.GetItem(token.Get("tok_name"), general)) + ")")
		for _, field := range []string{"string", "start", "end", "line"} {
			out.Add(", " + field + "=" + t.Repr(t.GetAttr(self, field)))
		}
		out.AddByte(')')
		return out.Str()
	})
	return info
}

// nextLine returns nil when readline raises StopIteration.
func nextLine(t *o.Thread, readline o.Value) (line o.Value) {
	t.Catch(o.StopIteration, func() { line = t.Call(readline) })
	return line
}

func textLines(t *o.Thread, readline o.Value) func() string {
	return func() string {
		line := nextLine(t, readline)
		if line == nil {
			return ""
		}
		text, isText := o.As[*o.Str](line)
		if !isText {
			panic(o.TypeError.Errorf("readline() returned a non-string object"))
		}
		return text.String()
	}
}

func byteLines(t *o.Thread, readline o.Value) func() string {
	return func() string {
		line := nextLine(t, readline)
		if line == nil || !t.Truth(line) {
			return ""
		}
		content, isBytes := o.AsBytes(line)
		if !isBytes {
			panic(o.TypeError.Errorf("readline() returned a non-bytes object; generate_tokens() is for text"))
		}
		return content
	}
}

func tokenizeBytes(t *o.Thread, info *o.Class, readline func() string) o.Value {
	var s *scanner
	return o.NewIterator(generatorClass, func() o.Value {
		if s != nil {
			return s.next()
		}
		s = &scanner{thread: t, info: info, isDone: true}
		encoding, early := detectEncoding(t, readline)
		encoding = strings.TrimSuffix(encoding, "-sig")
		s.isDone, s.readline = false, func() string {
			if len(early) == 0 {
				early = []string{readline()}
			}
			line := early[0]
			early = early[1:]
			return codec.Decode(t, line, encoding, "replace")
		}
		return s.token(encodingKind, encoding, place{}, place{}, o.EmptyStr)
	})
}
