package worker

import (
	"encoding/binary"
	"io"
	"io/fs"
	"math"
	"time"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// bytes reads or writes data that need not be text. What it reads shares the frame's memory.
func (c *codec) bytes(field *[]byte) {
	if !c.isReading {
		c.data = appendText(c.data, *field)
		return
	}
	var size int
	if number(c, &size); size < 0 || size > len(c.data) {
		c.fail("some bytes run past its end")
	} else if size > 0 {
		*field, c.data = c.data[:size:size], c.data[size:]
	}
}

// path is bytes for a string: a file's name need not be UTF-8.
func (c *codec) path(field *string) {
	if !c.isReading {
		c.data = appendText(c.data, *field)
		return
	}
	var data []byte
	c.bytes(&data)
	*field = string(data)
}

func (c *codec) mode(field *fs.FileMode) {
	bits := int64(*field)
	if number(c, &bits); bits < 0 || bits > math.MaxUint32 {
		c.fail("a mode is out of bounds")
	} else if c.isReading {
		*field = fs.FileMode(bits)
	}
}

func (c *codec) time(field *time.Time) {
	isSet := !field.IsZero()
	if c.flag(&isSet); !isSet {
		return
	}
	seconds := field.Unix()
	number(c, &seconds)
	if nanoseconds := c.count(field.Nanosecond(), 999_999_999); c.isReading {
		*field = time.Unix(seconds, int64(nanoseconds)).UTC()
	}
}

func (c *codec) layout(layout *vfs.Layout) {
	c.path(&layout.WorkingDir)
	c.path(&layout.Project)
	c.paths(&layout.Libraries)
	c.paths(&layout.Undone)
	number(c, &layout.Undoings)
}

func (c *codec) paths(field *[]string) {
	if length := c.count(len(*field), maxList); c.isReading && length > 0 {
		*field = make([]string, length)
	}
	for i := range *field {
		c.path(&(*field)[i])
	}
}

func (c *codec) fileRequest(request *vfs.Request) {
	request.Op = vfs.Op(c.count(int(request.Op), math.MaxUint8))
	c.path(&request.Path)
	c.path(&request.Target)
	number(c, &request.Offset)
	c.bytes(&request.Data)
	c.mode(&request.Mode)
	c.time(&request.ModTime)
	number(c, &request.Most)
	number(c, &request.TimeLeft)
	c.flag(&request.IsFinal)
}

func (c *codec) fileAnswer(answer *vfs.Answer) {
	if optional(c, &answer.Error) {
		number(c, &answer.Error.Errno)
		c.text(&answer.Error.Reason)
		c.flag(&answer.Error.IsOutside)
	}
	c.fileInfo(&answer.Info)
	c.flag(&answer.HasMore)
	if length := c.count(len(answer.Entries), vfs.MaxEntries); c.isReading && length > 0 {
		answer.Entries = make([]vfs.Info, length)
	}
	for i := range answer.Entries {
		c.fileInfo(&answer.Entries[i])
	}
	c.bytes(&answer.Data) // last, for sendData
}

func (c *codec) fileInfo(info *vfs.Info) {
	c.path(&info.Name)
	c.mode(&info.Mode)
	hasDetails := info.Size != 0 || !info.ModTime.IsZero() || info.Link != ""
	if c.flag(&hasDetails); hasDetails {
		number(c, &info.Size)
		c.time(&info.ModTime)
		c.path(&info.Link)
	}
}

// sendData is send for an answer with much Data, which it doesn't copy into the frame.
func (p *Process) sendData(m Message) error {
	data := m.FileAnswer.Data
	if !p.hasWidePipe {
		p.hasWidePipe = true
		widen(p.toWorker)
	}
	m.FileAnswer.Data = nil
	start, head := len(p.outgoing), AppendFrame(p.outgoing, m)
	head = binary.AppendVarint(head[:len(head)-1], int64(len(data))) // in place of a length of 0
	binary.LittleEndian.PutUint32(head[start:], uint32(len(head)-start-headerSize+len(data)))
	p.outgoing = head[:0]
	return writeBoth(p.toWorker, head, data)
}

func writeEach(pipe io.Writer, pieces ...[]byte) (err error) {
	for _, piece := range pieces {
		if err == nil && len(piece) > 0 {
			_, err = pipe.Write(piece)
		}
	}
	return err
}

// sendFileCalls writes them at once, and has the host answer at once.
func (o *outbox) sendFileCalls(requests []vfs.Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.seal()
	for i, request := range requests {
		o.frames = AppendFrame(o.frames, Message{Kind: KindFileCall, FileCall: request, HasNext: i+1 < len(requests)})
	}
	o.flush()
}
