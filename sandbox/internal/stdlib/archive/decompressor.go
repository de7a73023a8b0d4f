package archive

import (
	"io"
	"iter"
	"math"
	"runtime"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var decompressorClass = o.NewClass("_archive.Decompressor").Final()

// decompressor expands one stream whose input comes in pieces. Go's readers ask for their input, so each
// runs as a coroutine, which waits there. A waiting one must not lead back to this value, or neither would be freed.
type decompressor struct {
	kind  string
	input *feed
	// lzma is nil for other kinds.
	lzma *lzmaStream
	// next gives some output, or none when the input has run out. Its error is io.EOF at the stream's end.
	next    func() (string, error, bool)
	stop    func()
	cleanup runtime.Cleanup

	ready                  string
	err                    error
	needsInput, isFinished bool
	// isBroken is set while expanding, so that it stays set if an exception passes through the library.
	isBroken bool
}

func (*decompressor) Type() *o.Type { return decompressorClass.AsType() }

func newDecompressor(t *o.Thread, a []o.Value) o.Value {
	kind, memoryLimit := o.Text(a[0], "the kind"), a[1]
	d := &decompressor{kind: kind, input: &feed{}, needsInput: true}
	var reader io.Reader
	switch kind {
	case xzKind, aloneKind, eitherKind:
		d.lzma = newLZMAStream(d.input, kind, dictionaryLimit(t, memoryLimit))
		reader = d.lzma
	case bzip2Kind:
		reader = newBzip2Stream(d.input)
	default:
		panic(unknownKind(kind))
	}
	o.State[abandoned](t).add(t)
	d.next, d.stop = iter.Pull2(piecesOf(reader, d.input))
	d.cleanup = runtime.AddCleanup(d, func(stop func()) { stop() }, d.stop)
	return d
}

// abandoned counts the decompressors that have not reached their end since the last collection. One that is let go of takes
// two to be freed, the first to stop its coroutine, so the heap's watchdog would take it for a live one.
type abandoned struct{ count int64 }

func (a *abandoned) add(t *o.Thread) {
	const usualSize = 8 << 20 // The default preset's dictionary. A bzip2 block takes half of that.
	if a.count*usualSize >= t.MemoryLimit()/4 {
		t.ClearDeadSlots()
		runtime.GC()
		a.count = 0
	}
	a.count++
}

func piecesOf(reader io.Reader, input *feed) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		isWanted := true
		input.refill = func() bool {
			for isWanted && input.unread == "" {
				isWanted = yield("", nil)
			}
			return isWanted
		}
		for piece := make([]byte, pieceSize); isWanted; {
			if count, err := reader.Read(piece); isWanted && (count > 0 || err != nil) {
				isWanted = yield(string(piece[:count]), err)
			}
		}
	}
}

func (d *decompressor) advance(t *o.Thread) {
	d.ready, d.err, _ = d.next()
	if d.needsInput = d.ready == "" && d.err == nil; d.err == nil {
		return
	}
	d.cleanup.Stop()
	d.stop()
	if d.next, d.stop, d.input.refill = nil, nil, nil; d.lzma != nil {
		d.lzma.body = nil
	}
	others := o.State[abandoned](t)
	others.count = max(0, others.count-1)
}

// decompress takes more input, and returns at most limit bytes.
func (d *decompressor) decompress(t *o.Thread, more string, limit int) o.Value {
	if d.isFinished && d.kind == bzip2Kind {
		panic(o.EOFError.Errorf("End of stream already reached"))
	} else if d.isFinished {
		panic(o.EOFError.Errorf("Already at end of stream"))
	} else if d.err != nil && d.err != io.EOF {
		panic(explain(t, d.kind, d.err))
	} else if d.isBroken {
		panic(brokenStream())
	}
	t.Reserve(len(d.input.unread)+len(more), 1)
	d.input.unread += more
	d.input.thread, d.isBroken, d.needsInput = t, true, false
	defer func() { d.input.thread = nil }()
	var pieces []string
	for size := 0; !d.needsInput && (d.ready == "" && d.err == nil || d.ready != "" && size < limit); t.Tick() {
		if d.ready == "" {
			d.advance(t)
		}
		count := min(len(d.ready), limit-size)
		pieces, d.ready, size = append(pieces, d.ready[:count]), d.ready[count:], size+count
		// The pieces and their join exist together. Refusing in time keeps a bomb catchable.
		t.Reserve(size, 3)
	}
	if d.err != nil && d.err != io.EOF {
		panic(explain(t, d.kind, d.err))
	}
	d.isFinished, d.isBroken = d.err != nil && d.ready == "", false
	return o.Bytes(strings.Join(pieces, ""))
}

func defineDecompressor(c *o.Class) {
	o.Getter(c, "eof", func(_ *o.Thread, d *decompressor) o.Value { return o.Bool(d.isFinished) })
	o.Getter(c, "needs_input", func(_ *o.Thread, d *decompressor) o.Value { return o.Bool(d.needsInput) })
	o.Getter(c, "unused_data", func(_ *o.Thread, d *decompressor) o.Value {
		if !d.isFinished {
			return o.Bytes("")
		}
		return o.Bytes(d.input.unread)
	})
	o.Getter(c, "check", func(_ *o.Thread, d *decompressor) o.Value {
		if d.lzma == nil {
			return o.None
		}
		return o.Int(d.lzma.check)
	})
	o.Method(c, "decompress(data, max_length, /)", func(t *o.Thread, d *decompressor, a []o.Value) o.Value {
		data, limit := o.BytesLike(a[0]), t.Index(a[1])
		if limit < 0 {
			limit = math.MaxInt
		}
		return d.decompress(t, data, limit)
	})
}
