package io

import (
	"strings"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
)

// Open is open(name, mode, encoding=encoding), for native modules.
func Open(t *o.Thread, name o.Value, mode string, encoding o.Value) o.Value {
	return open(t, []o.Value{name, o.NewStr(mode), o.Int(-1), encoding, o.None, o.None, o.True, o.None})
}

// With runs use as the body of a with statement on a stream.
func With(t *o.Thread, stream o.Value, use func(entered o.Value)) {
	entered := t.CallMethod(stream, "__enter__")
	raised := t.Try(func() { use(entered) })
	if t.CallMethod(stream, "__exit__", o.None, o.None, o.None); raised != nil {
		panic(raised.Again())
	}
}

func open(t *o.Thread, a []o.Value) o.Value {
	name, givenMode, encoding, errors, newline, closefd, opener := a[0], a[1], a[3], a[4], a[5], a[6], a[7]
	files.Require(t, "open()")
	mode, buffering := o.Text(givenMode, "open() argument 'mode'"), t.Index(a[2])
	isBinary := strings.Contains(mode, "b")
	for i, parameter := range []string{"encoding", "errors", "newline"} {
		optionalText(a[3+i], "open", parameter, "")
	}
	if !o.HasIndex(name) {
		name = files.FSPath(t, name)
	}
	checkMode(mode, encoding, errors, newline)

	raw := &rawFile{isClosed: true}
	raw.open(t, name, strings.ReplaceAll(mode, "t", ""), t.Truth(closefd), opener)
	if buffering == 0 && isBinary {
		return raw
	}
	stream := &buffered{layer: layer{below: raw, file: raw}, class: writerClass, size: chunkSize}
	if buffering > 1 {
		stream.size = buffering
	}
	if raw.canRead() && raw.canWrite() {
		stream.class = randomClass
	} else if raw.canRead() {
		stream.class = readerClass
	}
	if isBinary {
		return stream
	}
	text := &wrapper{}
	if raised := t.Try(func() {
		if buffering == 0 {
			panic(o.ValueError.Errorf("can't have unbuffered text I/O"))
		}
		initWrapper(t, text, []o.Value{stream, encoding, errors, newline, o.Bool(buffering == 1), o.False})
	}); raised != nil {
		raw.close(t)
		panic(raised.Again())
	}
	text.Dict().SetString("mode", o.NewStr(mode))
	return text
}

func checkMode(mode string, encoding, errors, newline o.Value) {
	kinds := 0
	for i, letter := range mode {
		if !strings.ContainsRune("rwxa+tb", letter) || strings.ContainsRune(mode[:i], letter) {
			panic(o.ValueError.Errorf("invalid mode: '%s'", mode))
		} else if strings.ContainsRune("rwxa", letter) {
			kinds++
		}
	}
	switch isBinary := strings.Contains(mode, "b"); {
	case isBinary && strings.Contains(mode, "t"):
		panic(o.ValueError.Errorf("can't have text and binary mode at once"))
	case kinds > 1:
		panic(o.ValueError.Errorf("must have exactly one of create/read/write/append mode"))
	case isBinary && !o.IsNone(encoding):
		panic(o.ValueError.Errorf("binary mode doesn't take an encoding argument"))
	case isBinary && !o.IsNone(errors):
		panic(o.ValueError.Errorf("binary mode doesn't take an errors argument"))
	case isBinary && !o.IsNone(newline):
		panic(o.ValueError.Errorf("binary mode doesn't take a newline argument"))
	}
}
