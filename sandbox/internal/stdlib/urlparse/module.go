// Package urlparse is the urllib.parse module.
package urlparse

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

const moduleName = "urllib.parse"

func init() { o.RegisterModule(moduleName, load) }

// urls is one interpreter's module. Snippets may add to its lists of schemes.
type urls struct {
	module *o.Module
	// classes holds the result classes, by name.
	classes map[string]*o.Class
}

func load(t *o.Thread, m *o.Module) {
	u := &urls{m, map[string]*o.Class{}}
	for _, list := range [][2]string{
		{"uses_relative", " ftp http gopher nntp imap wais file https shttp mms prospero rtsp rtsps rtspu sftp svn svn+ssh ws wss"},
		{"uses_netloc", " ftp http gopher nntp telnet imap wais file mms https shttp snews prospero rtsp rtsps rtspu rsync " +
			"svn svn+ssh sftp nfs git git+ssh ws wss itms-services"},
		{"uses_params", " ftp hdl prospero http imap https shttp rtsp rtsps rtspu sip sips mms sftp tel"},
		{"uses_query", " http wais imap https shttp mms gopher rtsp rtsps rtspu sip sips"},
		{"uses_fragment", " ftp hdl http gopher news nntp wais https shttp snews file prospero"},
		{"non_hierarchical", "gopher hdl mailto news telnet wais imap snews sip sips"},
	} {
		m.Set(list[0], o.NewStrList(strings.Split(list[1], " ")))
	}
	m.Set("scheme_chars", o.NewStr(schemeCharacters))
	u.addResultClasses(t)
	m.Func("def urlparse(url, scheme='', allow_fragments=True)", func(t *o.Thread, a []o.Value) o.Value {
		k, texts := coerce(t, a[:2])
		p := u.parse(t, texts[0], texts[1], t.Truth(a[2]))
		return u.result(k, "ParseResult", p.scheme, p.netloc, p.path, p.params, p.query, p.fragment)
	})
	m.Func("def urlsplit(url, scheme='', allow_fragments=True)", func(t *o.Thread, a []o.Value) o.Value {
		k, texts := coerce(t, a[:2])
		p := split(t, texts[0], texts[1], t.Truth(a[2]))
		return u.result(k, "SplitResult", p.scheme, p.netloc, p.path, p.query, p.fragment)
	})
	m.Func("def urlunparse(components)", func(t *o.Thread, a []o.Value) o.Value { return u.unparse(t, a[0], true) })
	m.Func("def urlunsplit(components)", func(t *o.Thread, a []o.Value) o.Value { return u.unparse(t, a[0], false) })
	m.Func("def urljoin(base, url, allow_fragments=True)", func(t *o.Thread, a []o.Value) o.Value {
		if !t.Truth(a[0]) {
			return a[1]
		} else if !t.Truth(a[1]) {
			return a[0]
		}
		k, texts := coerce(t, a[:2])
		return k.value(u.join(t, texts[0], texts[1], t.Truth(a[2])))
	})
	m.Func("def urldefrag(url)", func(t *o.Thread, a []o.Value) o.Value {
		k, texts := coerce(t, a)
		if !strings.Contains(texts[0], "#") {
			return u.result(k, "DefragResult", texts[0], "")
		}
		p := u.parse(t, texts[0], "", true)
		fragment := p.fragment
		p.fragment = ""
		return u.result(k, "DefragResult", u.assemble(t, p), fragment)
	})
	m.Func("def unwrap(url)", func(t *o.Thread, a []o.Value) o.Value {
		url := strings.TrimSpace(t.Str(a[0]))
		if strings.HasPrefix(url, "<") && strings.HasSuffix(url, ">") {
			url = strings.TrimSpace(url[1 : len(url)-1])
		}
		return o.NewStr(strings.TrimSpace(strings.TrimPrefix(url, "URL:")))
	})
	m.Func("def clear_cache()", func(*o.Thread, []o.Value) o.Value { return o.None })
	addQuoting(m)
	addQueries(m)
	m.Unsupported("splittype", "splithost", "splituser", "splitpasswd", "splitport", "splitnport", "splitquery", "splittag",
		"splitattr", "splitvalue", "to_bytes", "ResultBase")
}

// kind says whether a function was given bytes, and so returns them.
type kind struct{ isBytes bool }

func (k kind) value(text string) o.Value {
	if k.isBytes {
		return o.Bytes(text)
	}
	return o.NewStr(text)
}

// coerce reads arguments that are all str or all ASCII bytes. Any false value is empty.
func coerce(t *o.Thread, arguments []o.Value) (k kind, texts []string) {
	k.isBytes = !o.IsInstance(arguments[0], o.StrClass)
	for _, argument := range arguments {
		if t.Truth(argument) && o.IsInstance(argument, o.StrClass) == k.isBytes {
			panic(o.TypeError.Errorf("Cannot mix str and non-str arguments"))
		}
	}
	for _, argument := range arguments {
		switch {
		case !t.Truth(argument):
			texts = append(texts, "")
		case k.isBytes:
			texts = append(texts, t.Str(t.CallMethod(argument, "decode", o.NewStr("ascii"), o.NewStr("strict"))))
		default:
			texts = append(texts, o.Text(argument, "url"))
		}
	}
	return k, texts
}

// coding is an encoding and its error handler.
type coding struct{ encoding, errors string }

func readCoding(encoding, errors o.Value, defaultErrors string) coding {
	c := coding{"utf-8", defaultErrors}
	if !o.IsNone(encoding) {
		c.encoding = o.Text(encoding, "argument 'encoding'")
	}
	if !o.IsNone(errors) {
		c.errors = o.Text(errors, "argument 'errors'")
	}
	return c
}

func (c coding) encode(t *o.Thread, text string) string {
	return codec.Encode(t, text, c.encoding, c.errors)
}

func (c coding) decode(t *o.Thread, data string) string {
	return codec.Decode(t, data, c.encoding, c.errors)
}
