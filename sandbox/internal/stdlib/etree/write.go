package etree

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

type writeOptions struct{ encoding, method, declaration, defaultNamespace, shortEmpty o.Value }

type writer struct {
	t        *o.Thread
	out      *o.Builder
	settings *settings
	// used maps the document's namespaces to their prefixes.
	used                            map[string]string
	hasDefault, isHTML, closesEmpty bool
	// pieces, unless nil, gets the text up to each cut.
	pieces *o.List
	cutAt  int
}

func textOr(t *o.Thread, v o.Value, what, fallback string) string {
	if !t.Truth(v) {
		return fallback
	}
	return o.Text(v, what)
}

func (w *writer) cut() {
	if w.pieces != nil && w.out.Len() > w.cutAt {
		w.pieces.Append(w.t, o.NewStr(w.out.String()[w.cutAt:]))
		w.cutAt = w.out.Len()
	}
}

func (w *writer) addPiece(text string) {
	w.out.Add(text)
	w.cut()
}

func serialize(t *o.Thread, root o.Value, options writeOptions) o.Value {
	return (&writer{}).document(t, root, options)
}

func (w *writer) document(t *o.Thread, root o.Value, options writeOptions) o.Value {
	e, ok := o.As[*element](root)
	if !ok {
		panic(o.AttributeError.Errorf("'%s' object has no attribute 'iter'", o.TypeName(root)))
	}
	encoding, method := textOr(t, options.encoding, "encoding", "us-ascii"), textOr(t, options.method, "method", "xml")
	isText := strings.EqualFold(encoding, "unicode")
	if isText {
		encoding = "utf-8"
	}
	*w = writer{
		pieces: w.pieces, t: t, out: t.NewBuilder(), settings: o.State[settings](t), used: map[string]string{},
		isHTML: method == "html", closesEmpty: method == "xml" && t.Truth(options.shortEmpty),
	}
	isImplied := strings.EqualFold(encoding, "utf-8") || strings.EqualFold(encoding, "us-ascii")
	if method == "xml" && (t.Truth(options.declaration) || options.declaration == o.None && !isImplied) {
		w.addPiece("<?xml version='1.0' encoding='" + encoding + "'?>\n")
	}
	switch method {
	case "xml", "html":
		w.findNamespaces(e, textOr(t, options.defaultNamespace, "default_namespace", ""))
		w.write(e, true)
	case "text":
		for text := range t.Each(iterateText(t, e)) {
			w.addPiece(o.Text(text, "write() argument"))
		}
		w.addPiece(w.optionalText(e.tail))
	default:
		panic(o.ValueError.Errorf("unknown method %s", t.Repr(options.method)))
	}
	if isText {
		return w.out.Str()
	}
	return o.Bytes(codec.Encode(t, w.out.String(), encoding, "xmlcharrefreplace"))
}

func (w *writer) text(v o.Value) string {
	text, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("cannot serialize %s (type %s)", w.t.Repr(v), o.ClassOf(v).Name))
	}
	return text.String()
}

func (w *writer) optionalText(v o.Value) string {
	if !w.t.Truth(v) {
		return ""
	}
	return w.text(v)
}

// name turns "{uri}local" into "prefix:local", and gives a new namespace its prefix.
func (w *writer) name(v o.Value) string {
	name := w.text(plainName(w.t, v))
	if !strings.HasPrefix(name, "{") {
		if w.hasDefault {
			panic(o.ValueError.Errorf("cannot use non-qualified names with default_namespace option"))
		}
		return name
	}
	end := strings.LastIndexByte(name, '}')
	if end < 0 {
		panic(o.ValueError.Errorf("not enough values to unpack (expected 2, got 1)"))
	}
	uri := name[1:end]
	prefix, ok := w.used[uri]
	if !ok {
		if prefix, ok = w.settings.prefixes[uri]; !ok {
			prefix = "ns" + strconv.Itoa(len(w.used))
		}
		if prefix != "xml" {
			w.used[uri] = prefix
		}
	}
	if prefix == "" {
		return name[end+1:]
	}
	return prefix + ":" + name[end+1:]
}

func (w *writer) findNamespaces(root *element, defaultNamespace string) {
	if w.hasDefault = defaultNamespace != ""; w.hasDefault {
		w.used[defaultNamespace] = ""
	}
	for v := range w.t.Each(iterate(w.t, root, o.None)) {
		e := elementOf(v)
		if e.tag != o.None && !o.Is(e.tag, w.settings.comment) && !o.Is(e.tag, w.settings.instruction) {
			w.name(e.tag)
		}
		for key, value := range e.attributes.All() {
			if w.name(key); o.IsInstance(value, qnameClass) {
				w.name(value)
			}
		}
	}
}

func (w *writer) escape(text, special string) {
	for {
		w.t.Tick()
		i := strings.IndexAny(text, special)
		if i < 0 {
			w.out.Add(text)
			return
		}
		w.out.Add(text[:i])
		w.out.Add([...]string{"&amp;", "&lt;", "&gt;", "&quot;", "&#13;", "&#10;", "&#09;"}[strings.IndexByte(escapedInAttribute, text[i])])
		text = text[i+1:]
	}
}

const (
	escapedInText      = "&<>"
	escapedInAttribute = "&<>\"\r\n\t"
	voidHTMLTags       = " area base basefont br col embed frame hr img input isindex link meta param source track wbr "
)

func (w *writer) writeAttribute(name, value string) {
	w.out.Add(" " + name + `="`)
	if w.isHTML {
		w.escape(value, `&>"`)
	} else {
		w.escape(value, escapedInAttribute)
	}
	w.addPiece(`"`)
}

func (w *writer) write(e *element, isRoot bool) {
	w.t.Enter(inXML)
	switch {
	case o.Is(e.tag, w.settings.comment):
		w.writeNode("<!--", e.text, "-->")
	case o.Is(e.tag, w.settings.instruction):
		w.writeNode("<?", e.text, "?>")
	case e.tag == o.None:
		w.writeContent(e, escapedInText)
	default:
		w.writeTagged(e, isRoot)
	}
	w.escape(w.optionalText(e.tail), escapedInText)
	w.cut()
	w.t.Leave()
}

func (w *writer) writeNode(opening string, text o.Value, closing string) {
	if w.out.Add(opening); w.isHTML {
		w.escape(w.text(text), escapedInText)
	} else {
		w.out.Add(w.t.Str(text))
	}
	w.addPiece(closing)
}

func (w *writer) writeContent(e *element, special string) {
	w.escape(w.optionalText(e.text), special)
	w.cut()
	for child := range w.t.Each(&e.children) {
		w.write(elementOf(child), false)
	}
}

func (w *writer) writeTagged(e *element, isRoot bool) {
	tag := w.name(e.tag)
	if w.addPiece("<" + tag); isRoot {
		for _, uri := range slices.SortedFunc(maps.Keys(w.used), func(a, b string) int { return cmp.Compare(w.used[a], w.used[b]) }) {
			w.writeAttribute(strings.TrimSuffix("xmlns:"+w.used[uri], ":"), uri)
		}
	}
	for key, value := range e.attributes.All() {
		if o.IsInstance(value, qnameClass) {
			value = o.NewStr(w.name(value))
		}
		w.writeAttribute(w.name(key), w.text(value))
	}
	if w.closesEmpty && len(e.children.Items) == 0 && !w.t.Truth(e.text) {
		w.addPiece(" />")
		return
	}
	isAmong := func(tags string) bool { return w.isHTML && strings.Contains(tags, " "+strings.ToLower(tag)+" ") }
	if w.addPiece(">"); isAmong(" script style ") {
		w.writeContent(e, "")
	} else {
		w.writeContent(e, escapedInText)
	}
	if !isAmong(voidHTMLTags) {
		w.addPiece("</" + tag + ">")
	}
}
