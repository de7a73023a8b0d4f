package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash/crc32"
	"io"
)

// sumKey starts the last member of a line: the CRC-32 of all that stands before it.
const sumKey = `,"sum":"`

// usualLine is room for most lines.
const usualLine = 4 << 10

// Writer writes a journal, each line in one write, so that a kill can tear only the last.
type Writer struct {
	// Redact, unless it is nil, returns a line without its secrets. A snippet that it changes is marked inexact.
	Redact func(line []byte) []byte

	out     io.Writer
	line    bytes.Buffer
	encoder *json.Encoder
	entries int
}

// NewWriter returns a writer, whose first line must be a header.
func NewWriter(out io.Writer) *Writer {
	w := &Writer{out: out}
	w.encoder = json.NewEncoder(&w.line)
	w.encoder.SetEscapeHTML(false)
	return w
}

// WriteHeader fills in the version.
func (w *Writer) WriteHeader(header Header) error {
	header.Version = Version
	line, isRedacted, err := encode(w, &header)
	if isRedacted {
		header.IsRedacted = true
		line, _, err = encode(w, &header)
	}
	if err != nil {
		return err
	}
	return w.send(line)
}

// Redacted is the Inexact of a snippet that a secret was taken out of.
const Redacted = "a secret was taken out of its record"

// Write fills in the entry's number.
func (w *Writer) Write(entry Entry) error {
	entry.Number = w.entries + 1
	w.line.Reset()
	w.line.Grow(usualLine)
	if line, isPlain := appendPlain(w.line.AvailableBuffer(), &entry); isPlain && (w.Redact == nil || bytes.Equal(w.Redact(line), line)) {
		w.entries++
		return w.send(line)
	}
	return w.writeAny(entry)
}

func (w *Writer) writeAny(entry Entry) error {
	line, isRedacted, err := encode(w, &entry)
	if isRedacted && entry.Snippet != nil {
		entry.Snippet.Inexact = Redacted
		line, _, err = encode(w, &entry)
	}
	if err != nil {
		return err
	}
	w.entries++
	return w.send(line)
}

// encode gives a line without its closing brace.
func encode[Record Header | Entry](w *Writer, record *Record) (line []byte, isRedacted bool, _ error) {
	const mostKept = 1 << 20
	if w.line.Reset(); w.line.Cap() > mostKept {
		w.line = bytes.Buffer{}
	}
	if err := w.encoder.Encode(record); err != nil {
		return nil, false, err
	}
	line = bytes.TrimSuffix(w.line.Bytes(), []byte("}\n"))
	if w.Redact == nil {
		return line, false, nil
	}
	clean := w.Redact(line)
	return clean, !bytes.Equal(clean, line), nil
}

func (w *Writer) send(line []byte) error {
	_, err := w.out.Write(append(appendSum(line, line), '\n'))
	return err
}

func appendSum(to, content []byte) []byte {
	var sum [4]byte
	binary.BigEndian.PutUint32(sum[:], crc32.ChecksumIEEE(content))
	return append(hex.AppendEncode(append(to, sumKey...), sum[:]), `"}`...)
}
