package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/periscope/periscope/bridge/internal/jsonlines"
	"github.com/periscope/periscope/sandbox"
)

// ErrInvalid is wrapped by the error for a file that is damaged, or is no journal.
var ErrInvalid = errors.New("not a valid journal")

// Read reads a journal to its end. The error for a damaged one names the line.
func Read(source io.Reader) (*Journal, error) {
	j := &Journal{}
	torn, err := jsonlines.Read(source, func(number int, line []byte) error {
		if err := j.add(number, line); err != nil {
			return fmt.Errorf("%w: line %d: %w", ErrInvalid, number, err)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case j.Header.Version == 0:
		return nil, fmt.Errorf("%w: it has no whole line", ErrInvalid)
	case torn > 0:
		j.Warnings = append(j.Warnings, fmt.Sprintf("line %d of the journal, its last, was cut short and is left out", torn))
	}
	return j, nil
}

func (j *Journal) add(number int, line []byte) error {
	if j.Header.Version == 0 {
		return j.addHeader(line)
	}
	entry := Entry{Line: number}
	if err := decode(line, &entry); err != nil {
		return err
	}
	if want := len(j.Entries) + 1; entry.Number != want {
		return fmt.Errorf("entry %d should stand here, so a line is missing, repeated or out of order", want)
	}
	if err := entry.check(); err != nil {
		return err
	}
	j.Entries = append(j.Entries, entry)
	return nil
}

func (j *Journal) addHeader(line []byte) error {
	// A later version's other keys may not fit this one's types.
	var first struct {
		Version int    `json:"periscope_journal"`
		Call    string `json:"call"`
	}
	switch err := json.Unmarshal(line, &first); {
	case first.Version > Version:
		return fmt.Errorf("its format is version %d, and this release reads up to version %d", first.Version, Version)
	case first.Call != "":
		return errors.New("this is a recording, which --replay takes")
	case err == nil && first.Version <= 0:
		return errors.New(`the first line must have "periscope_journal"`)
	}
	return decode(line, &j.Header)
}

func decode[Record Header | Entry](line []byte, record *Record) error {
	if !utf8.Valid(line) {
		return errors.New("not UTF-8 text")
	}
	err := json.Unmarshal(line, record)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%q can't be a JSON %s", mismatch.Field, mismatch.Value)
	}
	if line[0] != '{' || err != nil && !json.Valid(line) {
		return errors.New("each line must be one JSON object")
	}
	if err != nil {
		return err
	}
	if !matchesSum(line) && !isExcused(line) {
		return errors.New(`it has changed since it was written; if that was meant, remove its "sum"`)
	}
	return nil
}

func matchesSum(line []byte) bool {
	at := bytes.LastIndex(line, []byte(sumKey))
	return at >= 0 && bytes.Equal(line[at:], appendSum(nil, line[:at]))
}

// isExcused is true of a line that has no sum, or has only been spaced out.
func isExcused(line []byte) bool {
	var summed struct{ Sum json.RawMessage }
	var compact bytes.Buffer
	return json.Unmarshal(line, &summed) == nil && summed.Sum == nil || json.Compact(&compact, line) == nil && matchesSum(compact.Bytes())
}

func (e *Entry) check() error {
	kinds := 0
	for _, isSet := range []bool{e.Snippet != nil, e.Command != nil, e.Begun != nil} {
		if isSet {
			kinds++
		}
	}
	if kinds != 1 {
		return errors.New(`it needs just one of "snippet", "command" and "begun"`)
	}
	if e.Snippet == nil {
		return nil
	}
	result := &e.Snippet.Result
	if string(result.Data) == "null" {
		result.Data = nil
	}
	isFailure := result.Status == sandbox.StatusError || result.Status == sandbox.StatusLimit
	if !isFailure && result.Status != sandbox.StatusOK || isFailure != (result.Error != nil) {
		return errors.New(`the result's "status" is unknown, or disagrees with its "error"`)
	}
	return nil
}
