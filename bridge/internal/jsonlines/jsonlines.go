// Package jsonlines splits a file of JSON Lines, as editors save it and as crashes leave it.
package jsonlines

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read gives each line that isn't blank to use, with its number from 1. It leaves out a last line that was cut short,
// and returns its number, or else 0.
func Read(source io.Reader, use func(number int, line []byte) error) (torn int, _ error) {
	text, err := io.ReadAll(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return 0, err
	}
	number := 0
	for raw := range bytes.Lines(text) {
		if number++; isTorn(raw) {
			return number, nil
		}
		// JSON holds no raw CR, so one that stands alone is an old Mac's line end.
		for part := range bytes.SplitSeq(raw, []byte("\r")) {
			// Joining two files leaves the second one's BOM at the start of a line.
			if line := bytes.TrimSpace(bytes.TrimPrefix(part, []byte("\uFEFF"))); len(line) > 0 {
				if err := use(number, line); err != nil {
					return 0, err
				}
			}
		}
	}
	return 0, nil
}

// isTorn recognises what a kill or a full disk leaves of a line: the start of an object, and no line end.
func isTorn(raw []byte) bool {
	if bytes.ContainsAny(raw, "\r\n") {
		return false
	}
	// A crash may leave zeros for the blocks that were never written, and a cut may split a character of UTF-16.
	start := bytes.TrimRight(raw, "\x00\uFFFD")
	if len(start) == 0 {
		return true
	}
	err := json.NewDecoder(bytes.NewReader(start)).Decode(new(json.RawMessage))
	return start[0] == '{' && errors.Is(err, io.ErrUnexpectedEOF)
}
