package sys

import (
	"strings"
	"unicode/utf8"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// unfinished holds, for each standard stream, the start of a character whose other bytes are yet to be written.
type unfinished struct{ stdout, stderr string }

func printBytes(t *o.Thread, data string, isStderr bool) {
	held := &o.State[unfinished](t).stdout
	if isStderr {
		held = &o.State[unfinished](t).stderr
	}
	data, *held = *held+data, ""
	end := len(data)
	for start := end - 1; start >= max(0, len(data)-utf8.UTFMax); start-- {
		if utf8.RuneStart(data[start]) && !utf8.FullRuneInString(data[start:]) {
			end = start
		}
	}
	if !utf8.ValidString(data[:end]) {
		panic(o.Unsupported("output that is not UTF-8"))
	}
	*held = strings.Clone(data[end:])
	files.Print(t, data[:end], isStderr)
}

// EndOutput warns of a character that the snippet has left unfinished.
func EndOutput(t *o.Thread) {
	if t.Env.Imported("sys") == nil {
		return
	}
	if held := o.State[unfinished](t); *held != (unfinished{}) {
		t.Env.Warn("the output ends in bytes that are not UTF-8, which are left out")
		*held = unfinished{}
	}
}
