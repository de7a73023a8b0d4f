package archive

import (
	"bytes"
	"io"
	"slices"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

var compressorClass = o.NewClass("_archive.Compressor").Final()

// writtenDictionary stands for every preset's. The library takes 9 bytes for each of its bytes, and 48 MiB for the default preset's.
const writtenDictionary = 1 << 20

// compressor writes one stream. It ticks only between calls of the library, so a stream that a limit
// interrupts can still be finished.
type compressor struct {
	// open makes a writer for at most so many bytes.
	open func(t *o.Thread, size int64) (io.WriteCloser, error)
	// writer is nil while all the input fits in first, since a short stream can do with a small one.
	writer     io.WriteCloser
	first      []byte
	output     bytes.Buffer
	isFinished bool
}

func (*compressor) Type() *o.Type { return compressorClass.AsType() }

// newCompressor takes as its option the check of an xz stream, or the level of a bzip2 stream.
func newCompressor(t *o.Thread, a []o.Value) o.Value {
	c, kind, option := &compressor{}, o.Text(a[0], "the kind"), t.Index(a[1])
	switch kind {
	case xzKind:
		if !isKnownCheck(option) {
			panic(explainLZMA(t, errCheck))
		}
		c.open = func(t *o.Thread, size int64) (io.WriteCloser, error) {
			return xz.WriterConfig{DictCap: dictionaryFor(t, size), CheckSum: byte(option), NoCheckSum: option == 0}.NewWriter(&c.output)
		}
	case aloneKind:
		c.open = func(t *o.Thread, size int64) (io.WriteCloser, error) {
			return lzma.WriterConfig{DictCap: dictionaryFor(t, size)}.NewWriter(&c.output)
		}
	case bzip2Kind:
		if option < 1 || option > 9 {
			panic(o.ValueError.Errorf("compresslevel must be between 1 and 9"))
		}
		c.open = func(t *o.Thread, size int64) (io.WriteCloser, error) {
			return newBzip2Writer(t, &c.output, option, size)
		}
	default:
		panic(unknownKind(kind))
	}
	return c
}

func dictionaryFor(t *o.Thread, size int64) int {
	if size <= pieceSize {
		return pieceSize
	}
	t.Reserve(writtenDictionary, 9)
	return writtenDictionary
}

// must stands where a library can fail only for bad options, or if its output does.
func must(err error) {
	if err != nil {
		panic(o.OSError.Errorf("compressing failed: %v", err))
	}
}

func (c *compressor) start(t *o.Thread, size int64) {
	writer, err := c.open(t, size)
	must(err)
	// A tick may have let another thread in.
	if c.writer == nil && !c.isFinished {
		_, err = writer.Write(c.first)
		c.writer, c.first = writer, nil
		must(err)
	}
}

func (c *compressor) requireUnfinished(message string) {
	if c.isFinished {
		panic(o.ValueError.Errorf("%s", message))
	}
}

func (c *compressor) compress(t *o.Thread, data string) {
	const flushed = "Compressor has been flushed"
	if c.requireUnfinished(flushed); c.writer == nil {
		if len(c.first)+len(data) <= pieceSize {
			c.first = append(c.first, data...)
			return
		}
		c.start(t, unknownSize)
	}
	for piece := range slices.Chunk(o.BytesOf(data, 0), pieceSize) {
		t.Tick()
		t.Reserve(c.output.Len(), 2)
		c.requireUnfinished(flushed)
		_, err := c.writer.Write(piece)
		must(err)
	}
}

func (c *compressor) finish(t *o.Thread) {
	if !c.isFinished && c.writer == nil {
		c.start(t, int64(len(c.first)))
	}
	if writer := c.writer; !c.isFinished {
		c.writer, c.isFinished = nil, true
		must(writer.Close())
	}
}

// send keeps each piece of output until it is written. A file takes one whole or not at all, so a limit leaves no gap in the stream.
func (c *compressor) send(t *o.Thread, write o.Value, isFile bool) {
	for c.output.Len() > 0 {
		t.Enter("")
		piece := o.Bytes(c.output.Bytes()[:min(c.output.Len(), pieceSize)])
		if isFile {
			files.Of(t).Shielded(func() { t.Call(write, piece) })
		} else {
			t.Call(write, piece)
		}
		c.output.Next(len(piece))
		t.Leave()
	}
}

func (c *compressor) takeOutput() o.Value { return o.Bytes(c.output.Next(c.output.Len())) }

func defineCompressor(class *o.Class) {
	o.Method(class, "compress(data, /)", func(t *o.Thread, c *compressor, a []o.Value) o.Value {
		c.compress(t, o.BytesLike(a[0]))
		return c.takeOutput()
	})
	o.Method(class, "flush()", func(t *o.Thread, c *compressor, _ []o.Value) o.Value {
		c.requireUnfinished("Repeated call to flush()")
		c.finish(t)
		return c.takeOutput()
	})
	o.Method(class, "compress_to(write, is_file, data, /)", func(t *o.Thread, c *compressor, a []o.Value) o.Value {
		write, isFile, data := a[0], t.Truth(a[1]), o.BytesLike(a[2])
		for piece := range slices.Chunk(o.BytesOf(data, 0), pieceSize) {
			c.compress(t, o.TextOf(piece))
			c.send(t, write, isFile)
		}
		return o.None
	})
	o.Method(class, "flush_to(write, is_file, /)", func(t *o.Thread, c *compressor, a []o.Value) o.Value {
		c.finish(t)
		c.send(t, a[0], t.Truth(a[1]))
		return o.None
	})
}
