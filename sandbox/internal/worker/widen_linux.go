package worker

import (
	"os"

	"golang.org/x/sys/unix"
)

// widePipe holds most source files whole. A user's pipes have 64 MiB in all before Linux shrinks
// new ones, so only a session that reads large files gets it.
const widePipe = 256 << 10

func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		// A narrow pipe is only slower.
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, widePipe) })
	}
}

// writeBoth wakes the reader once, if the two fit in the pipe.
func writeBoth(pipe *os.File, first, second []byte) error {
	written := 0
	if raw, err := pipe.SyscallConn(); err == nil {
		// The writes below make up for any failure here.
		_ = raw.Write(func(fd uintptr) bool {
			written, _ = unix.Writev(int(fd), [][]byte{first, second})
			return true
		})
	}
	written = max(written, 0)
	return writeEach(pipe, first[min(written, len(first)):], second[max(written-len(first), 0):])
}
