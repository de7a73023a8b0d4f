package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// The kinds of LZMA data: FORMAT_XZ, FORMAT_ALONE and FORMAT_AUTO.
const xzKind, aloneKind, eitherKind = "xz", "alone", "xz or alone"

const (
	unknownCheck = 16
	unknownSize  = math.MaxInt64
)

// lzmaError has the text of an LZMAError.
type lzmaError string

func (e lzmaError) Error() string { return string(e) }

const (
	errFormat   lzmaError = "Input format not supported by decoder"
	errCorrupt  lzmaError = "Corrupt input data"
	errOptions  lzmaError = "Invalid or unsupported options"
	errCheck    lzmaError = "Unsupported integrity check"
	errMemLimit lzmaError = "Memory usage limit exceeded"
)

func explainLZMA(t *o.Thread, err error) *o.Exception {
	reason := errCorrupt
	errors.As(err, &reason)
	return moduleError(t, "lzma", "LZMAError", string(reason))
}

// lzmaStream reads one stream. Like the other readers here, it may give no data and no error.
type lzmaStream struct {
	input             *feed
	kind              string
	largestDictionary int64
	check             byte
	// body is nil until the header has been read.
	body io.Reader
}

// dictionaryLimit reads a memlimit argument. The dictionary is nearly all of a decoder's memory.
func dictionaryLimit(t *o.Thread, memlimit o.Value) int64 {
	if o.IsNone(memlimit) {
		return math.MaxInt64
	}
	return int64(t.Index(memlimit))
}

func newLZMAStream(input *feed, kind string, largestDictionary int64) *lzmaStream {
	s := &lzmaStream{input: input, kind: kind, largestDictionary: largestDictionary, check: unknownCheck}
	if kind == aloneKind {
		s.check = xz.None
	}
	return s
}

func (s *lzmaStream) Read(target []byte) (count int, err error) {
	switch {
	case s.body != nil:
		return s.body.Read(target)
	case !s.input.hasMore():
		err = errTruncated
	case s.kind == xzKind || s.kind == eitherKind && s.input.unread[0] == xzMagic[0]:
		s.body, err = s.openXZ()
	default:
		s.body, err = s.openAlone()
	}
	return 0, err
}

// reserveDictionary returns the size to allocate, which need not be more than that of the data.
func (s *lzmaStream) reserveDictionary(stated, dataSize int64) (int, error) {
	if stated > s.largestDictionary {
		return 0, errMemLimit
	}
	size := int(max(min(stated, dataSize), lzma.MinDictCap))
	s.input.thread.Reserve(size, 1)
	return size, nil
}

// takeAloneHeader refuses as early as it can, since the format has no magic number to tell it from what may trail a stream.
func (s *lzmaStream) takeAloneHeader() (header lzma.Header, err error) {
	code, err := s.input.ReadByte()
	if err != nil {
		return header, err
	}
	if header.Properties, err = lzma.PropertiesForCode(code); err != nil || header.Properties.LC+header.Properties.LP > 4 {
		return header, errFormat
	}
	field, err := s.input.take(4)
	if err != nil {
		return header, err
	}
	header.DictSize = binary.LittleEndian.Uint32(field)
	// Where the format is guessed, the sizes must be such as an encoder writes: 2^n or 3 * 2^n, and under 256 GiB.
	isGuessed, odd := s.kind == eitherKind, header.DictSize>>bits.TrailingZeros32(header.DictSize)
	if isGuessed && odd > 3 && odd != math.MaxUint32 {
		return header, errFormat
	}
	if field, err = s.input.take(8); err != nil {
		return header, err
	}
	if header.Size = int64(binary.LittleEndian.Uint64(field)); header.Size < -1 || isGuessed && header.Size >= 1<<38 {
		return header, errFormat
	}
	return header, nil
}

func (s *lzmaStream) openAlone() (io.Reader, error) {
	header, err := s.takeAloneHeader()
	if err != nil {
		return nil, err
	}
	s.check = xz.None
	dictionary, err := s.reserveDictionary(int64(header.DictSize), header.Size&unknownSize)
	if err != nil {
		return nil, err
	}
	const rangeCoderStart = 5
	first, err := s.input.take(rangeCoderStart)
	if err != nil {
		return nil, err
	} else if header.Size == 0 && [rangeCoderStart]byte(first) == [rangeCoderStart]byte{} {
		// The library would look for an end marker, which a stream of a stated size needn't have.
		return failing{io.EOF}, nil
	}
	start := binary.LittleEndian.AppendUint32([]byte{header.Properties.Code()}, uint32(dictionary))
	start = append(binary.LittleEndian.AppendUint64(start, uint64(header.Size)), first...)
	return lzma.ReaderConfig{DictCap: dictionary}.NewReader(io.MultiReader(bytes.NewReader(start), s.input))
}

// mayBePadded reports whether zeros can come between it and the next stream.
func (s *lzmaStream) mayBePadded() bool {
	_, isXZ := s.body.(*xzStream)
	return isXZ
}
