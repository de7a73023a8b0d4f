package builtins

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

const maxCatBytes = 1 << 20

type catCall struct {
	Path     string `json:"path"`
	Start    *int   `json:"start,omitempty"`
	End      *int   `json:"end,omitempty"`
	Encoding string `json:"encoding,omitempty"`
}

func (c catCall) check() error {
	switch {
	case c.Start != nil && *c.Start < 1 || c.End != nil && *c.End < 1:
		return errors.New("start and end are line numbers, from 1")
	case c.Start != nil && c.End != nil && *c.End < *c.Start:
		return fmt.Errorf("end (%d) is before start (%d)", *c.End, *c.Start)
	}
	return nil
}

func concatenate(ctx context.Context, from scope, call catCall) (string, error) {
	file, err := reach(ctx, from, call.Path)
	if err != nil {
		return "", err
	}
	if file.info.Mode.IsDir() {
		return "", raise("IsADirectoryError", fmt.Sprintf("'%s' is a folder; list it with ls()", call.Path))
	}
	stream, err := file.view.OpenFile(ctx, file.name)
	if err != nil {
		return "", osError(call.Path, err)
	}
	defer stream.Close()
	text, head, err := call.read(ctx, from, stream, stream.Size)
	if err == nil {
		stream.NoteRead(head, false)
	}
	return text, err
}

// read gives the lines that the call asks for, and the head of the source.
func (c catCall) read(ctx context.Context, from scope, source io.Reader, size int64) (_ string, head []byte, err error) {
	reader := lineReader{maxRun: maxLineBytes}
	if c.Encoding != "" {
		if reader.decoder, err = decoderNamed(c.Encoding); err != nil {
			return "", nil, err
		}
	}
	var text strings.Builder
	if c.Start == nil && c.End == nil {
		text.Grow(int(min(size, maxCatBytes)))
	}
	number := 0
	err = reader.each(ctx, c.Path, source, size, func(lines run) error {
		for line := range bytes.Lines(lines.text) {
			switch number++; {
			case c.End != nil && number > *c.End:
				return io.EOF
			case c.Start != nil && number < *c.Start:
				continue
			case lines.isCut:
				return raise("ValueError", fmt.Sprintf("line %d of '%s' is longer than 1 MiB, the most that cat() returns", number, c.Path))
			case text.Len()+len(line) > maxCatBytes:
				return raise("ValueError", fmt.Sprintf("'%s' has %d bytes, and cat() returns at most 1 MiB: pass start and end (end=%d fits), or use rg() or open()",
					c.Path, size, number-1))
			}
			text.Write(line)
		}
		return nil
	})
	switch {
	case err != nil:
		return "", nil, err
	case !utf8.ValidString(text.String()):
		from.warn(fmt.Sprintf("'%s' is not UTF-8; its other bytes read as U+FFFD", c.Path))
	case c.Encoding != "" && strings.ContainsRune(text.String(), utf8.RuneError):
		from.warn(fmt.Sprintf("'%s' holds U+FFFD, which is also how a byte reads that is not %s", c.Path, c.Encoding))
	}
	return strings.ToValidUTF8(text.String(), "\uFFFD"), reader.head, nil
}
