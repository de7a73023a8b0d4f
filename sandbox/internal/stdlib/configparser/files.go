package configparser

import (
	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/io"
)

// readFiles skips the files that can't be opened, and returns the names of the others.
func readFiles(t *o.Thread, self o.Value, a []o.Value) o.Value {
	files.Require(t, "ConfigParser.read()")
	names, encoding, read := a[0], a[1], o.NewList(nil)
	if files.IsPathLike(names) {
		names = o.NewTuple(names)
	}
	for name := range t.Each(names) {
		var stream o.Value
		if failure := t.Catch(o.OSError, func() { stream = io.Open(t, name, "r", encoding) }); failure != nil {
			if failure.Is(o.PermissionError) {
				t.Env.Warn("ConfigParser.read() skipped a file: " + t.Str(failure))
			}
			continue
		}
		io.With(t, stream, func(stream o.Value) { t.CallMethod(self, "read_file", stream, name) })
		read.Append(t, files.FSPath(t, name))
	}
	return read
}
