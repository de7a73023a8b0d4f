package archive

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"hash/crc32"
	"hash/crc64"
	"io"
	"slices"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const xzMagic = "\xfd7zXZ\x00"

// xzStream reads the container of one stream, as "The .xz File Format" lays it out, and leaves the blocks' data to the library.
// The library's own reader of it allocates whatever dictionary a block asks for, and reads on past the stream's end.
type xzStream struct {
	*lzmaStream
	block *xzBlock
	// records is what the index must say of the blocks so far.
	records    []byte
	blockCount uint64
}

type xzBlock struct {
	data *lzma.Reader2
	// sum is nil if the stream has no check.
	sum hash.Hash
	// start and dataStart are positions in the input.
	start, dataStart int64
	size             uint64
	// The stated sizes are nil if the header has none.
	statedPackedSize, statedSize *uint64
}

func (s *lzmaStream) openXZ() (io.Reader, error) {
	if err := s.input.expect([]byte(xzMagic), errFormat); err != nil {
		return nil, err
	}
	flags, err := s.input.take(2 + crc32.Size)
	switch {
	case err != nil:
		return nil, err
	case !endsWithItsCRC(flags):
		return nil, errCorrupt
	case flags[0] != 0 || flags[1] >= unknownCheck:
		return nil, errOptions
	case !isKnownCheck(int(flags[1])):
		return nil, errCheck
	}
	s.check = flags[1]
	return &xzStream{lzmaStream: s}, nil
}

func isKnownCheck(check int) bool {
	return slices.Contains([]int{int(xz.None), int(xz.CRC32), int(xz.CRC64), int(xz.SHA256)}, check)
}

func crcOf(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}

func endsWithItsCRC(data []byte) bool {
	return bytes.HasSuffix(data, crcOf(data[:len(data)-crc32.Size]))
}

// padding is the zeros that bring a length to a multiple of four.
func padding(length int64) []byte { return make([]byte, -length&3) }

func (x *xzStream) Read(target []byte) (int, error) {
	if x.block == nil {
		return 0, x.startBlock()
	} else if x.block.data == nil {
		return 0, x.endBlock()
	}
	b := x.block
	count, err := b.data.Read(target)
	if b.size += uint64(count); b.sum != nil {
		b.sum.Write(target[:count])
	}
	if err != io.EOF {
		return count, err
	} else if !b.data.EOS() {
		return 0, errCorrupt
	}
	// The last data is held back until it is checked, unless that means waiting for input. Up to 3 bytes pad it.
	if b.data = nil; b.sum != nil && len(x.input.unread) >= 3+b.sum.Size() {
		if err := x.endBlock(); err != nil {
			return 0, err
		}
	}
	return count, nil
}

// startBlock gives io.EOF if the stream ends instead, as it should.
func (x *xzStream) startBlock() error {
	b := &xzBlock{start: x.input.taken}
	words, err := x.input.ReadByte()
	if err != nil {
		return err
	} else if words == 0 {
		return x.end()
	}
	rest, err := x.input.take(4*int(words) + 3)
	if err != nil {
		return err
	} else if !endsWithItsCRC(append([]byte{words}, rest...)) {
		return errCorrupt
	}
	stated, err := b.readHeader(bytes.NewBuffer(rest[:len(rest)-crc32.Size]))
	if err != nil {
		return err
	}
	dictionary, err := x.reserveDictionary(stated, sizeOfChunks(x.input.unread))
	if err != nil {
		return err
	}
	switch x.check {
	case xz.CRC32:
		b.sum = crc32.NewIEEE()
	case xz.CRC64:
		b.sum = crc64.New(crc64.MakeTable(crc64.ECMA))
	case xz.SHA256:
		b.sum = sha256.New()
	}
	b.dataStart, x.block = x.input.taken, b
	b.data, err = lzma.Reader2Config{DictCap: dictionary}.NewReader2(x.input)
	return err
}

// readHeader returns the size of the dictionary.
func (b *xzBlock) readHeader(fields *bytes.Buffer) (int64, error) {
	const moreFilters, reserved, hasPackedSize, lzma2Filter = 0x03, 0x3c, 0x40, "\x21\x01"
	flags := fields.Next(1)[0]
	for i, stated := range []**uint64{&b.statedPackedSize, &b.statedSize} {
		if flags&(hasPackedSize<<i) != 0 {
			size, err := binary.ReadUvarint(fields)
			if err != nil {
				return 0, errCorrupt
			}
			*stated = &size
		}
	}
	if flags&moreFilters != 0 {
		panic(o.Unsupported("an xz stream with a filter besides LZMA2, such as BCJ or delta,"))
	}
	if flags&reserved != 0 || string(fields.Next(2)) != lzma2Filter || fields.Len() == 0 {
		return 0, errOptions
	}
	size, err := lzma.DecodeDictCap(fields.Next(1)[0])
	if err != nil || len(bytes.Trim(fields.Bytes(), "\x00")) > 0 {
		return 0, errOptions
	}
	return size, nil
}

// sizeOfChunks adds up the sizes that LZMA2's chunks state, and the library holds them to. It is unknownSize unless data has them all.
func sizeOfChunks(data string) (size int64) {
	const isPacked, hasProperties, packedHeader, plainHeader = 0x80, 0xc0, 5, 3
	for at := 0; at+packedHeader <= len(data); {
		control, low := data[at], (int(data[at+1])<<8|int(data[at+2]))+1
		switch {
		case control == 0:
			return size
		case control < isPacked:
			size, at = size+int64(low), at+plainHeader+low
		default:
			size, at = size+int64(control&0x1f)<<16+int64(low), at+packedHeader+(int(data[at+3])<<8|int(data[at+4]))+1
			if control >= hasProperties {
				at++
			}
		}
	}
	return unknownSize
}

func (x *xzStream) endBlock() error {
	b := x.block
	packedSize := x.input.taken - b.dataStart
	if b.statedPackedSize != nil && *b.statedPackedSize != uint64(packedSize) || b.statedSize != nil && *b.statedSize != b.size {
		return errCorrupt
	}
	var sum []byte
	if b.sum != nil {
		// Go gives a CRC with its high byte first.
		if sum = b.sum.Sum(nil); x.check != xz.SHA256 {
			slices.Reverse(sum)
		}
	}
	x.input.thread.Reserve(len(x.records), 2)
	x.records = binary.AppendUvarint(binary.AppendUvarint(x.records, uint64(x.input.taken-b.start)+uint64(len(sum))), b.size)
	x.block, x.blockCount = nil, x.blockCount+1
	return x.input.expect(append(padding(packedSize), sum...), errCorrupt)
}

// end checks the index, whose first byte has been taken, and the footer. The blocks fix every byte of both.
func (x *xzStream) end() error {
	index := append(binary.AppendUvarint([]byte{0}, x.blockCount), x.records...)
	index = append(index, padding(int64(len(index)))...)
	footer := append(binary.LittleEndian.AppendUint32(nil, uint32(len(index)/4)), 0, x.check)
	if err := x.input.expect(slices.Concat(index[1:], crcOf(index), crcOf(footer), footer, []byte("YZ")), errCorrupt); err != nil {
		return err
	}
	return io.EOF
}
