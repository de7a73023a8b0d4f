package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxInputBytes keeps an endless input from filling memory. A script may hold many snippets of 1 MiB.
const maxInputBytes = 64 << 20

// decoded drops a BOM, and turns the UTF-16 that one announces into UTF-8.
func decoded(source io.Reader) io.Reader {
	// BOMOverride waits for three bytes, which a pipe's first line may not have.
	buffered := bufio.NewReader(source)
	if first, _ := buffered.Peek(1); len(first) == 1 && first[0] < utf8.RuneSelf {
		return buffered
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

// readSource reads Python from a file, or from standard input for "-".
func readSource(path string) (string, error) {
	file := os.Stdin
	if path == "-" {
		path = "standard input"
	} else {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", fileError("read", path, err)
		}
		defer file.Close()
	}
	text, err := io.ReadAll(io.LimitReader(decoded(file), maxInputBytes+1))
	if err == nil && len(text) > maxInputBytes {
		err = errors.New("it is larger than 64 MiB")
	}
	if err == nil {
		err = checkText(text)
	}
	if err != nil {
		return "", fileError("read", path, err)
	}
	return string(text), nil
}

func checkText(text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !isText(line) {
			return notText(number)
		}
	}
	return nil
}

// isText refuses NUL as well, which is how UTF-16 without a BOM shows.
func isText(line []byte) bool { return utf8.Valid(line) && bytes.IndexByte(line, 0) < 0 }

func notText(line int) error {
	return fmt.Errorf("line %d holds a NUL or is not UTF-8; save it as UTF-8 text", line)
}

// fileError names the file once, and leaves out the system call.
func fileError(verb, path string, err error) error {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err
	}
	return fmt.Errorf("can't %s %s: %w", verb, path, err)
}
