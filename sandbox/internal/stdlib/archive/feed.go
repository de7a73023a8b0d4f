package archive

import (
	"errors"
	"io"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// errTruncated stands for the end of the input, since the LZMA library takes io.EOF in some places for a stream's proper end.
var errTruncated = errors.New("the compressed data is cut short")

// feed is the input of a decoder, which takes from it no more than its own stream.
type feed struct {
	thread *o.Thread
	unread string
	taken  int64
	// refill adds to unread, or reports that there is no more.
	refill func() bool
}

// feedFrom reads by calling a snippet's function.
func feedFrom(t *o.Thread, read o.Value) *feed {
	f := &feed{thread: t}
	f.refill = func() bool {
		f.unread = source{t, read}.next(pieceSize)
		return f.unread != ""
	}
	return f
}

// hasMore ticks, since a few bytes of input can stand for much work.
func (f *feed) hasMore() bool {
	if f.unread == "" && !f.refill() {
		return false
	}
	f.thread.Tick()
	return true
}

func (f *feed) ReadByte() (byte, error) {
	if !f.hasMore() {
		return 0, errTruncated
	}
	next := f.unread[0]
	f.unread, f.taken = f.unread[1:], f.taken+1
	return next, nil
}

func (f *feed) Read(target []byte) (int, error) {
	if !f.hasMore() {
		return 0, errTruncated
	}
	count := copy(target, f.unread)
	f.unread, f.taken = f.unread[count:], f.taken+int64(count)
	return count, nil
}

func (f *feed) take(count int) ([]byte, error) {
	data := make([]byte, count)
	_, err := io.ReadFull(f, data)
	return data, err
}

// expect takes the given bytes, and gives mismatch at the first that differs.
func (f *feed) expect(wanted []byte, mismatch error) error {
	for _, want := range wanted {
		if got, err := f.ReadByte(); err != nil {
			return err
		} else if got != want {
			return mismatch
		}
	}
	return nil
}
