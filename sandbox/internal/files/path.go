package files

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// maxLinks is how many symlinks Linux follows in one path.
const maxLinks = 40

// Abs makes a name absolute and clean by its text alone, as os.path.abspath does.
func (s *System) Abs(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", s.WorkingDir(), name)
}

func mustBeFolder(name string) bool {
	return strings.HasSuffix(name, "/") || strings.HasSuffix(name, "/.")
}

// locate returns the clean path that the host is asked about. Cleaning loses two things, which are
// checked here: ".." goes up from where the path has really led, and a final slash wants a folder.
func (s *System) locate(name string) (string, *vfs.Error) {
	switch {
	case name == "":
		return "", Errno(vfs.ENOENT)
	case strings.Contains(name, "\x00"):
		return "", Errno(vfs.EINVAL)
	case len(name) > vfs.MaxPath:
		return "", Errno(vfs.ENAMETOOLONG)
	}
	rest := name
	if last := strings.LastIndex("/"+name+"/", "/../"); last >= 0 {
		folder, err := s.RealPath(name[:last+2], false)
		if err != nil {
			return "", err
		}
		rest = folder + name[last+2:]
	}
	clean := s.Abs(rest)
	if isTooLong(clean) {
		return "", Errno(vfs.ENAMETOOLONG)
	}
	if mustBeFolder(name) {
		if info, err := s.stat(clean, true); err == nil && !info.Mode.IsDir() {
			return "", Errno(vfs.ENOTDIR)
		}
	}
	return clean, nil
}

func isTooLong(clean string) bool {
	if len(clean) > vfs.MaxName {
		for part := range strings.SplitSeq(clean, "/") {
			if len(part) > vfs.MaxName {
				return true
			}
		}
	}
	return len(clean) > vfs.MaxPath
}

// RealPath resolves every symlink in a name. With isLenient, parts that can't be found are kept as
// they are. So are those outside the boundary, which is all that lies on the way to the workspace.
// With an error comes the path that caused it.
func (s *System) RealPath(name string, isLenient bool) (string, *vfs.Error) {
	reached := "/"
	if !path.IsAbs(name) {
		reached = s.Abs(".")
	}
	for links, rest := 0, name; rest != ""; {
		s.thread.Tick()
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := path.Join(reached, part)
		if part == "" || part == "." || part == ".." {
			reached = next
			continue
		}
		info, err := vfs.Info{}, Errno(vfs.ENAMETOOLONG)
		if !isTooLong(next) {
			info, err = s.stat(next, false)
		}
		switch isLink := info.Mode&fs.ModeSymlink != 0; {
		case err != nil:
		case isLink && links == maxLinks:
			err = Errno(vfs.ELOOP)
		case isLink:
			if links, rest = links+1, strings.TrimSuffix(info.Link+"/"+rest, "/"); path.IsAbs(info.Link) {
				reached = "/"
			}
			continue
		case rest != "" && !info.Mode.IsDir():
			err = Errno(vfs.ENOTDIR)
		}
		if err != nil && !isLenient && !err.IsOutside {
			return next, err
		}
		reached = next
	}
	return reached, nil
}

// Chdir moves the snippet, and nothing else.
func (s *System) Chdir(name string) *vfs.Error {
	info, err := s.Stat(name, true)
	if err != nil {
		return err
	}
	if !info.Mode.IsDir() {
		return Errno(vfs.ENOTDIR)
	}
	folder, err := s.RealPath(name, false)
	if err == nil {
		s.workingDir = folder
	}
	return err
}

// withoutFinalSlash is for a call that must not, or need not, first check that the name is a folder.
func withoutFinalSlash(name string) string { return cmp.Or(strings.TrimRight(name, "/"), name) }
