package worker

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

const headerSize = 4

// protocolError says what the other end sent that it should not have.
type protocolError string

func (e protocolError) Error() string { return string(e) }

// AppendFrame appends m to frames.
func AppendFrame(frames []byte, m Message) []byte {
	start := len(frames)
	c := codec{data: append(frames, 0, 0, 0, 0, byte(m.Kind))}
	m.walk(&c)
	binary.LittleEndian.PutUint32(c.data[start:], uint32(len(c.data)-start-headerSize))
	return c.data
}

// ReadFrame reads one frame of at most maxSize bytes. All text in its message is valid UTF-8.
func ReadFrame(r io.Reader, maxSize int) (Message, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return Message{}, err
	}
	size := binary.LittleEndian.Uint32(header[:])
	if size == 0 || int64(size) > int64(maxSize) {
		return Message{}, protocolError(fmt.Sprintf("a frame of %d bytes, outside the bounds of 1 and %d", size, maxSize))
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(r, data); err != nil {
		return Message{}, err
	}

	m := Message{Kind: Kind(data[0])}
	c := codec{isReading: true, data: data[1:]}
	m.walk(&c)
	if len(c.data) > 0 {
		c.fail("it has bytes left over")
	}
	if c.fault != "" {
		return Message{}, protocolError("a broken frame: " + c.fault)
	}
	return m, nil
}

// codec reads fields from data, or appends them to it, so that one description serves both ends.
type codec struct {
	isReading bool
	data      []byte
	fault     string
}

// fail keeps the first fault. Every later field reads as zero.
func (c *codec) fail(fault string) {
	if !c.isReading {
		panic("cannot write a frame: " + fault)
	}
	if c.fault == "" {
		c.fault, c.data = fault, nil
	}
}

func number[T ~int | ~int64](c *codec, field *T) {
	if !c.isReading {
		c.data = binary.AppendVarint(c.data, int64(*field))
		return
	}
	value, size := binary.Varint(c.data)
	if size <= 0 || int64(T(value)) != value {
		c.fail("a number is cut short or too large")
		return
	}
	*field, c.data = T(value), c.data[size:]
}

// count reads or writes a length, which must be from 0 to most.
func (c *codec) count(length, most int) int {
	number(c, &length)
	if length < 0 || length > most {
		c.fail("a length is out of bounds")
		return 0
	}
	return length
}

func (c *codec) flag(field *bool) {
	bit := 0
	if *field {
		bit = 1
	}
	if bit = c.count(bit, 1); c.isReading {
		*field = bit == 1
	}
}

// optional reports whether field is present. When reading, it makes the value to read into.
func optional[T any](c *codec, field **T) bool {
	isPresent := *field != nil
	c.flag(&isPresent)
	if isPresent && c.isReading {
		*field = new(T)
	}
	return isPresent
}

func appendText[T ~string | ~[]byte](data []byte, text T) []byte {
	return append(binary.AppendVarint(data, int64(len(text))), text...)
}

func (c *codec) readText() []byte {
	var size int
	number(c, &size)
	switch {
	case size < 0 || size > len(c.data):
		c.fail("a text runs past its end")
	case !utf8.Valid(c.data[:size]):
		c.fail("a text is not UTF-8")
	case size > 0:
		text := c.data[:size:size]
		c.data = c.data[size:]
		return text
	}
	return nil
}

func (c *codec) text(field *string) {
	if c.isReading {
		*field = string(c.readText())
	} else {
		c.data = appendText(c.data, *field)
	}
}

func (c *codec) json(field *json.RawMessage) {
	if c.isReading {
		*field = c.readText()
	} else {
		c.data = appendText(c.data, *field)
	}
}

func (c *codec) list(field *[]string) {
	if length := c.count(len(*field), maxList); c.isReading && length > 0 {
		*field = make([]string, length)
	}
	for i := range *field {
		c.text(&(*field)[i])
	}
}
