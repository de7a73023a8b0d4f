package object

import (
	"slices"
	"strings"
)

// inertModules can be imported by files, so that code which needs them for only part of its work can
// be used. Whatever they would do outside raises the boundary error.
var inertModules = []string{
	"ctypes", "faulthandler", "http.client", "http.server", "multiprocessing", "pdb", "select", "selectors", "signal", "socket",
	"socketserver", "ssl", "subprocess", "urllib.request", "webbrowser",
}

// hollowModules are left out, but files can import them, as they can on every CPython. Each of their names says so.
var hollowModules = append([]string{
	"asyncio.base_events", "asyncio.events", "bdb", "ctypes.wintypes", "dis", "ftplib", "imaplib",
	"importlib.resources.readers", "mailbox", "modulefinder", "multiprocessing.connection", "multiprocessing.reduction", "netrc",
	"opcode", "pickletools", "poplib", "pyclbr", "shelve", "smtplib", "stringprep",
	"tracemalloc", "urllib.robotparser", "venv", "wave", "wsgiref.handlers", "wsgiref.headers", "wsgiref.simple_server",
	"wsgiref.util", "xml.dom.expatbuilder", "xml.dom.pulldom", "xml.dom.xmlbuilder", "xmlrpc.client", "xmlrpc.server", "zipapp",
}, hollowPackages...)

var hollowPackages = []string{"wsgiref", "xmlrpc"}

func loadHollow(_ *Thread, m *Module) {
	m.Func("__getattr__(name, /)", func(t *Thread, a []Value) Value {
		name := t.Str(a[0])
		if isInLibrary(t) {
			if standIn := m.StandIn(t, name); standIn != nil {
				return standIn
			}
		}
		panic(UnsupportedAttribute(m.Name + "." + name))
	})
}

func isInLibrary(t *Thread) bool { return t.Frame != nil && t.Frame.Code.Source.Origin == FromLibrary }

// StandIn lets a library name a function or a class that the module leaves out, and fail only on calling it.
// A constant gets nil, since nothing could stand for it.
func (m *Module) StandIn(t *Thread, name string) Value {
	refuse := NewVariadicFunc(name, func(*Thread, []Value, []string) Value { panic(Unsupported(m.Name + "." + name)) })
	bare := strings.TrimPrefix(name, "_")
	switch {
	case strings.HasPrefix(bare, "_") || strings.ToUpper(name) == name:
		return nil
	case strings.ToLower(name) == name:
		return refuse
	}
	members, bases := NewDict(), EmptyTuple
	members.SetString("__module__", NewStr(m.Name))
	members.SetString("__new__", refuse)
	if strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") {
		bases = NewTuple(ExceptionClass)
	}
	return t.Call(TypeClass, NewStr(name), bases, members)
}

// InertPart returns the inert or hollow module that a name is, or is below, or "".
func InertPart(name string) string {
	if slices.Contains(hollowModules, name) {
		return name
	}
	for _, inert := range inertModules {
		if rest, ok := strings.CutPrefix(name, inert); ok && (rest == "" || rest[0] == '.') {
			return inert
		}
	}
	return ""
}
