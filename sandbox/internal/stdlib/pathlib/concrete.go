package pathlib

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/posixpath"
)

func definePath(c *o.Class) {
	defineTests(c)
	defineContent(c)
	defineListing(c)
	defineChanges(c)
	o.ClassMethod(c, "def cwd()", func(t *o.Thread, class *o.Class, _ []o.Value) o.Value {
		return t.Call(class, o.NewStr(posixpath.Absolute(t, "", "Path.cwd()")))
	})
	o.ClassMethod(c, "def home()", func(t *o.Thread, class *o.Class, _ []o.Value) o.Value {
		return t.Call(class, o.NewStr(posixpath.ExpandUser(t, "~")))
	})
	method(c, "absolute()", func(t *o.Thread, self o.Value, p *path, _ []o.Value) o.Value {
		if p.anchor == "" {
			return join(t, self, o.NewStr(posixpath.Absolute(t, p.text(), "Path.absolute()")))
		}
		return self
	})
	method(c, "expanduser()", func(t *o.Thread, self o.Value, p *path, _ []o.Value) o.Value {
		return join(t, self, o.NewStr(posixpath.ExpandUser(t, p.text())))
	})
	o.ClassMethod(c, "def from_uri(uri)", fromURI)
}

func fromURI(t *o.Thread, class *o.Class, a []o.Value) o.Value {
	text, isFile := strings.CutPrefix(o.Text(a[0], "from_uri() argument"), "file:")
	if !isFile {
		panic(o.ValueError.Errorf("URI does not start with 'file:': %s", t.Repr(a[0])))
	}
	if strings.HasPrefix(text, "///") {
		text = text[2:]
	} else if strings.HasPrefix(text, "//localhost/") {
		text = strings.TrimPrefix(text, "//localhost")
	}
	if strings.HasPrefix(text, "///") {
		text = text[1:]
	}
	made := t.Call(class, t.CallMethod(t.Env.Import("urllib.parse"), "unquote", o.NewStr(text), o.NewStr("utf-8"), o.NewStr("surrogateescape")))
	if pathOf(made).anchor == "" {
		panic(o.ValueError.Errorf("URI is not absolute: %s", t.Repr(a[0])))
	}
	return made
}
