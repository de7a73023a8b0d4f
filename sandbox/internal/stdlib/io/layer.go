package io

import o "github.com/periscope/periscope/sandbox/internal/object"

const chunkSize = 8192

// layer is a stream on top of another.
type layer struct {
	o.Attributes
	// below is nil before __init__, and after detach.
	below o.Value
	// detached is the complaint after detach.
	detached string
	// unwritten waits for a flush.
	unwritten []byte
	// file is set if only streams of our own classes lie between this one and a file. Then nothing
	// is held back, since nothing would flush a stream that a snippet lets go of.
	file *rawFile
}

func (l *layer) lower() o.Value {
	if l.below == nil && l.detached != "" {
		panic(o.ValueError.Errorf("%s has been detached", l.detached))
	} else if l.below == nil {
		panic(o.ValueError.Errorf("I/O operation on uninitialized object"))
	}
	return l.below
}

// ask calls the stream below, which a snippet can make this very stream.
func (l *layer) ask(t *o.Thread, method string, args ...o.Value) o.Value {
	t.Tick()
	t.Enter("")
	result := t.CallMethod(l.lower(), method, args...)
	t.Leave()
	return result
}

func (l *layer) attribute(t *o.Thread, name string) o.Value {
	t.Enter("")
	result := t.GetAttr(l.lower(), name)
	t.Leave()
	return result
}

func (l *layer) isClosed(t *o.Thread) bool {
	if l.file != nil {
		return l.file.isClosed
	}
	return t.Truth(l.attribute(t, "closed"))
}

func (l *layer) hold(t *o.Thread, content string) {
	t.Reserve(len(l.unwritten)+len(content), 1)
	l.unwritten = append(l.unwritten, content...)
}

// describe is the start of a repr: the class, and the name if there is one.
func (l *layer) describe(t *o.Thread, self o.Value) string {
	text := "<" + o.TypeName(self)
	if l.below != nil {
		if name := t.LookupAttr(self, "name"); name != nil {
			t.Enter("")
			text += " name=" + t.Repr(name)
			t.Leave()
		}
	}
	return text
}

type layered interface {
	o.Value
	base() *layer
}

func (l *layer) base() *layer { return l }

// defineLayer adds what passes straight through. belowName is the attribute for the stream below, and noun its name in errors.
func defineLayer[T layered](c *o.Class, belowName, noun string, methods ...string) {
	o.Getter(c, belowName, func(_ *o.Thread, self T) o.Value { return o.OrNone(self.base().below) })
	for _, name := range []string{"closed", "name"} {
		o.Getter(c, name, func(t *o.Thread, self T) o.Value { return self.base().attribute(t, name) })
	}
	for _, name := range append(methods, "seekable", "isatty", "fileno") {
		o.Method(c, name+"()", func(t *o.Thread, self T, _ []o.Value) o.Value { return self.base().ask(t, name) })
	}
	o.Method(c, "close()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if l := layerOf[T](self); !l.isClosed(t) {
			failure := t.Try(func() { t.CallMethod(self, "flush") })
			if l.ask(t, "close"); failure != nil {
				panic(failure.Again())
			}
		}
		return o.None
	})
	o.Method(c, "__reduce_ex__(protocol, /)", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		panic(o.TypeError.Errorf("cannot pickle '%s' instances", o.ClassOf(self).Name))
	})
	o.Method(c, "detach()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		l := layerOf[T](self)
		below := l.lower()
		t.CallMethod(self, "flush")
		l.below, l.file, l.detached = nil, nil, noun
		return below
	})
}

func layerOf[T layered](self o.Value) *layer {
	native, ok := o.As[T](self)
	if !ok {
		panic(o.TypeError.Errorf("'%s' object does not wrap a stream", o.TypeName(self)))
	}
	return native.base()
}
