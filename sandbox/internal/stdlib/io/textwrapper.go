package io

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var wrapperClass = concrete("_io.TextIOWrapper", textBaseClass)

func init() { wrapperClass.Define(defineWrapper) }

// wrapper is a TextIOWrapper.
type wrapper struct {
	layer
	textReader
	encoder              transcoder
	encoding, readMethod string
	// ending is what ends a line, or "" for any ending. isTranslating reads each as "\n".
	ending                                       string
	isTranslating, isLineBuffered, writesThrough bool
	isReadable, isWritable, isSeekable           bool
}

func (*wrapper) Type() *o.Type { return wrapperClass.AsType() }

func (w *wrapper) checkOpen(t *o.Thread) {
	if w.isClosed(t) {
		panic(closedFile())
	}
}

func (w *wrapper) checkSeekable(t *o.Thread) {
	if w.checkOpen(t); !w.isSeekable {
		panic(unsupportedOperation.Errorf("underlying stream is not seekable"))
	}
}

func (w *wrapper) drain(t *o.Thread) {
	if content := o.Bytes(w.unwritten); content != "" {
		w.unwritten = w.unwritten[:0]
		w.ask(t, "write", content)
	}
}

func (w *wrapper) flush(t *o.Thread) o.Value {
	w.checkOpen(t)
	w.isIterating = false
	w.drain(t)
	return w.ask(t, "flush")
}

func (w *wrapper) write(t *o.Thread, given o.Value) o.Value {
	text := o.Text(given, "write() argument")
	if w.checkOpen(t); !w.isWritable {
		panic(unsupportedOperation.Errorf("not writable"))
	}
	if strings.HasPrefix(w.ending, "\r") {
		t.Reserve(len(text), 2)
		text = strings.ReplaceAll(text, "\n", w.ending)
	}
	if content := w.encoder.encode(t, text); w.file != nil {
		w.below.(*buffered).write(t, content)
	} else {
		w.hold(t, content)
	}
	if w.isLineBuffered && strings.ContainsAny(text, "\r\n") {
		w.flush(t)
	} else if w.writesThrough || len(w.unwritten) >= chunkSize {
		w.drain(t)
	}
	w.forgetReading()
	return o.Int(t.Len(given))
}

// Next makes a loop over the lines skip the lookup of readline.
func (w *wrapper) Next(t *o.Thread) o.Value {
	w.startReading(t)
	line := w.gather(t, -1, true)
	if w.isIterating = line != o.EmptyStr; !w.isIterating {
		return nil
	}
	return line
}

func optionalText(v o.Value, function, name, fallback string) string {
	if o.IsNone(v) {
		return fallback
	} else if !o.IsInstance(v, o.StrClass) {
		panic(o.TypeError.Errorf("%s() argument '%s' must be str or None, not %s", function, name, o.TypeName(v)))
	}
	return o.Text(v, name)
}

func (w *wrapper) setNewline(v o.Value, function string) {
	ending := optionalText(v, function, "newline", "")
	if !slices.Contains([]string{"", "\n", "\r", "\r\n"}, ending) {
		panic(o.ValueError.Errorf("illegal newline value: %s", ending))
	}
	w.ending, w.isTranslating = ending, o.IsNone(v)
}

const localeEncoding = "UTF-8"

func (w *wrapper) setEncoding(t *o.Thread, encoding, errors string) {
	if encoding == "locale" {
		encoding = localeEncoding
	}
	w.decoder = newTranscoder(encoding, errors)
	w.encoding, w.encoder = encoding, w.decoder
	w.encoder.isPastStart = w.isSeekable && w.isWritable && t.Truth(w.ask(t, "tell"))
}

// leadsOut reports whether a stream leads to output or to a file. Nothing flushes a wrapper that is
// let go of, so one on such a stream holds nothing back.
func leadsOut(stream o.Value) bool {
	_, isOutput := stream.(Output)
	_, isRawFile := o.As[*rawFile](stream)
	return isOutput || isRawFile || o.ClassOf(stream).Lookup("_leads_to_a_file") != nil
}

func initWrapper(t *o.Thread, w *wrapper, a []o.Value) o.Value {
	buffer, givenEncoding, givenErrors, newline, lineBuffering, writeThrough := a[0], a[1], a[2], a[3], a[4], a[5]
	below := buffer
	fresh := wrapper{readMethod: "read", isLineBuffered: t.Truth(lineBuffering), writesThrough: t.Truth(writeThrough) || leadsOut(buffer)}
	encoding, errors := optionalText(givenEncoding, "TextIOWrapper", "encoding", "utf-8"), optionalText(givenErrors, "TextIOWrapper", "errors", "strict")
	fresh.setNewline(newline, "TextIOWrapper")
	fresh.below = below
	if b, ok := below.(*buffered); ok {
		fresh.file = b.file
	}
	can := func(ability string) bool { return t.Truth(fresh.ask(t, ability)) }
	fresh.isReadable, fresh.isWritable, fresh.isSeekable = can("readable"), can("writable"), can("seekable")
	if fresh.setEncoding(t, encoding, errors); t.LookupAttr(below, "read1") != nil {
		fresh.readMethod = "read1"
	}
	fresh.Attributes = w.Attributes
	*w = fresh
	return o.None
}

func reconfigure(t *o.Thread, w *wrapper, a []o.Value) o.Value {
	changesCodec := !o.IsNone(a[0]) || !o.IsNone(a[1])
	if w.hasRead && (changesCodec || a[2] != nil) {
		panic(unsupportedOperation.Errorf("It is not possible to set the encoding or newline of stream after the first read"))
	}
	if w.flush(t); a[2] != nil {
		w.setNewline(a[2], "reconfigure")
	}
	if errors := "strict"; changesCodec {
		if o.IsNone(a[0]) {
			errors = w.encoder.errors
		}
		w.setEncoding(t, optionalText(a[0], "reconfigure", "encoding", w.encoding), optionalText(a[1], "reconfigure", "errors", errors))
	}
	for i, setting := range []*bool{&w.isLineBuffered, &w.writesThrough} {
		if !o.IsNone(a[3+i]) {
			*setting = t.Index(a[3+i]) != 0
		}
	}
	return o.None
}

func defineWrapper(c *o.Class) {
	defineLayer[*wrapper](c, "buffer", "underlying buffer", "readable", "writable")
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &wrapper{} })
	o.Method(c, "__init__(buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False)", initWrapper)
	o.Method(c, "reconfigure(*, encoding=None, errors=None, newline=?, line_buffering=None, write_through=None)", reconfigure)
	o.Getter(c, "encoding", func(_ *o.Thread, w *wrapper) o.Value { return o.NewStr(w.encoding) })
	o.Getter(c, "errors", func(_ *o.Thread, w *wrapper) o.Value { return o.NewStr(w.encoder.errors) })
	o.Getter(c, "newlines", func(_ *o.Thread, w *wrapper) o.Value { return w.seen.value() })
	o.Getter(c, "line_buffering", func(_ *o.Thread, w *wrapper) o.Value { return o.Bool(w.isLineBuffered) })
	o.Getter(c, "write_through", func(_ *o.Thread, w *wrapper) o.Value { return o.Bool(w.writesThrough) })
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		text := layerOf[*wrapper](self).describe(t, self)
		if mode := t.LookupAttr(self, "mode"); mode != nil {
			text += " mode=" + t.Repr(mode)
		}
		return o.NewStr(text + " encoding=" + t.Repr(t.GetAttr(self, "encoding")) + ">")
	})
	o.Method(c, "write(text, /)", func(t *o.Thread, w *wrapper, a []o.Value) o.Value { return w.write(t, a[0]) })
	o.Method(c, "flush()", func(t *o.Thread, w *wrapper, _ []o.Value) o.Value { return w.flush(t) })
	o.Method(c, "tell()", func(t *o.Thread, w *wrapper, _ []o.Value) o.Value { return w.tell(t) })
	o.Method(c, "seek(cookie, whence=0, /)", func(t *o.Thread, w *wrapper, a []o.Value) o.Value {
		return w.seek(t, t.Index(a[0]), t.Index(a[1]))
	})
	o.Method(c, "truncate(pos=None, /)", func(t *o.Thread, w *wrapper, a []o.Value) o.Value {
		w.flush(t)
		return w.ask(t, "truncate", a[0])
	})
	o.Method(c, "read(size=-1, /)", func(t *o.Thread, w *wrapper, a []o.Value) o.Value {
		size := sizeArgument(t, a[0])
		if w.startReading(t); size < 0 {
			return w.readAll(t)
		}
		return w.gather(t, size, false)
	})
	o.Method(c, "readline(size=-1, /)", func(t *o.Thread, w *wrapper, a []o.Value) o.Value {
		size := t.Index(a[0])
		w.startReading(t)
		return w.gather(t, size, true)
	})
	o.Method(c, "__next__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		line := t.CallMethod(self, "readline")
		hasLine := t.Len(line) > 0
		if w, ok := o.As[*wrapper](self); ok {
			w.isIterating = hasLine
		}
		if !hasLine {
			panic(o.StopIteration.New())
		}
		return line
	})
}
