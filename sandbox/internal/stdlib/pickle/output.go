package pickle

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

// A frame ends once it has frameSize bytes. One under leastFramed gets no header.
const frameSize, leastFramed = 1 << 16, 4

// output is the bytes of one pickle: those that are final, and the frame that is being filled.
type output struct {
	done     *o.Builder
	frame    []byte
	isFramed bool
}

func (w *output) op(codes ...byte) { w.frame = append(w.frame, codes...) }

func (w *output) line(code byte, text string) {
	w.op(code)
	w.payload(text)
	w.op('\n')
}

func (w *output) numbered(code byte, size int, n uint64) {
	w.frame = binary.LittleEndian.AppendUint64(append(w.frame, code), n)[:len(w.frame)+1+size]
}

// counted writes data after its length. Long data stands outside the frames, with its header.
func (w *output) counted(code byte, size int, data string) {
	isLong := len(data) >= frameSize
	if isLong {
		w.endFrame(w.isFramed)
	}
	w.numbered(code, size, uint64(len(data)))
	w.payload(data)
}

func (w *output) payload(data string) {
	if len(data) < frameSize {
		w.frame = append(w.frame, data...)
		return
	}
	w.endFrame(false)
	w.done.Add(data)
}

func (w *output) endFrame(hasHeader bool) {
	if hasHeader && len(w.frame) >= leastFramed {
		w.done.Add(string(binary.LittleEndian.AppendUint64([]byte{opFrame}, uint64(len(w.frame)))))
	}
	w.done.Add(o.TextOf(w.frame))
	w.frame = w.frame[:0]
}

func (p *pickler) saveInt(v o.Value) {
	switch n, isSmall := v.(o.Int); {
	case isSmall && n == o.Int(int32(n)) && p.protocol == 0:
		p.line(opInt, strconv.Itoa(int(n)))
	case isSmall && n == o.Int(uint8(n)):
		p.op(opBinInt1, byte(n))
	case isSmall && n == o.Int(uint16(n)):
		p.numbered(opBinInt2, 2, uint64(n))
	case isSmall && n == o.Int(int32(n)):
		p.numbered(opBinInt, 4, uint64(n))
	case p.protocol < 2:
		p.line(opLong, p.t.Repr(v)+"L")
	default:
		if data := twosComplement(o.BigOf(v)); len(data) <= math.MaxUint8 {
			p.counted(opLong1, 1, data)
		} else {
			p.counted(opLong4, 4, data)
		}
	}
}

// twosComplement is the fewest little-endian bytes that hold n with its sign.
func twosComplement(n *big.Int) string {
	size := n
	if n.Sign() < 0 {
		size = new(big.Int).Not(n)
	}
	data := size.FillBytes(make([]byte, size.BitLen()/8+1))
	for i := 0; n.Sign() < 0 && i < len(data); i++ {
		data[i] = ^data[i]
	}
	slices.Reverse(data)
	return string(data)
}

func (p *pickler) saveFloat(f o.Float) {
	if p.protocol == 0 {
		p.line(opFloat, p.t.Repr(f))
		return
	}
	p.frame = binary.BigEndian.AppendUint64(append(p.frame, opBinFloat), math.Float64bits(float64(f)))
}

func (p *pickler) saveBool(b o.Bool) {
	if p.protocol < 2 {
		p.line(opInt, "0"+strconv.Itoa(int(b.Int())))
		return
	}
	p.op(opNewFalse - byte(b.Int()))
}

func (p *pickler) saveStr(text string) {
	switch {
	case p.protocol == 0:
		p.t.Reserve(len(text), len(`\u0000`))
		text = strings.NewReplacer(`\`, `\u005c`, "\x00", `\u0000`, "\n", `\u000a`, "\r", `\u000d`, "\x1a", `\u001a`).Replace(text)
		p.line(opUnicode, codec.Encode(p.t, text, "raw-unicode-escape", "strict"))
	case p.protocol >= 4 && len(text) <= math.MaxUint8:
		p.counted(opShortBinUnicode, 1, text)
	default:
		p.counted(opBinUnicode, 4, text)
	}
}

func (p *pickler) saveBytes(data string) {
	switch t := p.t; {
	case p.protocol < 3 && data == "":
		p.call(o.BytesClass, o.EmptyTuple)
	case p.protocol < 3:
		p.call(t.GetAttr(t.Env.Import("codecs"), "encode"), o.NewTuple(o.NewStr(codec.Decode(t, data, "latin1", "strict")), t.Intern("latin1")))
	case len(data) <= math.MaxUint8:
		p.counted(opShortBinBytes, 1, data)
	default:
		p.counted(opBinBytes, 4, data)
	}
}

// indexed writes an operation on the memo, in its text, short or long form.
func (p *pickler) indexed(text, short, long byte, index int) {
	switch {
	case p.protocol == 0:
		p.line(text, strconv.Itoa(index))
	case index <= math.MaxUint8:
		p.op(short, byte(index))
	default:
		p.numbered(long, 4, uint64(index))
	}
}
