package zlib

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

type flushingWriter interface {
	io.WriteCloser
	Flush() error
}

type compressor struct {
	thread *o.Thread
	// writer is nil once the stream is finished.
	writer flushingWriter
	out    *o.Builder
}

func (*compressor) Type() *o.Type { return compressorClass.AsType() }

// newCompressor returns nil for bad options.
func newCompressor(t *o.Thread, level, wbits int, preset []byte) *compressor {
	const unix = 3
	wrapper, window, ok := readWindowBits(wbits)
	if !ok || level < flate.DefaultCompression || level > flate.BestCompression || window == 0 || wrapper == eitherContainer {
		return nil
	}
	if window != maxWindowBits {
		panic(o.Unsupported("compressing with a window of fewer than 15 bits"))
	}
	c := &compressor{thread: t, out: t.NewBuilder()}
	var err error
	switch {
	case wrapper == noContainer:
		c.writer, err = flate.NewWriterDict(c, level, preset)
	case wrapper == zlibContainer:
		c.writer, err = zlib.NewWriterLevelDict(c, level, preset)
	case preset != nil:
		panic(o.ValueError.Errorf("Invalid dictionary"))
	default:
		var writer *gzip.Writer
		if writer, err = gzip.NewWriterLevel(c, level); err == nil {
			writer.OS, c.writer = unix, writer
		}
	}
	check(err)
	return c
}

func check(err error) {
	if err != nil {
		panic(errorClass.Errorf("Error -2 while compressing data: %s", err))
	}
}

// Write takes the library's output.
func (c *compressor) Write(data []byte) (int, error) {
	c.out.Add(string(data))
	return len(data), nil
}

// borrowWriter leaves the stream finished until the writer is put back, so that a limit reached
// in the middle of the library's work can't leave it half updated.
func (c *compressor) borrowWriter(doing string) flushingWriter {
	writer := c.writer
	if writer == nil {
		panic(errorClass.Errorf("Error -2 while %s: inconsistent stream state", doing))
	}
	c.writer = nil
	return writer
}

func (c *compressor) write(t *o.Thread, data string) {
	writer := c.borrowWriter("compressing data")
	for ; data != ""; data = data[min(len(data), pieceSize):] {
		t.Tick()
		_, err := io.WriteString(writer, data[:min(len(data), pieceSize)])
		check(err)
	}
	c.writer = writer
}

func (c *compressor) flush(mode int) o.Value {
	switch mode {
	case noFlush:
	case fullFlush:
		panic(o.Unsupported("zlib.Z_FULL_FLUSH"))
	case finish:
		check(c.borrowWriter("flushing").Close())
	default:
		writer := c.borrowWriter("flushing")
		check(writer.Flush())
		c.writer = writer
	}
	out := c.out.String()
	c.out = c.thread.NewBuilder()
	return o.Bytes(out)
}

func defineCompressor(c *o.Class) {
	o.Method(c, "compress(data, /)", func(t *o.Thread, self *compressor, a []o.Value) o.Value {
		self.write(t, o.BytesLike(a[0]))
		return self.flush(noFlush)
	})
	o.Method(c, "flush(mode=4, /)", func(t *o.Thread, self *compressor, a []o.Value) o.Value { return self.flush(t.Index(a[0])) })
	o.Method(c, "copy()", func(*o.Thread, *compressor, []o.Value) o.Value { panic(o.Unsupported("zlib.Compress.copy")) })
}
