package zlib

import (
	"encoding/binary"
	"hash/crc32"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/zlib/deflate"
)

const (
	defaultLevel       = 6
	bestLevel          = 9
	defaultMemoryLevel = 8
)

// compressor wraps a deflate stream in its container.
type compressor struct {
	// encoder is nil once the stream is finished.
	encoder *deflate.Encoder
	wrapper container
	// header is empty once it is written.
	header         string
	checksum, size uint32
}

func (*compressor) Type() *o.Type { return compressorClass.AsType() }

// newCompressor returns nil for bad options. Their WindowBits is Python's wbits, which also names the container.
func newCompressor(t *o.Thread, options deflate.Options, preset []byte) *compressor {
	wrapper, window, ok := readWindowBits(options.WindowBits)
	if window == 8 && wrapper == zlibContainer {
		window++
	}
	if options.WindowBits = window; options.Level == -1 {
		options.Level = defaultLevel
	}
	if !ok || window <= 8 || wrapper == eitherContainer || options.Level < 0 || options.Level > bestLevel ||
		options.MemoryLevel < 1 || options.MemoryLevel > 9 || options.Strategy < 0 || options.Strategy > deflate.FixedCodes {
		return nil
	}
	c := &compressor{encoder: deflate.NewEncoder(t, options, string(preset)), wrapper: wrapper}
	switch {
	case wrapper == zlibContainer:
		c.header, c.checksum = zlibHeader(t, options, string(preset)), 1
	case wrapper == gzipContainer && preset != nil:
		panic(o.ValueError.Errorf("Invalid dictionary"))
	case wrapper == gzipContainer:
		c.header = gzipHeader(options)
	}
	return c
}

func isFastest(options deflate.Options) bool {
	return options.Level < 2 || options.Strategy >= deflate.HuffmanOnly
}

// zlibHeader follows RFC 1950.
func zlibHeader(t *o.Thread, options deflate.Options, preset string) string {
	fields := uint16(options.WindowBits-8)<<12 | deflated<<8
	switch {
	case isFastest(options):
	case options.Level < defaultLevel:
		fields |= 1 << 6
	case options.Level == defaultLevel:
		fields |= 2 << 6
	default:
		fields |= 3 << 6
	}
	var presetSum []byte
	if preset != "" {
		fields, presetSum = fields|1<<5, binary.BigEndian.AppendUint32(nil, adler32(t, 1, preset))
	}
	return string(binary.BigEndian.AppendUint16(nil, fields+31-fields%31)) + string(presetSum)
}

// gzipHeader follows RFC 1952. It has no time, and names Unix as the system.
func gzipHeader(options deflate.Options) string {
	speed := "\x00"
	if options.Level == bestLevel {
		speed = "\x02"
	} else if isFastest(options) {
		speed = "\x04"
	}
	return "\x1f\x8b\x08\x00\x00\x00\x00\x00" + speed + "\x03"
}

func inconsistent(doing string) *o.Exception {
	return errorClass.Errorf("Error -2 while %s: inconsistent stream state", doing)
}

func (c *compressor) encode(t *o.Thread, data string, flush deflate.Flush) o.Value {
	// The stream counts as finished meanwhile, so that a limit can't leave it half updated.
	encoder := c.encoder
	c.encoder = nil
	out := encoder.Encode([]byte(c.header), data, flush)
	c.header, c.size = "", c.size+uint32(len(data))
	switch c.wrapper {
	case zlibContainer:
		if c.checksum = adler32(t, c.checksum, data); flush == deflate.Finish {
			out = binary.BigEndian.AppendUint32(out, c.checksum)
		}
	case gzipContainer:
		for ; data != ""; data = data[min(len(data), pieceSize):] {
			t.Tick()
			c.checksum = crc32.Update(c.checksum, crc32.IEEETable, []byte(data[:min(len(data), pieceSize)]))
		}
		if flush == deflate.Finish {
			out = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(out, c.checksum), c.size)
		}
	}
	if flush != deflate.Finish {
		c.encoder = encoder
	}
	return o.Bytes(out)
}

func defineCompressor(c *o.Class) {
	o.Method(c, "compress(data, /)", func(t *o.Thread, self *compressor, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		if self.encoder == nil {
			panic(inconsistent("compressing data"))
		}
		return self.encode(t, data, deflate.NoFlush)
	})
	o.Method(c, "flush(mode=4, /)", func(t *o.Thread, self *compressor, a []o.Value) o.Value {
		mode := deflate.Flush(t.Index(a[0]))
		if mode == deflate.NoFlush {
			return o.Bytes("")
		}
		if self.encoder == nil || mode < 0 || mode > deflate.BlockFlush {
			panic(inconsistent("flushing"))
		}
		return self.encode(t, "", mode)
	})
	for _, signature := range copyMethods() {
		o.Method(c, signature, func(_ *o.Thread, self *compressor, _ []o.Value) o.Value {
			if self.encoder == nil {
				panic(o.ValueError.Errorf("Inconsistent stream state"))
			}
			twin := *self
			twin.encoder = self.encoder.Clone()
			return &twin
		})
	}
}
