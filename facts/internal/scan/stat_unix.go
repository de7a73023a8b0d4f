//go:build unix

package scan

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// openedFolder looks names up in a folder's descriptor, which spares the kernel a walk down
// the whole path, and the collector a FileInfo, for each file.
type openedFolder int

func openFolder(name string) (openedFolder, error) {
	for {
		fd, err := unix.Open(name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err != unix.EINTR {
			return openedFolder(fd), err
		}
	}
}

func (f openedFolder) close() { _ = unix.Close(int(f)) }

// lstat fills in the size, mode and times of file.
func (f openedFolder) lstat(name string, file *File) (err error) {
	var kind fs.FileMode
	var stat unix.Stat_t
	for err = unix.EINTR; err == unix.EINTR; {
		err = unix.Fstatat(int(f), name, &stat, unix.AT_SYMLINK_NOFOLLOW)
	}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		kind = fs.ModeDir
	case unix.S_IFLNK:
		kind = fs.ModeSymlink
	default:
		kind = fs.ModeIrregular
	}
	file.Bytes, file.Mode = stat.Size, kind|fs.FileMode(stat.Mode).Perm()
	file.Modified, file.Changed = stat.Mtim.Nano(), stat.Ctim.Nano()
	return err
}
