package gitcmd

import (
	"bufio"
	"errors"
	"io"
)

// maxNameBytes bounds a path, a person's name or a subject.
const maxNameBytes = 8 << 10

// fieldReader reads output whose fields end in one byte. After its first error, every field is empty.
type fieldReader struct {
	source *bufio.Reader
	end    byte
	err    error
	// wasCut says that the last field was longer than its bound.
	wasCut bool
}

// hasMore is false at the end of the output, and after an error.
func (f *fieldReader) hasMore() bool {
	if f.err != nil {
		return false
	}
	_, err := f.source.Peek(1)
	if !errors.Is(err, io.EOF) {
		f.err = err
	}
	return err == nil
}

// skip consumes the next byte if it is the given one.
func (f *fieldReader) skip(wanted byte) bool {
	if !f.isAt(string(wanted)) {
		return false
	}
	_, f.err = f.source.ReadByte()
	return true
}

func (f *fieldReader) isAt(prefix string) bool {
	next, _ := f.source.Peek(len(prefix))
	return f.err == nil && string(next) == prefix
}

// next keeps at most maxBytes of the next field, and passes over the rest.
func (f *fieldReader) next(maxBytes int) string {
	var kept []byte
	f.wasCut = false
	for f.err == nil {
		part, err := f.source.ReadSlice(f.end)
		if err == nil {
			part = part[:len(part)-1]
		}
		if room := maxBytes - len(kept); len(part) > room {
			part, f.wasCut = part[:room], true
		}
		switch {
		case err == nil && kept == nil:
			return string(part)
		case err == nil:
			return string(append(kept, part...))
		case errors.Is(err, bufio.ErrBufferFull):
			kept = append(kept, part...)
		case errors.Is(err, io.EOF):
			f.err = io.ErrUnexpectedEOF
		default:
			f.err = err
		}
	}
	return ""
}
