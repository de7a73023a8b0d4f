// Package textfile reads text as editors save it, from files that may be huge, binary or not files at all.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// ErrBinary is the error for data with NUL characters.
var ErrBinary = errors.New("it is binary, not UTF-8 or UTF-16 text")

// Text is the start of a file, in UTF-8.
type Text struct {
	Content     string
	IsTruncated bool
	// IsLossy says that invalid bytes were replaced with U+FFFD.
	IsLossy bool
}

// OpenFunc is os.OpenFile, or that method of an os.Root.
type OpenFunc func(name string, flag int, perm fs.FileMode) (*os.File, error)

// OpenRegular opens a regular file, and refuses a FIFO or device without waiting for it.
func OpenRegular(open OpenFunc, name string) (*os.File, error) {
	file, err := open(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// ReadFile decodes at most maxBytes of a regular file.
func ReadFile(name string, maxBytes int) (Text, error) {
	file, err := OpenRegular(os.OpenFile, name)
	if err != nil {
		return Text{}, err
	}
	defer file.Close()
	return Read(file, maxBytes)
}

// Read decodes at most maxBytes of UTF-8 or UTF-16, without the BOM. A cut never splits a character.
func Read(source io.Reader, maxBytes int) (Text, error) {
	maxBytes = min(max(maxBytes, 0), 1<<31-2)
	// Room for a sample from the start saves a system call for each doubling.
	buffer := bytes.NewBuffer(make([]byte, 0, min(maxBytes, 8<<10)+2*bytes.MinRead))
	_, err := buffer.ReadFrom(io.LimitReader(source, int64(maxBytes)+1))
	if err != nil {
		return Text{}, err
	}
	data := buffer.Bytes()
	text := Text{IsTruncated: len(data) > maxBytes}
	data = data[:min(len(data), maxBytes)]
	if order, isUTF16 := utf16Order(data); isUTF16 {
		if data, err = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data); err != nil {
			return Text{}, err
		}
		if text.IsTruncated {
			data = bytes.TrimRight(data, "\uFFFD")
		}
	} else if text.IsTruncated {
		data = withoutPartialRune(data)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return Text{}, ErrBinary
	}
	text.Content = strings.TrimLeft(string(data), "\uFEFF")
	if text.IsLossy = !utf8.Valid(data); text.IsLossy {
		text.Content = strings.ToValidUTF8(text.Content, "\uFFFD")
	}
	return text, nil
}

// utf16Order goes by the BOM, or else by the zero that ASCII characters leave in every other byte.
func utf16Order(data []byte) (order unicode.Endianness, isUTF16 bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.BigEndian, true
	}
	var little, big int
	pairs := min(len(data), 256) / 2
	for i := range pairs {
		switch first, second := data[2*i], data[2*i+1]; {
		case second == 0 && isPlainASCII(first):
			little++
		case first == 0 && isPlainASCII(second):
			big++
		}
	}
	if pairs > 1 && 2*big > pairs {
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, pairs > 1 && 2*little > pairs
}

func isPlainASCII(b byte) bool {
	return ' ' <= b && b <= '~' || b == '\t' || b == '\n' || b == '\r'
}

func withoutPartialRune(data []byte) []byte {
	for start := len(data) - 1; start >= max(0, len(data)-utf8.UTFMax); start-- {
		if utf8.RuneStart(data[start]) {
			if !utf8.FullRune(data[start:]) {
				return data[:start]
			}
			break
		}
	}
	return data
}
