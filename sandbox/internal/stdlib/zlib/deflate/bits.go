package deflate

// bitWriter packs bits, lowest first. Fewer than 8 ever wait in pending.
type bitWriter struct {
	bytes   []byte
	pending uint32
	count   uint8
}

// code is a value with its width, ready to be written.
type code struct {
	bits  uint16
	width uint8
}

func (w *bitWriter) writeCode(c code) {
	w.pending |= uint32(c.bits) << (w.count & 7)
	for w.count += c.width; w.count >= 8; w.count -= 8 {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
}

func (w *bitWriter) write(value int, width uint8) { w.writeCode(code{uint16(value), width}) }

func (w *bitWriter) align() { w.write(0, -w.count&7) }

// The kinds of block.
const (
	storedBlock = iota
	fixedBlock
	dynamicBlock
)

const blockHeaderBits = 3

func (w *bitWriter) startBlock(kind int, isLast bool) {
	header := kind << 1
	if isLast {
		header++
	}
	w.write(header, blockHeaderBits)
}
