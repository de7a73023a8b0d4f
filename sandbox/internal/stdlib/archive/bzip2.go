package archive

import (
	"compress/bzip2"
	"io"

	bzip2writer "github.com/dsnet/compress/bzip2"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const bzip2Kind = "bz2"

// newBzip2Writer makes one for at most size bytes. A block holds 100,000 bytes for each level.
func newBzip2Writer(t *o.Thread, output io.Writer, level int, size int64) (io.WriteCloser, error) {
	// Sorting a block takes two ints for each byte, and the rest about a third as much.
	const blockUnit, memoryPerByte = 100_000, 22
	t.Reserve(int(min(size, int64(level)*blockUnit)), memoryPerByte)
	return bzip2writer.NewWriter(output, &bzip2writer.WriterConfig{Level: level})
}

// newBzip2Stream reads one stream, and no further.
func newBzip2Stream(input *feed) io.Reader { return bzip2.NewReader(&untilBzip2End{input: input}) }

// untilBzip2End ends the library's input with the first stream, since it would go on to the next without a sign.
// A stream's last 80 bits before the padding are a marker and a checksum. Should a block hold the marker by
// chance, the library finds its input cut short.
type untilBzip2End struct {
	input *feed
	// last is the latest 4 bytes, and before the 8 that came before them.
	before uint64
	last   uint32
	isOver bool
	// headerLength counts the bytes of "BZh" and the level that have been seen.
	headerLength int
}

func (u *untilBzip2End) ReadByte() (byte, error) {
	const marker, markerMask = 0x177245385090, 1<<48 - 1
	if u.isOver {
		return 0, io.EOF
	}
	next, err := u.input.ReadByte()
	if err != nil {
		return 0, err
	}
	if at := u.headerLength; at < 4 {
		if u.headerLength++; next < "BZh1"[at] || next > "BZh9"[at] {
			return 0, errFormat
		}
	}
	u.before, u.last = u.before<<8|uint64(u.last>>24), u.last<<8|uint32(next)
	for padding := range 8 {
		u.isOver = u.isOver || u.before>>padding&markerMask == marker
	}
	return next, nil
}

// Read makes this a Reader. The library uses only ReadByte.
func (u *untilBzip2End) Read(target []byte) (count int, err error) {
	if len(target) == 0 {
		return 0, nil
	} else if target[0], err = u.ReadByte(); err != nil {
		return 0, err
	}
	return 1, nil
}
