package zlib

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// The values of Python's constants.
const (
	defaultLevel, bestLevel                       = 6, 9
	defaultMemoryLevel                            = 8
	huffmanOnlyStrategy, lastStrategy             = 2, 4
	noFlush, fullFlush, finishFlush, largestFlush = 0, 3, 4, 5
)

// options are compressobj's. Go's compressor has no use for memoryLevel, and of the strategies only Huffman's.
type options struct {
	level, wbits, memoryLevel, strategy int
	preset                              []byte
}

// compressor wraps a deflate stream in its container.
type compressor struct {
	level   int
	wrapper container
	// writer is nil until there is something to write, and after a flush that forgets.
	writer  *flate.Writer
	pending *bytes.Buffer
	// history ends with the input that a match may still refer to. A new writer starts from it.
	history        []byte
	checksum, size uint32
	isFinished     bool
}

func (*compressor) Type() *o.Type { return compressorClass.AsType() }

// newCompressor returns nil for bad options.
func newCompressor(t *o.Thread, given options) *compressor {
	wrapper, window, ok := readWindowBits(given.wbits)
	if window == 8 && wrapper == zlibContainer {
		window++
	}
	if given.level == -1 {
		given.level = defaultLevel
	}
	if !ok || window <= 8 || wrapper == eitherContainer || given.level < 0 || given.level > bestLevel ||
		given.memoryLevel < 1 || given.memoryLevel > 9 || given.strategy < 0 || given.strategy > lastStrategy {
		return nil
	}
	c := &compressor{level: given.level, wrapper: wrapper, pending: &bytes.Buffer{}}
	// Go's matches reach back over the largest window, so a smaller one must do without them.
	if c.level > 0 && (window < maxWindowBits || given.strategy == huffmanOnlyStrategy) {
		c.level = flate.HuffmanOnly
	}
	switch c.remember(given.preset); {
	case wrapper == zlibContainer:
		c.checksum = 1
		c.pending.Write(zlibHeader(t, given, window))
	case wrapper == gzipContainer && given.preset != nil:
		panic(o.ValueError.Errorf("Invalid dictionary"))
	case wrapper == gzipContainer:
		// RFC 1952: no flags and no time, a hint of the speed, and Unix as the system.
		c.pending.Write([]byte{0x1f, 0x8b, deflated, 0, 0, 0, 0, 0, map[int]byte{0: 4, 1: 4, bestLevel: 2}[given.level], 3})
	}
	return c
}

// zlibHeader follows RFC 1950.
func zlibHeader(t *o.Thread, given options, window int) []byte {
	effort := [bestLevel + 1]uint16{0, 0, 1, 1, 1, 1, 2, 3, 3, 3}[given.level]
	fields := uint16(window-8)<<12 | deflated<<8 | effort<<6
	var presetSum []byte
	if len(given.preset) > 0 {
		fields, presetSum = fields|1<<5, binary.BigEndian.AppendUint32(nil, adler32(t, 1, string(given.preset)))
	}
	return append(binary.BigEndian.AppendUint16(nil, fields+31-fields%31), presetSum...)
}

func (c *compressor) remember(input []byte) {
	const window = 1 << maxWindowBits
	if c.history = append(c.history, input...); len(c.history) > 2*window {
		c.history = slices.Clone(c.history[len(c.history)-window:])
	}
}

// must stands where the library can fail only for a bad level, or if its output does.
func must(err error) {
	if err != nil {
		panic(errorClass.Errorf("Error -2 while compressing data: %v", err))
	}
}

// spareWriter holds the writer of the last stream that was finished. Making one takes a megabyte.
type spareWriter struct {
	writer *flate.Writer
	level  int
}

func (s *spareWriter) take(level int, out *bytes.Buffer) *flate.Writer {
	writer := s.writer
	if s.writer = nil; writer != nil && s.level == level {
		writer.Reset(out)
		return writer
	}
	writer, err := flate.NewWriter(out, level)
	must(err)
	return writer
}

func (c *compressor) stream(t *o.Thread) *flate.Writer {
	if c.writer == nil {
		writer := o.State[spareWriter](t).take(c.level, c.pending)
		if len(c.history) > 0 {
			// The reader has the history already, so what it compresses to is dropped.
			length := c.pending.Len()
			_, err := writer.Write(c.history)
			must(errors.Join(err, writer.Flush()))
			c.pending.Truncate(length)
		}
		c.writer = writer
	}
	return c.writer
}

func (c *compressor) encode(t *o.Thread, data string, flush int) o.Value {
	// The stream counts as finished meanwhile, so that a limit can't leave it half updated.
	c.isFinished = true
	for piece := range slices.Chunk(o.BytesOf(data, 0), pieceSize) {
		t.Tick()
		t.Reserve(c.pending.Len(), 2)
		_, err := c.stream(t).Write(piece)
		must(err)
		if c.remember(piece); c.wrapper == gzipContainer {
			c.checksum = crc32.Update(c.checksum, crc32.IEEETable, piece)
		} else if c.wrapper == zlibContainer {
			c.checksum = adler32(t, c.checksum, o.TextOf(piece))
		}
	}
	c.size += uint32(len(data))
	if flush == finishFlush {
		c.finish(t)
	} else if flush != noFlush {
		must(c.stream(t).Flush())
	}
	if c.isFinished = flush == finishFlush; c.isFinished || flush == fullFlush {
		c.writer, c.history = nil, nil
	}
	return o.Bytes(c.pending.Next(c.pending.Len()))
}

func (c *compressor) finish(t *o.Thread) {
	must(c.stream(t).Close())
	// Its output would stay alive with it, so only a short stream's writer is kept.
	if c.pending.Cap() <= pieceSize && !t.IsPlain {
		*o.State[spareWriter](t) = spareWriter{c.writer, c.level}
	}
	switch c.wrapper {
	case zlibContainer:
		c.pending.Write(binary.BigEndian.AppendUint32(nil, c.checksum))
	case gzipContainer:
		c.pending.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, c.checksum), c.size))
	}
}

// clone ends the current block, since Go's writer can't be copied. The twin starts its own from the history.
func (c *compressor) clone() *compressor {
	if c.writer != nil {
		must(c.writer.Flush())
	}
	twin := *c
	twin.writer, twin.pending, twin.history = nil, bytes.NewBuffer(slices.Clone(c.pending.Bytes())), slices.Clone(c.history)
	return &twin
}

func inconsistent(doing string) *o.Exception {
	return errorClass.Errorf("Error -2 while %s: inconsistent stream state", doing)
}

func defineCompressor(c *o.Class) {
	o.Method(c, "compress(data, /)", func(t *o.Thread, self *compressor, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		if self.isFinished {
			panic(inconsistent("compressing data"))
		}
		return self.encode(t, data, noFlush)
	})
	o.Method(c, "flush(mode=4, /)", func(t *o.Thread, self *compressor, a []o.Value) o.Value {
		mode := t.Index(a[0])
		if mode == noFlush {
			return o.Bytes("")
		}
		if self.isFinished || mode < 0 || mode > largestFlush {
			panic(inconsistent("flushing"))
		}
		return self.encode(t, "", mode)
	})
	for _, signature := range copyMethods() {
		o.Method(c, signature, func(_ *o.Thread, self *compressor, _ []o.Value) o.Value {
			if self.isFinished {
				panic(o.ValueError.Errorf("Inconsistent stream state"))
			}
			return self.clone()
		})
	}
}
