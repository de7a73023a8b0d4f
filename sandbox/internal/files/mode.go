package files

import "io/fs"

// The bits of st_mode that give a file's type.
const (
	TypeBits    = 0o170000
	TypeFIFO    = 0o010000
	TypeChar    = 0o020000
	TypeFolder  = 0o040000
	TypeBlock   = 0o060000
	TypeRegular = 0o100000
	TypeLink    = 0o120000
	TypeSocket  = 0o140000
)

var specialBits = [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid}

// UnixMode is st_mode.
func UnixMode(mode fs.FileMode) int {
	bits := int(mode.Perm())
	for i, special := range specialBits {
		if mode&special != 0 {
			bits |= 0o1000 << i
		}
	}
	switch {
	case mode.IsDir():
		return bits | TypeFolder
	case mode&fs.ModeSymlink != 0:
		return bits | TypeLink
	case mode&fs.ModeCharDevice != 0:
		return bits | TypeChar
	case mode&fs.ModeDevice != 0:
		return bits | TypeBlock
	case mode&fs.ModeNamedPipe != 0:
		return bits | TypeFIFO
	case mode&fs.ModeSocket != 0:
		return bits | TypeSocket
	}
	return bits | TypeRegular
}

// Permissions reads the mode that chmod takes.
func Permissions(bits int) fs.FileMode {
	mode := fs.FileMode(bits & 0o777)
	for i, special := range specialBits {
		if bits&(0o1000<<i) != 0 {
			mode |= special
		}
	}
	return mode
}
