package builtins

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLineBytes is the most of one line that cat and rg take.
const maxLineBytes = 1 << 20

var errBinary = errors.New("binary file")

// lineReader reads text files of any size through one buffer, which is no larger than they need.
type lineReader struct {
	// decoder is nil to go by the BOM.
	decoder transform.Transformer
	// maxRun bounds the buffer, and so the longest line.
	maxRun int
	buffer []byte
	// head is the start of the file as it is on disk. If that is all of it, it lasts until the next file.
	head []byte
}

// run is whole lines with their line ends or, if isCut, the start of one that is too long.
type run struct {
	text          []byte
	isCut, isLast bool
}

// each visits a file's text until visit fails; io.EOF ends it quietly.
func (r *lineReader) each(ctx context.Context, name string, source io.Reader, size int64, visit func(run) error) error {
	filled, isLast, err := r.fill(source, 0, size)
	r.head = r.buffer[:filled]
	// Decoding is slow, so only a file that starts as a BOM does goes through it.
	if decoder := r.decoder; err == nil && (decoder != nil || filled > 0 && r.buffer[0] >= 0xEF) {
		if decoder == nil {
			decoder = unicode.BOMOverride(transform.Nop)
		}
		r.head = bytes.Clone(r.head)
		source = transform.NewReader(io.MultiReader(bytes.NewReader(r.head), source), decoder)
		filled, isLast, err = r.fill(source, 0, -1)
	}
	// As git does, take a NUL in the first 8,000 bytes for binary.
	if bytes.IndexByte(r.buffer[:min(filled, 8000)], 0) >= 0 {
		return errors.Join(raise("ValueError", fmt.Sprintf("'%s' is a binary file, not text", name)), errBinary)
	}
	for isInLine := false; err == nil && ctx.Err() == nil; {
		text := r.buffer[:filled]
		if isInLine {
			var isEnded bool
			_, text, isEnded = bytes.Cut(text, []byte("\n"))
			isInLine = !isEnded
		}
		lines := run{text: text, isLast: isLast}
		if lines.isCut = len(text) > r.maxRun && bytes.IndexByte(text, '\n') < 0; lines.isCut {
			isInLine = true
		} else if !isLast {
			lines.text = text[:bytes.LastIndexByte(text, '\n')+1]
		}
		if err = visit(lines); isLast || err != nil {
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		filled, isLast, err = r.fill(source, copy(r.buffer, text[len(lines.text):]), -1)
	}
	if err != nil {
		return osError(name, err)
	}
	return ctx.Err()
}

// fill reads until the source ends, or the buffer is at its bound. Knowing the size saves the last read.
func (r *lineReader) fill(source io.Reader, filled int, size int64) (_ int, isLast bool, _ error) {
	for filled <= r.maxRun {
		if want := int(min(max(size, int64(filled)), int64(r.maxRun))) + 1; len(r.buffer) < want {
			grown := make([]byte, min(max(want, 2*len(r.buffer)), r.maxRun+1))
			copy(grown, r.buffer[:filled])
			r.buffer = grown
		}
		n, err := source.Read(r.buffer[filled:])
		if filled += n; errors.Is(err, io.EOF) || int64(filled) == size && filled < len(r.buffer) {
			return filled, true, nil
		} else if err != nil {
			return filled, false, err
		}
	}
	return filled, false, nil
}

func withoutLineEnd(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
}
