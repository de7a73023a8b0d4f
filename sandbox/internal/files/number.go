package files

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/vfs"
)

// maxNumber bounds the number that dup2 may choose, as RLIMIT_NOFILE does.
const maxNumber = 1 << 16

func (s *System) openStandardFiles() {
	if s.numbered != nil {
		return
	}
	s.numbered = map[int]*File{}
	for number := range standardFiles {
		s.openStandardFile(number)
	}
}

func (s *System) openStandardFile(number int) {
	f := &File{system: s, flags: min(number, WriteOnly), owners: 1}
	f.attach(s.nodeAt(standardFiles[number]))
	s.numbered[number] = f
}

// Print writes to standard output or error, wherever dup2 has pointed it.
func Print(t *o.Thread, text string, isStderr bool) {
	s, number := Of(t), 1
	if isStderr {
		number = 2
	}
	if !s.isRedirected {
		t.Env.Write(text, isStderr)
		return
	}
	f, err := s.Numbered(number)
	if err == nil {
		err = f.Write(text)
	}
	if err != nil {
		panic(OSError(t, err))
	}
}

// undoRedirection keeps a snippet from swallowing the output of later ones.
func (s *System) undoRedirection() {
	if s.isRedirected {
		s.isRedirected = false
		s.openStandardFile(1)
		s.openStandardFile(2)
	}
}

// Number gives a File that has none the lowest free descriptor. Close it with CloseNumber from then on.
func (s *System) Number(f *File) int {
	s.openStandardFiles()
	for s.numbered[s.lowestFree] != nil {
		s.lowestFree++
	}
	s.numbered[s.lowestFree] = f
	return s.lowestFree
}

// Numbered returns the File of a descriptor.
func (s *System) Numbered(number int) (*File, *vfs.Error) {
	if s.openStandardFiles(); s.numbered[number] == nil {
		return nil, Errno(vfs.EBADF)
	}
	return s.numbered[number], nil
}

// CloseNumber is close.
func (s *System) CloseNumber(number int) *vfs.Error {
	f, err := s.Numbered(number)
	if err != nil {
		return err
	}
	err = f.Close()
	delete(s.numbered, number)
	s.lowestFree = min(s.lowestFree, number)
	return err
}

// Duplicate is dup.
func (s *System) Duplicate(f *File) int {
	f.owners++
	return s.Number(f)
}

// DuplicateAs is dup2.
func (s *System) DuplicateAs(f *File, number int) *vfs.Error {
	if number < 0 || number >= maxNumber {
		return Errno(vfs.EBADF)
	}
	f.owners++
	s.isRedirected = s.isRedirected || number == 1 || number == 2
	replaced := s.numbered[number]
	if s.numbered[number] = f; replaced != nil {
		return replaced.Close()
	}
	return nil
}
