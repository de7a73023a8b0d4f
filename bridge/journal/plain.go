package journal

import (
	"encoding/base64"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// appendPlain writes the commonest line, of a snippet that succeeded and asked nothing of the host, without its closing
// brace. encoding/json would take a fifth as long as such a snippet runs.
func appendPlain(line []byte, entry *Entry) (_ []byte, isPlain bool) {
	s := entry.Snippet
	if s == nil || !s.isPlain() {
		return line, false
	}
	number := func(key string, value int64) { line = strconv.AppendInt(append(line, key...), value, 10) }
	text := func(key, value string) { line = view.Text(value).AppendJSON(append(line, key...)) }
	number(`{"entry":`, int64(entry.Number))
	number(`,"at_us":`, entry.AtUS)
	text(`,"snippet":{"source":`, s.Source)
	number(`,"elapsed_us":`, s.ElapsedUS)
	text(`,"result":{"status":"ok","stdout":`, s.Result.Stdout)
	if line = append(line, `,"stderr":"","value":`...); s.Result.Value == nil {
		line = append(line, "null"...)
	} else {
		text("", *s.Result.Value)
	}
	if line = append(line, `,"data":`...); s.Result.Data == nil {
		line = append(line, "null"...)
	}
	line = append(line, s.Result.Data...)
	number(`,"error":null,"warnings":[],"calls":null,"edits":[],"is_truncated":false,"is_state_lost":false,"elapsed_ms":`, s.Result.ElapsedMS)
	if line = append(line, `},"tape":{`...); len(s.Tape.Readings) > 0 {
		line = append(base64.StdEncoding.AppendEncode(append(line, `"readings":"`...), s.Tape.Readings), '"')
	}
	return append(line, "}}"...), true
}

// isPlain asks whether all but what appendPlain writes is empty, so that a new field can't be lost.
func (s *Snippet) isPlain() bool {
	r := &s.Result
	if s.Tape == nil || r.Status != sandbox.StatusOK || len(r.Warnings)+len(r.Edits) > 0 || !utf8.ValidString(s.Source) {
		return false
	}
	for _, c := range r.Data {
		if c <= ' ' { // It might not be compact, or one line.
			return false
		}
	}
	rest := struct {
		Snippet
		tape Tape
	}{*s, *s.Tape}
	rest.Source, rest.ElapsedUS, rest.Tape, rest.tape.Readings = "", 0, nil, nil
	r = &rest.Result
	r.Status, r.Stdout, r.Value, r.Data, r.Warnings, r.Edits, r.ElapsedMS = "", "", nil, nil, nil, nil, 0
	return reflect.ValueOf(&rest).Elem().IsZero()
}
