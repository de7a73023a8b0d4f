// Package io is Python's io module, and the builtin open.
package io

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/abc"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins"
)

// The base classes of streams.
var (
	baseClass         = abc.NewClass("io.IOBase").WithDict()
	rawBaseClass      = o.NewClass("io.RawIOBase", baseClass)
	bufferedBaseClass = o.NewClass("io.BufferedIOBase", baseClass)
	textBaseClass     = o.NewClass("io.TextIOBase", baseClass)

	unsupportedOperation = o.NewClass("io.UnsupportedOperation", o.OSError, o.ValueError)
)

// concrete declares a class of streams. Only the base classes are abstract ones.
func concrete(name string, base *o.Class) *o.Class {
	return o.NewClass(name, base).WithMeta(o.TypeClass)
}

func init() {
	o.RegisterModule("io", load)
	o.RegisterModule("_io", loadPrivate)
	builtins.Open = open
	baseClass.Define(defineBase)
	rawBaseClass.Define(defineRawBase)
	bufferedBaseClass.Define(defineBufferedBase)
	textBaseClass.Define(func(c *o.Class) {
		refuse(c, "read", "readline", "write", "detach")
		for _, name := range []string{"encoding", "errors", "newlines"} {
			o.Getter(c, name, func(*o.Thread, o.Value) o.Value { return o.None })
		}
	})
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(baseClass, rawBaseClass, bufferedBaseClass, textBaseClass, stringClass, bytesClass, unsupportedOperation)
	m.Classes(wrapperClass, readerClass, writerClass, randomClass, rawFileClass, newlineDecoderClass, o.BlockingIOError)
	for whence, name := range []string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
		m.Set(name, o.Int(whence))
	}
	m.Set("DEFAULT_BUFFER_SIZE", o.Int(chunkSize))
	m.Set("open", builtins.Lookup("open"))
	m.Func("open_code(path)", func(t *o.Thread, a []o.Value) o.Value {
		return Open(t, o.NewStr(o.Text(a[0], "open_code() argument 'path'")), "rb", o.None)
	})
	m.Func("text_encoding(encoding, stacklevel=2, /)", func(_ *o.Thread, a []o.Value) o.Value {
		if o.IsNone(a[0]) {
			return o.NewStr("utf-8")
		}
		return a[0]
	})
	m.Unsupported("BufferedRWPair")
}

func loadPrivate(t *o.Thread, m *o.Module) {
	load(t, m)
	m.Classes(transcoderClass)
	m.Func("finish_with(stream, finish, /)", finishWith)
}

func refuse(c *o.Class, names ...string) {
	for _, name := range names {
		o.VariadicMethod(c, name, func(*o.Thread, o.Value, []o.Value, []string) o.Value {
			panic(unsupportedOperation.Errorf("%s", name))
		})
	}
}

func closedFile() *o.Exception { return o.ValueError.Errorf("I/O operation on closed file.") }

func defineBase(c *o.Class) {
	o.DictAttribute(c)
	refuse(c, "seek", "truncate", "fileno")
	whileOpen := func(signature string, run func(t *o.Thread, self o.Value, a []o.Value) o.Value) {
		o.Method(c, signature, func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			if t.Truth(t.GetAttr(self, "closed")) {
				panic(closedFile())
			}
			return run(t, self, a)
		})
	}
	o.Getter(c, "closed", func(_ *o.Thread, self o.Value) o.Value { return o.Bool(o.AttributesOf(self).Field("closed") != nil) })
	o.Method(c, "close()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		if own := o.AttributesOf(self); own.Field("closed") == nil {
			defer own.SetField("closed", o.True)
			t.CallMethod(self, "flush")
		}
		return o.None
	})
	for _, name := range []string{"readable", "writable", "seekable"} {
		o.Method(c, name+"()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.False })
	}
	o.Method(c, "tell()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return t.CallMethod(self, "seek", o.Int(0), o.Int(1))
	})
	o.Method(c, "__exit__(*details)", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.CallMethod(self, "close") })
	o.Method(c, "__next__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		line := t.CallMethod(self, "readline")
		if t.Len(line) == 0 {
			panic(o.StopIteration.New())
		}
		return line
	})
	o.Method(c, "readline(size=-1, /)", readLine)
	o.Method(c, "readlines(hint=-1, /)", readLines)
	whileOpen("__enter__()", o.ReturnSelf)
	whileOpen("__iter__()", o.ReturnSelf)
	whileOpen("flush()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.None })
	whileOpen("isatty()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.False })
	whileOpen("writelines(lines, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		for line := range t.Each(a[0]) {
			t.CallMethod(self, "write", line)
		}
		return o.None
	})
}

func readLines(t *o.Thread, self o.Value, a []o.Value) o.Value {
	hint, total, lines := sizeArgument(t, a[0]), 0, o.NewList(nil)
	if o.IsInstance(self, bytesClass) {
		// Only BytesIO stops on reaching the hint exactly.
		total = 1
	}
	for line := range t.Each(self) {
		lines.Append(t, line)
		if total += t.Len(line); hint > 0 && total > hint {
			break
		}
	}
	return lines
}

// sizeArgument turns None into -1.
func sizeArgument(t *o.Thread, v o.Value) int {
	if o.IsNone(v) {
		return -1
	} else if !o.HasIndex(v) {
		panic(o.TypeError.Errorf("argument should be integer or None, not '%s'", o.TypeName(v)))
	}
	return t.Index(v)
}

// Output is the binary stream of standard output or error.
type Output interface{ IsStderr() bool }

// The classes of which the standard streams' own are subclasses.
var (
	TextWrapperClass = wrapperClass
	WriterClass      = writerClass
)

// Refusal returns an io.UnsupportedOperation.
func Refusal(message string) *o.Exception { return unsupportedOperation.Errorf("%s", message) }
