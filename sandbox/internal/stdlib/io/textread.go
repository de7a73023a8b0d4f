package io

import (
	"sort"
	"strings"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
)

// textReader is the reading side of a TextIOWrapper.
type textReader struct {
	decoder transcoder
	// unread has its line endings as they came, so that tell can count its bytes.
	unread string
	// heldReturn is a last "\r", which the next piece may turn into "\r\n".
	heldReturn string
	// source is the bytes of the latest piece that were decoded. unread and heldReturn end its text.
	source               string
	hasRead, isIterating bool
	seen                 endings
}

func (w *wrapper) forgetReading() {
	w.source = ""
	w.unread, w.heldReturn, w.decoder.partial, w.hasRead, w.isIterating = "", "", "", false, false
}

// absorb decodes a piece from the stream below.
func (w *wrapper) absorb(t *o.Thread, piece string, isLast bool) {
	source := w.decoder.partial + piece
	text := w.heldReturn + w.decoder.decode(t, piece, isLast)
	w.source = source[:len(source)-len(w.decoder.partial)]
	if w.heldReturn = ""; w.ending == "" {
		if !isLast && strings.HasSuffix(text, "\r") {
			text, w.heldReturn = text[:len(text)-1], "\r"
		}
		w.seen.note(text)
	}
	t.Reserve(len(w.unread)+len(text), 1)
	w.unread += text
}

// fill reads on, and reports whether the stream has more.
func (w *wrapper) fill(t *o.Thread) bool {
	answer := w.ask(t, w.readMethod, o.Int(chunkSize))
	piece, ok := o.AsBytes(answer)
	if !ok {
		panic(o.TypeError.Errorf("underlying %s() should have returned a bytes-like object, not '%s'", w.readMethod, o.TypeName(answer)))
	}
	w.absorb(t, piece, piece == "")
	w.hasRead = true
	return piece != ""
}

func (w *wrapper) startReading(t *o.Thread) {
	if w.checkOpen(t); !w.isReadable {
		panic(unsupportedOperation.Errorf("not readable"))
	}
	w.drain(t)
}

func (w *wrapper) readAll(t *o.Thread) o.Value {
	rest := w.ask(t, "read")
	if _, isBytes := rest.(o.Bytes); !isBytes {
		rest = t.Binary(o.Add, o.Bytes(""), rest)
	}
	w.absorb(t, o.BytesLike(rest), true)
	text := w.unread
	if w.forgetReading(); w.isTranslating {
		text = normalized(text)
	}
	return o.NewStr(text)
}

// gather reads up to a limit of characters, unless that is negative.
func (w *wrapper) gather(t *o.Thread, limit int, isLine bool) *o.Str {
	if end := strings.IndexByte(w.unread, '\n') + 1; isLine && limit < 0 && end > 0 && len(w.ending) < 2 && w.ending != "\r" {
		if line := w.unread[:end]; strings.IndexByte(line, '\r') < 0 {
			w.unread = w.unread[end:]
			return o.NewStr(strings.Clone(line)) // Or else a line that is kept would keep its whole piece.
		}
	}
	out, isAfterReturn := t.NewBuilder(), false
	for limit != 0 {
		for hasMore := true; w.unread == "" && hasMore; {
			hasMore = w.fill(t)
		}
		if t.Tick(); w.unread == "" {
			break
		}
		if run, count := plainRun(w.unread, limit); run != "" {
			out.Add(run)
			w.unread, limit, isAfterReturn = w.unread[len(run):], limit-count, false
			continue
		}
		c, startsPair := w.unread[0], strings.HasPrefix(w.unread, "\r\n")
		if w.unread, limit = w.unread[1:], limit-1; c == '\r' && w.isTranslating {
			if c = '\n'; startsPair {
				w.unread = w.unread[1:]
			}
		}
		if out.AddByte(c); isLine && w.endsLine(c, isAfterReturn, startsPair) {
			break
		}
		isAfterReturn = c == '\r'
	}
	return out.Str()
}

// plainRun returns the characters before the first "\r" or "\n", up to a limit unless that is negative.
func plainRun(text string, limit int) (run string, count int) {
	for end := range len(text) {
		if c := text[end]; c == '\n' || c == '\r' || count == limit && utf8.RuneStart(c) {
			return text[:end], count
		} else if utf8.RuneStart(c) {
			count++
		}
	}
	return text, count
}

func (w *wrapper) endsLine(c byte, isAfterReturn, startsPair bool) bool {
	switch w.ending {
	case "":
		return c == '\n' || !startsPair
	case "\r\n":
		return c == '\n' && isAfterReturn
	}
	return c == w.ending[0]
}

func (w *wrapper) tell(t *o.Thread) o.Value {
	if w.checkSeekable(t); w.isIterating {
		panic(o.OSError.Errorf("telling position disabled by next() call"))
	}
	w.flush(t)
	return o.Int(t.Index(w.ask(t, "tell")) - w.bytesOf(t, w.unread+w.heldReturn) - len(w.decoder.partial))
}

// bytesOf counts the bytes that the text which was read ahead came from.
func (w *wrapper) bytesOf(t *o.Thread, ahead string) int {
	name, errors := w.decoder.plain, w.decoder.errors
	if errors == "strict" || ahead == "" || name == "utf-8" && utf8.ValidString(w.source) {
		return len(codec.Encode(t, ahead, name, "strict"))
	}
	// An error handler may have changed the text, so look for the end of the source that gives it.
	unit := len(codec.Encode(t, "a", name, "strict"))
	last := func(units int) string { return codec.Decode(t, w.source[len(w.source)-units*unit:], name, errors) }
	most := len(w.source) / unit
	near := sort.Search(most, func(units int) bool { return len(last(units)) >= len(ahead) })
	// Stray bytes of a character that was cut make the lengths uneven.
	for units := min(near+lookAround, most); units >= max(near-lookAround, 0); units-- {
		if last(units) == ahead && codec.Decode(t, w.source[:len(w.source)-units*unit], name, errors)+ahead == last(most) {
			return units * unit
		}
	}
	panic(o.Unsupported("tell() amid text that an error handler has changed"))
}

const lookAround = 16

func (w *wrapper) seek(t *o.Thread, position, whence int) o.Value {
	switch w.checkSeekable(t); {
	case whence < 0 || whence > 2:
		panic(o.ValueError.Errorf("invalid whence (%d, should be 0, 1 or 2)", whence))
	case whence != 0 && position != 0:
		panic(unsupportedOperation.Errorf("can't do nonzero %s-relative seeks", [...]string{1: "cur", 2: "end"}[whence]))
	case position < 0:
		panic(o.ValueError.Errorf("negative seek position %d", position))
	case whence == 1:
		position, whence = t.Index(w.tell(t)), 0
	}
	w.flush(t)
	reached := w.ask(t, "seek", o.Int(position), o.Int(whence))
	if whence == 0 {
		reached = o.Int(position)
	}
	if w.forgetReading(); whence == 2 || position == 0 {
		w.seen = endings{}
	}
	w.encoder.isPastStart = t.Truth(reached)
	w.decoder.isPastStart = w.encoder.isPastStart
	return reached
}
