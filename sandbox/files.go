package sandbox

import (
	"context"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// FileSystem is the tree that a snippet's file functions and imports see. Each call comes from a
// snippet, so it is the file system that must check it. Calls come one at a time, count as the
// snippet's time, and must return promptly once ctx is done.
//
// A path is absolute, clean and slash-separated, and need not be UTF-8. A [*FileError] is raised as
// the OSError of its number, and any other error as one with EIO.
type FileSystem interface {
	// Layout is asked before each snippet, and must be quick.
	Layout() FileLayout
	// Stat describes a path or, with followsLink, what it leads to.
	Stat(ctx context.Context, path string, followsLink bool) (FileInfo, error)
	// ReadDir lists a folder, sorted by name, without following the symlinks in it.
	ReadDir(ctx context.Context, path string) ([]FileInfo, error)
	// ReadNames is ReadDir that need only fill in each Name, and the type bits of each Mode.
	ReadNames(ctx context.Context, path string) ([]FileInfo, error)
	// Read returns the bytes of a file from offset, which are fewer than most only at its end.
	// They need only last until the next call.
	Read(ctx context.Context, path string, offset int64, most int) ([]byte, FileInfo, error)
	// Change writes. It must not keep the change's Data.
	Change(ctx context.Context, change FileChange) error
}

type (
	// FileLayout has the first WorkingDir, and the folders that imports search: Project before the
	// standard library, and Libraries after it.
	FileLayout = vfs.Layout
	// FileInfo has an entry's Name, Size, Mode and ModTime, and a symlink's Link.
	FileInfo = vfs.Info
	// FileChange is one write: an Op on a Path, with the Target, Offset, Data, Mode or ModTime that it takes.
	FileChange = vfs.Change
	// FileOp is a kind of FileChange.
	FileOp = vfs.Op
	// FileError has Linux's Errno, and perhaps a Reason to replace its usual text. IsOutside marks a path
	// beyond the boundary, which can't be opened, and doesn't exist for a test.
	FileError = vfs.Error
)

// The operations of a FileChange. Each fails as its system call does.
const (
	FileCreate    = vfs.Create    // open with O_CREAT and Mode
	FileCreateNew = vfs.CreateNew // the same with O_EXCL
	FileWrite     = vfs.Write     // pwrite of Data at Offset; with no Data, a test of the right to write, which a folder passes with EISDIR
	FileAppend    = vfs.Append    // write of Data with O_APPEND
	FileTruncate  = vfs.Truncate  // truncate to the size Offset
	FileMakeDir   = vfs.MakeDir   // mkdir with Mode
	FileRemove    = vfs.Remove    // unlink
	FileRemoveDir = vfs.RemoveDir // rmdir
	FileRename    = vfs.Rename    // rename to Target
	FileSetMode   = vfs.SetMode   // chmod to Mode
	FileSetTime   = vfs.SetTime   // utimes to ModTime
)
