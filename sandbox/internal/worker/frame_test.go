package worker

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"io/fs"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox/internal/engine"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

var sampleMessages = []Message{
	{Kind: KindRun, Text: "print('é')"},
	{Kind: KindRun, Text: "1", Layout: &vfs.Layout{WorkingDir: "/\xff", Project: "/p", Libraries: []string{"/l"}}},
	{Kind: KindFileCall, HasNext: true, FileCall: vfs.Request{Most: 9, TimeLeft: time.Second, IsFinal: true, Change: vfs.Change{
		Op: vfs.Rename, Path: "/\xff", Target: "/b", Offset: 1 << 40, Data: []byte{0, 0xfe}, Mode: 0o644, ModTime: time.Unix(-5, 7).UTC(),
	}}},
	{Kind: KindFileAnswer, FileAnswer: vfs.Answer{Error: &vfs.Error{Errno: vfs.EACCES, Reason: "no", IsOutside: true}}},
	{Kind: KindFileAnswer, FileAnswer: vfs.Answer{
		Info: vfs.Info{Name: "a", Size: 3, Mode: fs.ModeDir | 0o755}, Data: []byte{0xff}, HasMore: true,
		Entries: []vfs.Info{{Name: "\xfe", Link: "../x", ModTime: time.Unix(1e9, 1).UTC()}, {}},
	}},
	{Kind: KindCancel},
	{Kind: KindStderr, Text: "\x00\n"},
	{Kind: KindCall, Call: engine.Call{ID: 300, Name: "f", Args: json.RawMessage(`[1.0]`), Keywords: json.RawMessage(`{"a":1}`)}},
	{Kind: KindCall, Call: engine.Call{Name: "f", Args: json.RawMessage(`[]`)}},
	{Kind: KindReply, Reply: engine.Reply{ID: 1, IsAccepted: true}},
	{Kind: KindReply, Reply: engine.Reply{ID: 2, Result: json.RawMessage(`{}`)}},
	{Kind: KindReply, Reply: engine.Reply{ID: 3, Error: &engine.Exception{Type: "KeyError", Message: "k"}}},
	{Kind: KindWaited, Waited: time.Minute},
	{Kind: KindNames, Names: []string{"a", "", "b"}},
	{Kind: KindDone, Outcome: Outcome{Outcome: engine.Outcome{Status: engine.OK, Value: new("")}}},
	{Kind: KindDone, Outcome: Outcome{IsTruncated: true, Outcome: engine.Outcome{
		Status: engine.Failed, Warnings: []string{"w"}, Error: &engine.Failure{Type: "E", Message: "m", Line: 7, Traceback: "t"},
	}}},
}

func TestFramesCarryEveryField(t *testing.T) {
	var frames []byte
	for _, m := range sampleMessages {
		frames = AppendFrame(frames, m)
	}
	r := bytes.NewReader(frames)
	for _, want := range sampleMessages {
		got, err := ReadFrame(r, 100)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := ReadFrame(r, 100)
	assert.ErrorIs(t, err, io.EOF)
}

func TestBrokenFramesAreNamed(t *testing.T) {
	frame := func(kind Kind, fields ...byte) []byte {
		return append(append(binary.LittleEndian.AppendUint32(nil, uint32(1+len(fields))), byte(kind)), fields...)
	}
	for want, data := range map[string][]byte{
		"a frame of 0 bytes":          {0, 0, 0, 0},
		"a frame of 4294967295 bytes": {255, 255, 255, 255},
		"its kind is unknown":         frame(200),
		"bytes left over":             frame(KindCancel, 0),
		"a number is cut short":       frame(KindWaited, 0x80),
		"a text runs past its end":    frame(KindStdout, 10, 'a'),
		"a text is not UTF-8":         frame(KindStdout, 2, 0xff),
		"a length is out of bounds":   frame(KindNames, binary.AppendVarint(nil, 1<<30)...),
		"some bytes run past its end": frame(KindFileCall, 2, 10, '/'),
		"a mode is out of bounds":     frame(KindFileCall, 2, 0, 0, 0, 0, 1),
		"unexpected EOF":              frame(KindStdout, 2, 'a')[:6],
	} {
		_, err := ReadFrame(bytes.NewReader(data), 100)
		assert.ErrorContains(t, err, want)
	}
}

// FuzzReadFrame checks that any bytes give an error, or a message that survives another trip.
func FuzzReadFrame(f *testing.F) {
	for _, m := range sampleMessages {
		f.Add(AppendFrame(nil, m))
	}
	const maxSize = 1 << 16
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := ReadFrame(bytes.NewReader(data), maxSize)
		if err != nil {
			require.Zero(t, m)
			return
		}
		again, err := ReadFrame(bytes.NewReader(AppendFrame(nil, m)), maxSize)
		require.NoError(t, err)
		require.Equal(t, m, again)
	})
}
