package nolink

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// atOnce has the kernel refuse symlinks, in one call. Any failure is left to the portable way, which
// names its cause, and works on kernels without openat2.
func atOnce(root, name string, flags uint64) (*os.File, fs.FileInfo) {
	full := root + "/" + name
	fd, err := unix.Openat2(unix.AT_FDCWD, full, &unix.OpenHow{Flags: flags | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return nil, nil
	}
	file := os.NewFile(uintptr(fd), full)
	info, err := file.Stat()
	if err != nil {
		_ = file.Close()
		return nil, nil
	}
	return file, info
}

func openAtOnce(root, name string) (_ *os.File, _ fs.FileInfo, isOpened bool) {
	file, info := atOnce(root, name, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY)
	if file != nil && !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, nil, false
	}
	return file, info, file != nil
}

func lstatAtOnce(root, name string) (_ fs.FileInfo, isFound bool) {
	file, info := atOnce(root, name, unix.O_PATH|unix.O_NOFOLLOW)
	if file != nil {
		_ = file.Close()
	}
	return info, file != nil
}
