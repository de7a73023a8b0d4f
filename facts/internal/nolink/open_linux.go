package nolink

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openAtOnce has the kernel refuse symlinks, in one call. Any failure is left to the portable way, which
// names its cause, and works on kernels without openat2.
func openAtOnce(root, name string) (_ *os.File, _ fs.FileInfo, isOpened bool) {
	full := root + "/" + name
	fd, err := unix.Openat2(unix.AT_FDCWD, full, &unix.OpenHow{
		Flags:   unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOCTTY | unix.O_CLOEXEC,
		Resolve: unix.RESOLVE_NO_SYMLINKS,
	})
	if err != nil {
		return nil, nil, false
	}
	file := os.NewFile(uintptr(fd), full)
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, nil, false
	}
	return file, info, true
}
