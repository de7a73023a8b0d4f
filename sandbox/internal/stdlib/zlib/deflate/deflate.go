// Package deflate writes RFC 1951 streams, making the choices that zlib 1.2.13 makes under CPython.
// Go's compress/flate chooses otherwise, and snippets print the sizes.
package deflate

import "slices"

// Limits stops the work by panicking. An Encoder that was stopped must not be used again.
type Limits interface {
	Tick()
	Reserve(count, size int)
}

// Strategy narrows the search for matches, or the choice of codes. The values are Python's.
type Strategy int

// The strategies.
const (
	DefaultStrategy Strategy = iota
	Filtered
	HuffmanOnly
	RunsOnly
	FixedCodes
)

// Flush says how much of the input must come out now. The values are Python's.
type Flush int

// The modes of flushing.
const (
	NoFlush Flush = iota
	PartialFlush
	SyncFlush
	FullFlush
	Finish
	BlockFlush
)

func (f Flush) strength() int {
	if f == BlockFlush {
		return 1
	}
	return 2 * int(f)
}

// Options must be valid: Level 0 to 9, WindowBits 9 to 15, MemoryLevel 1 to 9.
type Options struct {
	Level, WindowBits, MemoryLevel int
	Strategy                       Strategy
}

// Encoder is one stream.
type Encoder struct {
	limits  Limits
	options Options
	window
	out bitWriter

	// symbols is the block being gathered, which began at blockStart. That is negative once it has slid out of the window.
	symbols    []symbol
	maxSymbols int
	blockStart int

	// held is a match, or if too short a literal, that starts one byte back and waits to see whether the next is better.
	held      match
	isHolding bool

	lastFlush Flush
}

// NewEncoder starts a stream whose matches may reach back into preset.
func NewEncoder(limits Limits, options Options, preset string) *Encoder {
	e := &Encoder{limits: limits, options: options, maxSymbols: 1<<(options.MemoryLevel+6) - 1, lastFlush: -1}
	e.window = newWindow(options.WindowBits, options.MemoryLevel+7)
	e.input = preset[max(0, len(preset)-e.size):]
	e.refill()
	for ; e.ahead >= shortestMatch; e.advance(1) {
		e.index(e.position)
	}
	e.unindexed = e.ahead
	e.advance(e.ahead)
	e.blockStart = e.position
	return e
}

// Clone returns an independent Encoder in the same state.
func (e *Encoder) Clone() *Encoder {
	twin := *e
	twin.text, twin.latest, twin.earlier = slices.Clone(e.text), slices.Clone(e.latest), slices.Clone(e.earlier)
	twin.symbols = slices.Clone(e.symbols)
	return &twin
}

// Encode takes more input, and returns header followed by the bytes that are ready.
func (e *Encoder) Encode(header []byte, input string, flush Flush) []byte {
	isRedundant := input == "" && flush != Finish && flush.strength() <= e.lastFlush.strength()
	if e.lastFlush = flush; isRedundant {
		return header
	}
	e.input, e.out.bytes = input, header
	for {
		var isDrained bool
		bufferEnd := outputBufferEnd(len(e.out.bytes))
		if e.options.Level == 0 {
			isDrained = e.store(flush, bufferEnd)
		} else {
			isDrained = e.compress(flush)
			bufferEnd = outputBufferEnd(len(e.out.bytes))
		}
		if isDrained && flush == Finish {
			break
		}
		if isDrained {
			e.markFlush(flush)
		}
		if len(e.out.bytes) < bufferEnd {
			break
		}
	}
	out := e.out.bytes
	e.input, e.out.bytes = "", nil
	return out
}

// outputBufferEnd is where the buffer ends that CPython would be filling after so many bytes. It shows in the stream:
// level 0 cuts its blocks to fit, and a flush whose mark fills the buffer is done again.
func outputBufferEnd(written int) int {
	end := 0
	for _, kibibytes := range [...]int{32, 64, 256, 1 << 10, 4 << 10, 8 << 10, 16 << 10, 16 << 10,
		32 << 10, 32 << 10, 32 << 10, 32 << 10, 64 << 10, 64 << 10, 128 << 10, 128 << 10} {
		if end += kibibytes << 10; end > written {
			return end
		}
	}
	const largest = 256 << 20
	return end + ((written-end)/largest+1)*largest
}

// markFlush writes the empty block that lets a reader get at everything before it.
func (e *Encoder) markFlush(flush Flush) {
	switch flush {
	case PartialFlush:
		e.out.startBlock(fixedBlock, false)
		e.out.writeCode(fixedLiteral(endOfBlock))
	case SyncFlush:
		e.startStored(0, false)
	case FullFlush:
		e.startStored(0, false)
		clear(e.latest)
		e.position, e.blockStart, e.unindexed = 0, 0, 0
	}
}

// grow makes room for size more bytes of output.
func (e *Encoder) grow(size int) {
	if size > cap(e.out.bytes)-len(e.out.bytes) {
		// The old bytes and their copy exist together.
		e.limits.Reserve(len(e.out.bytes)+size, 2)
		e.out.bytes = slices.Grow(e.out.bytes, size)
	}
}
