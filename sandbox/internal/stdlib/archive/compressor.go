package archive

import (
	"bytes"
	"io"
	"slices"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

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
	if c.writer == nil {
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

func (c *compressor) takeOutput() o.Value { return o.Bytes(c.output.Next(c.output.Len())) }

func defineCompressor(class *o.Class) {
	o.Method(class, "compress(data, /)", func(t *o.Thread, c *compressor, a []o.Value) o.Value {
		c.compress(t, o.BytesLike(a[0]))
		return c.takeOutput()
	})
	o.Method(class, "flush()", func(t *o.Thread, c *compressor, _ []o.Value) o.Value {
		if c.requireUnfinished("Repeated call to flush()"); c.writer == nil {
			c.start(t, int64(len(c.first)))
		}
		writer := c.writer
		c.writer, c.isFinished = nil, true
		must(writer.Close())
		return c.takeOutput()
	})
}
