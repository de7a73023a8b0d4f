package files

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// Errno returns the error of a number.
func Errno(number int) *vfs.Error { return &vfs.Error{Errno: number} }

// OSError returns the exception for err, with up to two file names.
func OSError(t *o.Thread, err *vfs.Error, names ...o.Value) *o.Exception {
	args := []o.Value{o.Int(err.Errno), o.NewStr(cmp.Or(err.Reason, ErrorText(err.Errno)))}
	if len(names) == 2 {
		names = []o.Value{names[0], o.None, names[1]}
	}
	return t.ExceptionFrom(t.Call(o.OSError, append(args, names...)...))
}

// Check raises err, unless it is nil.
func Check(t *o.Thread, err *vfs.Error, names ...o.Value) {
	if err != nil {
		panic(OSError(t, err, names...))
	}
}

// IsPathLike reports whether FSPath takes v.
func IsPathLike(v o.Value) bool { return isText(v) || !o.IsNone(o.ClassOf(v).Lookup("__fspath__")) }

func isText(v o.Value) bool { return o.IsInstance(v, o.StrClass) || o.IsInstance(v, o.BytesClass) }

// FSPath is os.fspath.
func FSPath(t *o.Thread, v o.Value) o.Value {
	if isText(v) {
		return v
	}
	if !IsPathLike(v) {
		panic(o.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", o.ClassOf(v).Name))
	}
	result := t.CallSpecial(v, "__fspath__")
	if !isText(result) {
		panic(o.TypeError.Errorf("expected %s.__fspath__() to return str or bytes, not %s", o.ClassOf(v).Name, o.ClassOf(result).Name))
	}
	return result
}

// Encode is os.fsencode.
func Encode(t *o.Thread, v o.Value) string {
	v = FSPath(t, v)
	if text, ok := o.As[*o.Str](v); ok {
		if utf8.ValidString(text.String()) {
			return text.String()
		}
		return codec.Encode(t, text.String(), "utf-8", "surrogateescape")
	}
	data, _ := o.AsBytes(v)
	return data
}

// Name is Encode for a name that is about to be used.
func Name(t *o.Thread, v o.Value) string {
	name := Encode(t, v)
	if strings.Contains(name, "\x00") {
		panic(o.ValueError.Errorf("embedded null byte"))
	}
	return name
}

// Decode is os.fsdecode.
func Decode(t *o.Thread, name string) *o.Str {
	if !utf8.ValidString(name) {
		name = codec.Decode(t, name, "utf-8", "surrogateescape")
	}
	return o.NewStr(name)
}

// Like returns a name as bytes if model is bytes, and else as a str.
func Like(t *o.Thread, model o.Value, name string) o.Value {
	if _, isBytes := o.As[o.Bytes](model); isBytes {
		return o.Bytes(name)
	}
	return Decode(t, name)
}

// NameFor is Name for a function of os, whose error names it. what is as "mkdir: path".
func NameFor(t *o.Thread, v o.Value, what string) string {
	name := Encode(t, v)
	if strings.Contains(name, "\x00") {
		function, parameter, _ := strings.Cut(what, ": ")
		panic(o.ValueError.Errorf("%s: embedded null character in %s", function, parameter))
	}
	return name
}

// Seconds is a time as st_mtime gives it.
func Seconds(moment time.Time) o.Value {
	return o.Float(float64(moment.Unix()) + float64(float64(moment.Nanosecond())*1e-9))
}
