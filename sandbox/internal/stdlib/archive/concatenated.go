package archive

import (
	"errors"
	"io"
)

// concatenated reads streams that follow one another, and ignores what follows the last if it doesn't start as one.
type concatenated struct {
	input   *feed
	open    func() io.Reader
	stream  io.Reader
	isLater bool
}

func newConcatenated(input *feed, open func() io.Reader) *concatenated {
	return &concatenated{input: input, open: open, stream: open()}
}

func (c *concatenated) Read(target []byte) (int, error) {
	count, err := c.stream.Read(target)
	if c.isLater && errors.Is(err, errFormat) {
		return 0, io.EOF
	} else if err != io.EOF {
		return count, err
	}
	stream, isLZMA := c.stream.(*lzmaStream)
	for isLZMA && stream.mayBePadded() && c.input.hasMore() && c.input.unread[0] == 0 {
		c.input.unread = c.input.unread[1:]
	}
	if !c.input.hasMore() {
		return count, io.EOF
	}
	c.stream, c.isLater = c.open(), true
	return count, nil
}
