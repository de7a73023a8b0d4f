package files

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
	"github.com/periscope/periscope/sandbox/internal/vfs/vfstest"
)

type patientEnvironment struct{ o.Environment }

func (patientEnvironment) TimeLeft() time.Duration { return time.Minute }

// folderHost answers from a real folder, and counts its calls.
type folderHost struct {
	vfstest.Folder
	calls  int
	isFull bool
}

func (h *folderHost) FileLayout() *vfs.Layout { return new(h.Layout()) }

func (h *folderHost) CallFiles(requests ...vfs.Request) (answers []vfs.Answer) {
	for _, r := range requests {
		var answer vfs.Answer
		var err error
		switch ctx := context.Background(); {
		case r.Op == vfs.Stat || r.Op == vfs.Lstat:
			answer.Info, err = h.Stat(ctx, r.Path, r.Op == vfs.Stat)
		case r.Op == vfs.List || r.Op == vfs.ListNames:
			answer.Entries, err = h.ReadDir(ctx, r.Path)
		case r.Op == vfs.Read:
			answer.Data, answer.Info, err = h.Read(ctx, r.Path, r.Offset, r.Most)
		case h.isFull && len(r.Data) > 0:
			err = Errno(vfs.ENOSPC)
		default:
			err = h.Change(ctx, r.Change)
		}
		if err != nil && !errors.As(err, &answer.Error) {
			answer.Error = Errno(vfs.EIO)
		}
		answers, h.calls = append(answers, answer), h.calls+1
	}
	return answers
}

func begin(t *testing.T, files map[string]string) (*System, *folderHost) {
	host, system := &folderHost{Folder: vfstest.New(t, files)}, Of(o.NewThread(patientEnvironment{}, 1<<30))
	system.Begin(host)
	return system, host
}

func open(t *testing.T, system *System, name string, flags int) *File {
	file, err := system.Open(name, flags, 0o666)
	require.Nil(t, err)
	return file
}

func (h *folderHost) onDisk(t *testing.T, name string) string {
	data, err := os.ReadFile(h.Real(vfstest.Project + "/" + name))
	require.NoError(t, err)
	return string(data)
}

func TestWritesGatherUntilSomethingCouldSeeThem(t *testing.T) {
	system, host := begin(t, nil)
	file := open(t, system, "a.txt", WriteOnly|Creating)
	before := host.calls
	for range 100 {
		require.Nil(t, file.Write("x"))
	}
	assert.Equal(t, before, host.calls)
	content, err := system.ReadFile("a.txt")
	require.Nil(t, err)
	assert.Len(t, content, 100)

	require.Nil(t, file.Write("never closed"))
	assert.Empty(t, system.End())
	assert.Equal(t, content+"never closed", host.onDisk(t, "a.txt"))
}

func TestAWriteThatFailsAtTheEndIsReportedWithItsFile(t *testing.T) {
	system, host := begin(t, nil)
	require.Nil(t, open(t, system, "a.txt", WriteOnly|Creating).Write("x"))
	host.isFull = true
	failures := system.End()
	require.Len(t, failures, 1)
	assert.Equal(t, o.Int(vfs.ENOSPC), system.thread.GetAttr(failures[0], "errno"))
	assert.Equal(t, "/project/a.txt", system.thread.Str(system.thread.GetAttr(failures[0], "filename")))
}

func TestAnOpenFileFollowsARenameAndOutlivesARemoval(t *testing.T) {
	system, host := begin(t, map[string]string{"old/a.txt": "start", "b.txt": "kept"})
	moving, removed := open(t, system, "old/a.txt", WriteOnly|Appending), open(t, system, "b.txt", ReadOnly)
	require.Nil(t, system.Change(vfs.Change{Op: vfs.Rename, Path: "old", Target: "new"}))
	require.Nil(t, system.Change(vfs.Change{Op: vfs.Remove, Path: "b.txt"}))
	require.Nil(t, moving.Write(" end"))
	content, err := removed.Read(10)
	require.Nil(t, err)
	assert.Equal(t, "kept", content)
	assert.Empty(t, system.End())
	assert.Equal(t, "start end", host.onDisk(t, "new/a.txt"))
}

func TestAListingAnswersForItsEntriesUntilItIsForgotten(t *testing.T) {
	system, host := begin(t, map[string]string{"a.txt": ""})
	_, err := system.ReadNames(".")
	require.Nil(t, err)
	require.NoError(t, os.Remove(host.Real(vfstest.Project+"/a.txt")))
	_, err = system.Type("a.txt", true)
	assert.Nil(t, err)
	system.Forget()
	_, err = system.Type("a.txt", true)
	require.NotNil(t, err)
	assert.Equal(t, vfs.ENOENT, err.Errno)
}
