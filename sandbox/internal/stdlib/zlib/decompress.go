package zlib

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"math"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// source feeds the library, which takes no more from a ByteReader than it needs.
type source struct {
	thread *o.Thread
	data   string
	at     int
}

func (s *source) ReadByte() (byte, error) {
	if s.thread.Tick(); s.at >= len(s.data) {
		return 0, io.EOF
	}
	s.at++
	return s.data[s.at-1], nil
}

func (s *source) Read(out []byte) (int, error) {
	if s.thread.Tick(); s.at >= len(s.data) {
		return 0, io.EOF
	}
	count := copy(out, s.data[s.at:])
	s.at += count
	return count, nil
}

// decompressor keeps all its input. Go's readers can't wait for more, so one that ran dry starts over
// and skips what was already delivered.
type decompressor struct {
	wrapper container
	window  int
	preset  []byte

	consumed, tail, unused string
	delivered              int
	isFinished             bool

	input  *source
	reader io.Reader
}

func (*decompressor) Type() *o.Type { return decompressorClass.AsType() }

// newDecompressor returns nil for bad options.
func newDecompressor(wbits int, preset []byte) *decompressor {
	wrapper, window, ok := readWindowBits(wbits)
	if !ok {
		return nil
	}
	return &decompressor{wrapper: wrapper, window: window, preset: preset}
}

func damaged(reason string) *o.Exception {
	return errorClass.Errorf("Error -3 while decompressing data: %s", reason)
}

func (d *decompressor) open() (io.Reader, error) {
	data := d.input.data
	isGzip := strings.HasPrefix(data, "\x1f\x8b")
	switch {
	case d.wrapper == noContainer:
		return flate.NewReaderDict(d.input, d.preset), nil
	case len(data) < 2:
		return nil, io.EOF
	case isGzip && d.wrapper != zlibContainer:
		reader, err := gzip.NewReader(d.input)
		if err == nil {
			reader.Multistream(false)
		}
		return reader, err
	case d.wrapper == gzipContainer || (int(data[0])<<8|int(data[1]))%31 != 0:
		return nil, zlib.ErrHeader
	case data[0]&0xf != deflated:
		panic(damaged("unknown compression method"))
	case int(data[0]>>4)+8 > d.window && d.window != 0:
		panic(damaged("invalid window size"))
	}
	return zlib.NewReaderDict(d.input, d.preset)
}

func explain(err error) *o.Exception {
	switch {
	case errors.Is(err, zlib.ErrHeader) || errors.Is(err, gzip.ErrHeader):
		return damaged("incorrect header check")
	case errors.Is(err, zlib.ErrChecksum) || errors.Is(err, gzip.ErrChecksum):
		return damaged("incorrect data check")
	case errors.Is(err, zlib.ErrDictionary):
		return errorClass.Errorf("Error 2 while decompressing data")
	}
	return damaged("invalid compressed data")
}

// inflate takes more input, and returns at most limit bytes.
func (d *decompressor) inflate(t *o.Thread, more string, limit int) o.Value {
	if d.isFinished {
		t.Reserve(len(d.unused)+len(more), 1)
		d.unused += more
		return o.Bytes("")
	}
	t.Reserve(len(d.consumed)+len(more), 1)
	reader, skipped := d.reader, 0
	d.reader = nil
	var err error
	if reader == nil || more != d.tail {
		d.input, skipped = &source{thread: t, data: d.consumed + more}, d.delivered
		if reader, err = d.open(); errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
	}
	var out []string
	size, piece := 0, make([]byte, pieceSize)
	for err == nil && size < limit {
		t.Tick()
		var count int
		if skipped > 0 {
			count, err = reader.Read(piece[:min(pieceSize, skipped)])
			skipped -= count
		} else {
			count, err = reader.Read(piece[:min(pieceSize, limit-size)])
			size += count
			// The pieces and their join exist together. Refusing in time keeps a bomb catchable.
			t.Reserve(size, 2)
			out = append(out, string(piece[:count]))
		}
	}
	data, end := d.input.data, d.input.at
	switch {
	case err == nil:
		// The library reads ahead. Holding a byte back tells the caller that there is more to come.
		end = max(min(end, len(data)-1), len(d.consumed))
		d.consumed, d.tail, d.reader = data[:end], data[end:], reader
	case errors.Is(err, io.EOF):
		d.consumed, d.tail, d.unused, d.isFinished, d.input = "", "", data[end:], true, nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		d.consumed, d.tail = data, ""
	default:
		panic(explain(err))
	}
	d.delivered += size
	return o.Bytes(strings.Join(out, ""))
}

func defineDecompressor(c *o.Class) {
	o.Getter(c, "eof", func(_ *o.Thread, d *decompressor) o.Value { return o.Bool(d.isFinished) })
	o.Getter(c, "unused_data", func(_ *o.Thread, d *decompressor) o.Value { return o.Bytes(d.unused) })
	o.Getter(c, "unconsumed_tail", func(_ *o.Thread, d *decompressor) o.Value { return o.Bytes(d.tail) })
	o.Method(c, "decompress(data, /, max_length=0)", func(t *o.Thread, d *decompressor, a []o.Value) o.Value {
		data, limit := o.BytesLike(a[0]), t.Index(a[1])
		if limit < 0 {
			panic(o.ValueError.Errorf("max_length must be non-negative"))
		} else if limit == 0 {
			limit = math.MaxInt
		}
		return d.inflate(t, data, limit)
	})
	o.Method(c, "flush(length=16384, /)", func(t *o.Thread, d *decompressor, a []o.Value) o.Value {
		if t.Index(a[0]) <= 0 {
			panic(o.ValueError.Errorf("length must be greater than zero"))
		}
		return d.inflate(t, d.tail, math.MaxInt)
	})
	for _, signature := range copyMethods() {
		o.Method(c, signature, func(_ *o.Thread, d *decompressor, _ []o.Value) o.Value {
			twin := *d
			twin.reader = nil
			return &twin
		})
	}
}
