// Package archive is the native part of gzip, bz2, lzma, zipfile and tarfile: Go's readers and writers on a snippet's streams.
package archive

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var expanderClass = o.NewClass("_archive.Expander").Final()

func init() {
	expanderClass.Define(defineExpander)
	compressorClass.Define(defineCompressor)
	decompressorClass.Define(defineDecompressor)
	o.RegisterModule("_archive", func(_ *o.Thread, m *o.Module) {
		m.Func("expander(kind, read, memlimit=None, /)", newExpander)
		m.Func("compressor(kind, option, /)", newCompressor)
		m.Func("decompressor(kind, memlimit=None, /)", newDecompressor)
		m.Func("read_tar_header(read, /)", readTarHeader)
		m.Func("tar_header(member, format, /)", tarHeader)
		m.Func("tar_global_header(records, /)", tarGlobalHeader)
	})
}

// pieceSize is how much is expanded between ticks.
const pieceSize = 64 << 10

// source reads by calling a snippet's function, whose exceptions pass through the library.
type source struct {
	thread *o.Thread
	read   o.Value
}

func (s source) next(most int) string {
	s.thread.Enter("")
	data := o.BytesLike(s.thread.Call(s.read, o.Int(most)))
	if s.thread.Leave(); len(data) > most {
		panic(o.OSError.Errorf("read() returned more than the %d bytes that were asked for", most))
	}
	return data
}

func (s source) Read(target []byte) (int, error) {
	if data := s.next(len(target)); data != "" {
		return copy(target, data), nil
	}
	return 0, io.EOF
}

// expander reads compressed data.
type expander struct {
	kind   string
	reader io.Reader
	// isBroken is set while reading, so that it stays set if an exception passes through the library.
	isBroken bool
}

func (*expander) Type() *o.Type { return expanderClass.AsType() }

func newExpander(t *o.Thread, a []o.Value) o.Value {
	e, read, memlimit := &expander{kind: o.Text(a[0], "the kind")}, a[1], a[2]
	switch e.kind {
	case "gzip":
		e.reader = &gzipMembers{thread: t, input: bufio.NewReaderSize(source{t, read}, pieceSize)}
	case "deflate":
		e.reader = flate.NewReader(bufio.NewReaderSize(source{t, read}, pieceSize))
	case bzip2Kind:
		input := feedFrom(t, read)
		e.reader = newConcatenated(input, func() io.Reader { return newBzip2Stream(input) })
	case xzKind, aloneKind, eitherKind:
		input, limit := feedFrom(t, read), dictionaryLimit(t, memlimit)
		e.reader = newConcatenated(input, func() io.Reader { return newLZMAStream(input, e.kind, limit) })
	default:
		panic(unknownKind(e.kind))
	}
	return e
}

func unknownKind(kind string) *o.Exception {
	return o.ValueError.Errorf("unknown kind of compression: %s", kind)
}

// gzipMembers differs from the library's reader of several members in taking empty input, and zeros after a member.
type gzipMembers struct {
	thread    *o.Thread
	input     *bufio.Reader
	member    gzip.Reader
	isInside  bool
	hasMember bool
}

func (g *gzipMembers) Read(target []byte) (count int, err error) {
	for !g.isInside {
		g.thread.Tick()
		switch magic, _ := g.input.Peek(2); {
		case len(magic) == 0:
			return 0, io.EOF
		case magic[0] == 0 && g.hasMember:
			_, _ = g.input.Discard(1) // It was just seen.
		case string(magic) != "\x1f\x8b":
			panic(moduleError(g.thread, "gzip", "BadGzipFile", "Not a gzipped file ("+g.thread.Repr(o.Bytes(magic))+")"))
		default:
			if err := g.member.Reset(g.input); err != nil {
				return 0, err
			}
			g.member.Multistream(false)
			g.isInside, g.hasMember = true, true
		}
	}
	if count, err = g.member.Read(target); err == io.EOF {
		g.isInside, err = false, nil
	}
	return count, err
}

func moduleError(t *o.Thread, module, class, message string) *o.Exception {
	return t.ExceptionFrom(t.CallMethod(t.Env.Import(module), class, o.NewStr(message)))
}

func explain(t *o.Thread, kind string, err error) *o.Exception {
	// A feed reports its own end, so any other that its reader meets is that of a damaged chunk or block.
	switch isLZMA := kind == xzKind || kind == aloneKind || kind == eitherKind; {
	case isLZMA && !errors.Is(err, errTruncated):
		return explainLZMA(t, err)
	case errors.Is(err, errTruncated) || kind != bzip2Kind && errors.Is(err, io.ErrUnexpectedEOF):
		return o.EOFError.Errorf("Compressed file ended before the end-of-stream marker was reached")
	case kind == bzip2Kind:
		return o.OSError.Errorf("Invalid data stream")
	case errors.Is(err, gzip.ErrChecksum):
		return moduleError(t, "gzip", "BadGzipFile", "CRC check failed")
	case errors.Is(err, gzip.ErrHeader):
		return moduleError(t, "gzip", "BadGzipFile", "Unknown compression method")
	}
	return moduleError(t, "zlib", "error", "Error -3 while decompressing data: invalid compressed data")
}

func brokenStream() *o.Exception {
	return o.OSError.Errorf("the compressed stream can't be read on after an error")
}

// read returns some bytes, up to most, and none only at the end.
func (e *expander) read(t *o.Thread, most int) o.Value {
	if e.isBroken {
		panic(brokenStream())
	}
	piece := make([]byte, max(0, min(most, pieceSize)))
	var count int
	var err error
	for e.isBroken = true; count == 0 && err == nil && len(piece) > 0; t.Tick() {
		count, err = e.reader.Read(piece)
	}
	// Data that came with an error goes first.
	if e.isBroken = false; count == 0 && err != nil && err != io.EOF {
		panic(explain(t, e.kind, err))
	} else if err != nil {
		e.reader = failing{err}
	}
	return o.Bytes(piece[:count])
}

// failing repeats the error that ended a stream.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

func defineExpander(c *o.Class) {
	o.Method(c, "read(most, /)", func(t *o.Thread, e *expander, a []o.Value) o.Value { return e.read(t, t.Index(a[0])) })
}
