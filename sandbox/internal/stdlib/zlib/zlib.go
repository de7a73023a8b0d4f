// Package zlib is Python's zlib module.
package zlib

import (
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/binascii"
)

var (
	errorClass        = o.NewClass("zlib.error", o.ExceptionClass)
	compressorClass   = o.NewClass("zlib.Compress").Final()
	decompressorClass = o.NewClass("zlib.Decompress").Final()
)

func init() {
	o.RegisterModule("zlib", load)
	compressorClass.Define(defineCompressor)
	decompressorClass.Define(defineDecompressor)
}

const (
	deflated      = 8
	maxWindowBits = 15
	// pieceSize is how much is done between two ticks.
	pieceSize = 1 << 15
)

func load(_ *o.Thread, m *o.Module) {
	m.Classes(errorClass)
	m.Unsupported("ZLIB_VERSION", "ZLIB_RUNTIME_VERSION")
	for _, constant := range []struct {
		name  string
		value o.Int
	}{
		{"DEFLATED", deflated}, {"MAX_WBITS", maxWindowBits}, {"DEF_BUF_SIZE", 16384}, {"DEF_MEM_LEVEL", defaultMemoryLevel},
		{"Z_DEFAULT_COMPRESSION", -1}, {"Z_NO_COMPRESSION", 0}, {"Z_BEST_SPEED", 1}, {"Z_BEST_COMPRESSION", 9},
		{"Z_DEFAULT_STRATEGY", 0}, {"Z_FILTERED", 1}, {"Z_HUFFMAN_ONLY", 2}, {"Z_RLE", 3}, {"Z_FIXED", 4},
		{"Z_NO_FLUSH", 0}, {"Z_PARTIAL_FLUSH", 1}, {"Z_SYNC_FLUSH", 2}, {"Z_FULL_FLUSH", 3},
		{"Z_FINISH", 4}, {"Z_BLOCK", 5}, {"Z_TREES", 6},
	} {
		m.Set(constant.name, constant.value)
	}
	m.Func("crc32(data, value=0, /)", binascii.CRC32)
	m.Func("adler32(data, value=1, /)", func(t *o.Thread, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		return o.Int(adler32(t, binascii.Checksum(t, a[1]), data))
	})
	m.Func("compress(data, /, level=-1, wbits=15)", func(t *o.Thread, a []o.Value) o.Value {
		data := o.BytesLike(a[0])
		c := newCompressor(t, options{level: t.Index(a[1]), wbits: t.Index(a[2]), memoryLevel: defaultMemoryLevel})
		if c == nil {
			panic(errorClass.Errorf("Bad compression level"))
		}
		return c.encode(t, data, finishFlush)
	})
	m.Func("compressobj(level=-1, method=8, wbits=15, memLevel=8, strategy=0, zdict=None)", func(t *o.Thread, a []o.Value) o.Value {
		level, method, wbits, memoryLevel, strategy, preset := a[0], a[1], a[2], a[3], a[4], a[5]
		c := newCompressor(t, options{t.Index(level), t.Index(wbits), t.Index(memoryLevel), t.Index(strategy), dictionary(preset)})
		if c == nil || t.Index(method) != deflated {
			panic(o.ValueError.Errorf("Invalid initialization option"))
		}
		return c
	})
	m.Func("decompress(data, /, wbits=15, bufsize=16384)", func(t *o.Thread, a []o.Value) o.Value {
		data, d := o.BytesLike(a[0]), newDecompressor(t.Index(a[1]), nil)
		if t.Index(a[2]) < 0 {
			panic(o.ValueError.Errorf("bufsize must be non-negative"))
		}
		if d == nil {
			panic(errorClass.Errorf("Error -2 while preparing to decompress data: inconsistent stream state"))
		}
		out := d.inflate(t, data, math.MaxInt)
		if !d.isFinished {
			panic(errorClass.Errorf("Error -5 while decompressing data: incomplete or truncated stream"))
		}
		return out
	})
	m.Func("decompressobj(wbits=15, zdict=b'')", func(t *o.Thread, a []o.Value) o.Value {
		d := newDecompressor(t.Index(a[0]), dictionary(a[1]))
		if d == nil {
			panic(o.ValueError.Errorf("Invalid initialization option"))
		}
		return d
	})
}

func copyMethods() []string { return []string{"copy()", "__copy__()", "__deepcopy__(memo, /)"} }

func dictionary(v o.Value) []byte {
	if o.IsNone(v) {
		return nil
	}
	return []byte(o.BytesLike(v))
}

// adler32 is written out because hash/adler32 can't start from a given sum.
func adler32(t *o.Thread, start uint32, data string) uint32 {
	const modulus = 65521
	low, high := uint64(start&0xffff), uint64(start>>16)
	for i := range len(data) {
		low += uint64(data[i])
		if high += low; i%pieceSize == 0 {
			t.Tick()
			low, high = low%modulus, high%modulus
		}
	}
	return uint32(high%modulus<<16 | low%modulus)
}

// container is what wraps the deflated data.
type container uint8

const (
	zlibContainer container = iota
	gzipContainer
	eitherContainer
	noContainer
)

// readWindowBits parts wbits into a container and the size of the window, where 0 leaves that to the header.
func readWindowBits(wbits int) (wrapper container, window int, ok bool) {
	if wbits < 0 {
		return noContainer, -wbits, wbits <= -8 && wbits >= -maxWindowBits
	}
	window = wbits % 16
	return container(wbits / 16), window, wbits < 48 && (window == 0 || window >= 8)
}
