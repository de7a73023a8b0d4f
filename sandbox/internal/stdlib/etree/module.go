// Package etree is the xml.etree.ElementTree module. It never reads an external entity or DTD.
package etree

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/io"
)

const moduleName = "xml.etree.ElementTree"

var (
	treeClass  = o.NewClass(moduleName + ".ElementTree").Plain().WithDict()
	parseError = o.NewClass(moduleName+".ParseError", o.SyntaxError)
)

// settings is one interpreter's part of the module.
type settings struct {
	// comment and instruction are the functions that serve as the tags of such nodes.
	comment, instruction o.Value
	// prefixes maps namespaces to the prefixes that they are written with.
	prefixes map[string]string
}

func init() {
	elementClass.Define(defineElement)
	treeClass.Define(defineTree)
	o.RegisterModule(moduleName, load)
}

// readMethod returns the read method of a file object, or of the content of the file with that name.
func readMethod(t *o.Thread, source o.Value) o.Value {
	if t.LookupAttr(source, "read") == nil {
		io.With(t, io.Open(t, source, "rb", o.None), func(stream o.Value) {
			source = t.CallMethod(t.Env.Import("io"), "BytesIO", t.CallMethod(stream, "read"))
		})
	}
	return t.GetAttr(source, "read")
}

// writeTo writes a document, which is a str or bytes, to a file object or to the file with that name.
func writeTo(t *o.Thread, target, document o.Value) {
	if write := t.LookupAttr(target, "write"); write != nil {
		t.Call(write, document)
		return
	}
	mode := "wb"
	if o.IsInstance(document, o.StrClass) {
		mode = "w"
	}
	io.With(t, io.Open(t, target, mode, o.None), func(stream o.Value) { t.CallMethod(stream, "write", document) })
}

func addBuilding(m *o.Module, s *settings) {
	m.Func("SubElement(parent, tag, /, attrib=?, **extra)", func(t *o.Thread, a []o.Value) o.Value {
		givenParent, tag, attrib, extra := a[0], a[1], a[2], a[3]
		parent, child := requireElement(givenParent, "SubElement() argument 1"), newElement(tag, readAttributes(t, attrib, extra, "SubElement() argument 3"))
		parent.children.Append(t, child)
		return child
	})
	node := func(tag, text o.Value) o.Value {
		return &element{tag: tag, text: text, tail: o.None, attributes: o.NewDict()}
	}
	s.comment = m.Func("def Comment(text=None)", func(_ *o.Thread, a []o.Value) o.Value { return node(s.comment, a[0]) })
	s.instruction = m.Func("def ProcessingInstruction(target, text=None)", func(t *o.Thread, a []o.Value) o.Value {
		if t.Truth(a[1]) {
			a[0] = t.Binary(o.Add, t.Binary(o.Add, a[0], o.NewStr(" ")), a[1])
		}
		return node(s.instruction, a[0])
	})
	m.Set("PI", s.instruction)
	m.Func("def iselement(element)", func(t *o.Thread, a []o.Value) o.Value { return o.Bool(t.LookupAttr(a[0], "tag") != nil) })
}

func addWriting(m *o.Module, s *settings) {
	const parameters = "(element, encoding=None, method=None, *, xml_declaration=None, default_namespace=None, short_empty_elements=True)"
	m.Func("def tostring"+parameters, func(t *o.Thread, a []o.Value) o.Value {
		element, encoding, method, xmlDeclaration, defaultNamespace, shortEmptyElements := a[0], a[1], a[2], a[3], a[4], a[5]
		return serialize(t, element, writeOptions{encoding, method, xmlDeclaration, defaultNamespace, shortEmptyElements})
	})
	m.Func("def tostringlist"+parameters, func(t *o.Thread, a []o.Value) o.Value {
		element, encoding, method, xmlDeclaration, defaultNamespace, shortEmptyElements := a[0], a[1], a[2], a[3], a[4], a[5]
		w := &writer{pieces: o.NewList(nil)}
		if whole, isBytes := w.document(t, element, writeOptions{encoding, method, xmlDeclaration, defaultNamespace, shortEmptyElements}).(o.Bytes); isBytes {
			return o.NewList([]o.Value{whole})
		}
		return w.pieces
	})
	m.Func("def dump(elem)", func(t *o.Thread, a []o.Value) o.Value {
		text := t.Str(serialize(t, rootOf(t, a[0]), writeOptions{o.NewStr("unicode"), o.None, o.None, o.None, o.True}))
		return t.CallMethod(t.Env.Import("builtins"), "print", o.NewStr(strings.TrimSuffix(text, "\n")))
	})
	m.Func("def indent(tree, space='  ', level=0)", func(t *o.Thread, a []o.Value) o.Value {
		if t.Index(a[2]) < 0 {
			panic(o.ValueError.Errorf("Initial indentation level must be >= 0, got %s", t.Str(a[2])))
		}
		indent(t, requireElement(rootOf(t, a[0]), "indent() argument"), t.Binary(o.Add, o.NewStr("\n"), t.Binary(o.Mul, a[2], a[1])), a[1])
		return o.None
	})
	m.Func("def register_namespace(prefix, uri)", func(_ *o.Thread, a []o.Value) o.Value {
		prefix := o.Text(a[0], "prefix")
		if number, ok := strings.CutPrefix(prefix, "ns"); ok && number != "" && strings.Trim(number, digits) == "" {
			panic(o.ValueError.Errorf("Prefix format reserved for internal use"))
		}
		for uri, taken := range s.prefixes {
			if taken == prefix {
				delete(s.prefixes, uri)
			}
		}
		s.prefixes[o.Text(a[1], "uri")] = prefix
		return o.None
	})
}

func load(t *o.Thread, m *o.Module) {
	s := o.State[settings](t)
	s.prefixes = map[string]string{
		xmlNamespace: "xml", "http://www.w3.org/1999/xhtml": "html", "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
		"http://schemas.xmlsoap.org/wsdl/": "wsdl", "http://www.w3.org/2001/XMLSchema": "xs",
		"http://www.w3.org/2001/XMLSchema-instance": "xsi", "http://purl.org/dc/elements/1.1/": "dc",
	}
	m.Classes(elementClass, treeClass, parseError, qnameClass)
	addReading(m)
	addBuilding(m, s)
	addWriting(m, s)
	voidTags := o.NewSet()
	for tag := range strings.FieldsSeq(voidHTMLTags) {
		voidTags.Add(t, o.NewStr(tag))
	}
	m.Set("HTML_EMPTY", voidTags)
	m.Unsupported("XMLID", "canonicalize", "C14NWriterTarget")
}

func rootOf(t *o.Thread, v o.Value) o.Value {
	if o.IsInstance(v, treeClass) {
		return t.GetAttr(v, "_root")
	}
	return v
}

func defineTree(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "def __init__(element=None, file=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if t.SetAttr(self, "_root", a[0]); t.Truth(a[1]) {
			t.CallMethod(self, "parse", a[1])
		}
		return o.None
	})
	o.Method(c, "def getroot()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return rootOf(t, self) })
	o.Method(c, "def parse(source, parser=None)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		t.SetAttr(self, "_root", parseStream(t, a))
		return rootOf(t, self)
	})
	o.Method(c, "def write(file_or_filename, encoding=None, xml_declaration=None, default_namespace=None, method=None, *, short_empty_elements=True)",
		func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			fileOrFilename, encoding, xmlDeclaration, defaultNamespace, method, shortEmptyElements := a[0], a[1], a[2], a[3], a[4], a[5]
			writeTo(t, fileOrFilename, serialize(t, rootOf(t, self), writeOptions{encoding, method, xmlDeclaration, defaultNamespace, shortEmptyElements}))
			return o.None
		})
	defineSearches(c, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if len(a) > 0 && strings.HasPrefix(o.Text(a[0], "path"), "/") {
			a[0] = o.NewStr("." + o.Text(a[0], "path"))
		}
		root := rootOf(t, self)
		requireElement(root, "the tree's root")
		return root
	})
}

// indent replaces only text that is blank. margin starts the line of e's own tags.
func indent(t *o.Thread, e *element, margin, space o.Value) {
	if len(e.children.Items) == 0 {
		return
	}
	t.Enter(inXML)
	fill := func(text *o.Value, with o.Value) {
		if !t.Truth(*text) || !t.Truth(t.CallMethod(*text, "strip")) {
			*text = with
		}
	}
	inner, children := t.Binary(o.Add, margin, space), t.Collect(&e.children)
	fill(&e.text, inner)
	for _, child := range children {
		t.Tick()
		indent(t, elementOf(child), inner, space)
		fill(&elementOf(child).tail, inner)
	}
	// The last tail is filled twice, so an indent that isn't white space stays, as in CPython.
	if len(children) > 0 {
		fill(&elementOf(children[len(children)-1]).tail, margin)
	}
	t.Leave()
}
