package files

import (
	"io/fs"
	"path"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// device is a file that the interpreter serves itself.
type device uint8

const (
	notDevice device = iota
	nullDevice
	stdinDevice
	stdoutDevice
	stderrDevice
)

var (
	devices       = map[string]device{"/dev/null": nullDevice, "/dev/stdin": stdinDevice, "/dev/stdout": stdoutDevice, "/dev/stderr": stderrDevice}
	standardFiles = [...]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}
)

func deviceInfo(name string) vfs.Info {
	return vfs.Info{Name: path.Base(name), Mode: fs.ModeDevice | fs.ModeCharDevice | 0o666}
}

func (s *System) writeDevice(d device, data string) *vfs.Error {
	switch d {
	case stdinDevice:
		return Errno(vfs.EBADF)
	case stdoutDevice, stderrDevice:
		s.thread.Env.Write(data, d == stderrDevice)
	}
	return nil
}
