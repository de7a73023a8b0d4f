package io

import (
	"math"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	readerClass = concrete("_io.BufferedReader", bufferedBaseClass)
	writerClass = concrete("_io.BufferedWriter", bufferedBaseClass)
	randomClass = concrete("_io.BufferedRandom", bufferedBaseClass)
)

func init() {
	readerClass.Define(func(c *o.Class) {
		defineBuffered(c, "readable")
		defineReading(c)
		o.Method(c, "flush()", func(t *o.Thread, b *buffered, _ []o.Value) o.Value { return b.ask(t, "flush") })
	})
	writerClass.Define(func(c *o.Class) {
		defineBuffered(c, "writable")
		defineWriting(c)
	})
	randomClass.Define(func(c *o.Class) {
		defineBuffered(c, "seekable", "readable", "writable")
		defineReading(c)
		defineWriting(c)
	})
}

// buffered is a BufferedReader, a BufferedWriter or a BufferedRandom. It never holds both unread and unwritten bytes.
type buffered struct {
	layer
	class  *o.Class
	size   int
	unread string
}

func (b *buffered) Type() *o.Type { return b.class.AsType() }

// readRaw asks a stream's readinto for some bytes. It returns None if none are ready.
func readRaw(t *o.Thread, raw o.Value, size int) o.Value {
	t.Reserve(size, 2)
	target := &o.ByteArray{Data: make([]byte, size)}
	t.Enter("")
	answer := t.CallMethod(raw, "readinto", target)
	if t.Leave(); o.IsNone(answer) {
		return o.None
	}
	count := t.Index(answer)
	if most := min(size, len(target.Data)); count < 0 || count > most {
		panic(o.OSError.Errorf("raw readinto() returned invalid length %d (should have been between 0 and %d)", count, most))
	}
	return o.Bytes(target.Data[:count])
}

// fill reports whether there is anything to read.
func (b *buffered) fill(t *o.Thread, size int) bool {
	if t.Tick(); b.unread != "" {
		return true
	}
	if b.drain(t); b.file != nil {
		b.unread = b.file.read(t, size)
	} else {
		b.unread, _ = o.AsBytes(readRaw(t, b.lower(), size))
	}
	return b.unread != ""
}

// rewind gives back what was read ahead, so that a write lands where the reading stopped.
func (b *buffered) rewind(t *o.Thread) {
	if b.unread != "" {
		b.ask(t, "seek", o.Int(-len(b.unread)), o.Int(1))
		b.unread = ""
	}
}

func (b *buffered) write(t *o.Thread, content string) {
	if b.rewind(t); b.file != nil {
		b.file.write(t, content)
		return
	}
	if len(b.unwritten)+len(content) > b.size {
		b.drain(t)
	}
	if b.hold(t, content); len(content) > b.size {
		b.drain(t)
	}
}

func (b *buffered) take(count int) string {
	taken := b.unread[:min(count, len(b.unread))]
	b.unread = b.unread[len(taken):]
	return taken
}

// gather reads up to a limit, unless that is negative.
func (b *buffered) gather(t *o.Thread, limit int, isLine bool) o.Value {
	if b.file != nil && limit < 0 && !isLine {
		b.rewind(t)
		return o.Bytes(b.file.read(t, math.MaxInt))
	}
	out := t.NewBuilder()
	for out.Len() != limit && b.fill(t, b.size) {
		count := len(b.unread)
		if limit >= 0 {
			count = min(count, limit-out.Len())
		}
		if end := strings.IndexByte(b.unread[:count], '\n'); isLine && end >= 0 {
			out.Add(b.take(end + 1))
			break
		}
		out.Add(b.take(count))
	}
	return o.Bytes(out.String())
}

func (b *buffered) drain(t *o.Thread) {
	for len(b.unwritten) > 0 {
		content := o.Bytes(b.unwritten)
		answer := b.ask(t, "write", content)
		if o.IsNone(answer) {
			panic(t.ExceptionFrom(t.Call(o.BlockingIOError, o.Int(11), o.NewStr("write could not complete without blocking"))))
		}
		count := t.Index(answer)
		if count < 0 || count > len(content) {
			panic(o.OSError.Errorf("raw write() returned invalid length %d (should have been between 0 and %d)", count, len(content)))
		}
		b.unwritten = b.unwritten[min(count, len(b.unwritten)):]
	}
}

// bufferedMethod adds a method that needs an open stream. action starts the complaint.
func bufferedMethod(c *o.Class, signature, action string, run func(t *o.Thread, b *buffered, a []o.Value) o.Value) {
	o.Method(c, signature, func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		if b.isClosed(t) {
			panic(o.ValueError.Errorf("%s closed file", action))
		}
		return run(t, b, a)
	})
}

func defineBuffered(c *o.Class, abilities ...string) {
	defineLayer[*buffered](c, "raw", "raw stream", abilities...)
	o.Getter(c, "mode", func(t *o.Thread, b *buffered) o.Value { return b.attribute(t, "mode") })
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &buffered{class: c} })
	o.Method(c, "__init__(raw, buffer_size=8192)", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		size := t.Index(a[1])
		for _, ability := range abilities {
			if t.CallMethod(a[0], ability) != o.True {
				panic(unsupportedOperation.Errorf("File or stream is not %s.", ability))
			}
		}
		if size <= 0 {
			panic(o.ValueError.Errorf("buffer size must be strictly positive"))
		}
		b.below, b.size, b.unread, b.unwritten = a[0], size, "", nil
		b.file, _ = a[0].(*rawFile)
		return o.None
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(layerOf[*buffered](self).describe(t, self) + ">")
	})
	o.Method(c, "tell()", func(t *o.Thread, b *buffered, _ []o.Value) o.Value {
		return o.Int(t.Index(b.ask(t, "tell")) - len(b.unread) + len(b.unwritten))
	})
	bufferedMethod(c, "seek(target, whence=0, /)", "seek of", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		target, whence := t.Index(a[0]), t.Index(a[1])
		if whence < 0 || whence > 2 {
			panic(o.ValueError.Errorf("whence value %d unsupported", whence))
		} else if !t.Truth(b.ask(t, "seekable")) {
			panic(unsupportedOperation.Errorf("File or stream is not seekable."))
		}
		if b.drain(t); b.unread != "" && whence < 2 {
			// A short way forwards needs no seek below, which a compressed stream can only make by starting over.
			now, distance := t.Index(b.ask(t, "tell"))-len(b.unread), target
			if whence == 0 {
				distance -= now
			}
			if distance >= 0 && distance <= len(b.unread) {
				b.take(distance)
				return o.Int(now + distance)
			}
		}
		if whence == 1 {
			target -= len(b.unread)
		}
		position := b.ask(t, "seek", o.Int(target), o.Int(whence))
		b.unread = ""
		return position
	})
}

func defineReading(c *o.Class) {
	bufferedMethod(c, "read(size=-1, /)", "read of", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		size := sizeArgument(t, a[0])
		if size < -1 {
			panic(o.ValueError.Errorf("read length must be non-negative or -1"))
		}
		return b.gather(t, size, false)
	})
	bufferedMethod(c, "readline(size=-1, /)", "readline of", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		return b.gather(t, sizeArgument(t, a[0]), true)
	})
	bufferedMethod(c, "read1(size=-1, /)", "read of", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		size := t.Index(a[0])
		if size < 0 {
			size = b.size
		}
		b.fill(t, size)
		return o.Bytes(strings.Clone(b.take(size)))
	})
	bufferedMethod(c, "peek(size=0, /)", "peek of", func(t *o.Thread, b *buffered, _ []o.Value) o.Value {
		b.fill(t, b.size)
		return o.Bytes(b.unread)
	})
}

func defineWriting(c *o.Class) {
	bufferedMethod(c, "write(buffer, /)", "write to", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		content := o.BytesLike(a[0])
		b.write(t, content)
		return o.Int(len(content))
	})
	bufferedMethod(c, "flush()", "flush of", func(t *o.Thread, b *buffered, _ []o.Value) o.Value {
		b.drain(t)
		if b.rewind(t); b.file != nil {
			b.file.flush(t)
		}
		return o.None
	})
	bufferedMethod(c, "truncate(pos=None, /)", "truncate of", func(t *o.Thread, b *buffered, a []o.Value) o.Value {
		b.drain(t)
		b.rewind(t)
		return b.ask(t, "truncate", a[0])
	})
}
