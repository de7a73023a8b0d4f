package transaction

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"

	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
)

// spareName is a file on its way into place.
const spareName = scan.ApplyFolder + "-next"

var errChanged = errors.New("it changed on disk meanwhile")

// move takes the tree to one side of a plan.
type move struct {
	*journal
	goal side
	// yields leaves alone what somebody else has changed. That is right for an undo, which owes them nothing.
	yields bool
	kept   []string
}

// spot is an entry's place, as it is now.
type spot struct {
	// folder is nil if no real folder holds the place.
	folder        *os.Root
	name, source  string
	now, from, to state
}

// reach can start from any state that it leaves, in either direction.
func (j *journal) reach(goal side, yields bool) (kept []string, _ error) {
	m := &move{journal: j, goal: goal, yields: yields}
	outerFirst, innerFirst := slices.All(j.entries), slices.Backward(j.entries)
	for _, pass := range []struct {
		order      iter.Seq2[int, entry]
		takesFiles bool
		do         func(entry, spot) error
	}{{outerFirst, false, m.openUp}, {innerFirst, true, m.clear}, {outerFirst, true, m.put}, {innerFirst, false, m.setMode}} {
		for i, e := range pass.order {
			if !pass.takesFiles && !e.States[oldSide].isFolder() && !e.States[newSide].isFolder() {
				continue
			}
			if err := m.visit(i, e, pass.do); err != nil {
				return nil, fmt.Errorf("%q can't be written: %w", e.Path, cause(err))
			}
		}
	}
	isSynced := map[string]bool{}
	for _, e := range j.entries {
		if dir := path.Dir(string(e.Path)); !isSynced[dir] {
			isSynced[dir] = true
			if folder, _ := j.parent(string(e.Path)); folder != nil {
				_ = folder.Remove(spareName)
				syncFolder(folder)
				_ = folder.Close()
			}
		}
	}
	slices.Sort(m.kept)
	return m.kept, nil
}

func (m *move) visit(index int, e entry, do func(entry, spot) error) (err error) {
	s := spot{name: path.Base(string(e.Path)), source: copyName(index, m.goal), from: e.States[1-m.goal], to: e.States[m.goal]}
	if s.folder, err = m.parent(string(e.Path)); err != nil {
		return err
	}
	if s.folder != nil {
		defer s.folder.Close()
		content, err := inspect(s.folder, s.name)
		if err != nil {
			return err
		}
		s.now = stateOf(content)
	}
	// Between a file and a folder of one name, there is a moment with neither.
	isBetween := !s.now.Exists && s.from.isFolder() != s.to.isFolder()
	if !s.now.matches(s.from) && !s.now.matches(s.to) && !isBetween {
		err = errChanged
	} else {
		err = do(e, s)
	}
	if m.yields && errors.Is(err, errChanged) {
		return nil
	}
	return err
}

// openUp gives a folder the rights of both sides, so that the passes between can write in it.
func (m *move) openUp(_ entry, s spot) error {
	switch {
	case s.now.isFolder() && s.to.isFolder():
		return m.chmod(s, s.now.Mode|s.to.Mode)
	case s.now.isFolder() && m.goal == oldSide:
		return m.chmod(s, s.now.Mode|0o700)
	}
	return nil
}

func (m *move) setMode(_ entry, s spot) error {
	if s.now.isFolder() && s.to.isFolder() {
		return m.chmod(s, s.to.Mode)
	}
	return nil
}

func (m *move) chmod(s spot, mode fs.FileMode) error {
	if mode.Perm() == s.now.Mode.Perm() {
		return nil
	}
	if err := m.pause(); err != nil {
		return err
	}
	folder, err := nolink.Descend(s.folder, s.name)
	if err != nil {
		return err
	}
	defer folder.Close()
	info, err := folder.Stat(".")
	if err != nil {
		return err
	}
	return folder.Chmod(".", info.Mode()&^fs.ModePerm|mode.Perm())
}

// clear removes what is to go, or to give way to another kind.
func (m *move) clear(e entry, s spot) error {
	if !s.now.Exists || s.to.Exists && s.to.isFolder() == s.now.isFolder() {
		return nil
	}
	if err := m.pause(); err != nil {
		return err
	}
	err := s.folder.Remove(s.name)
	switch isFull := s.now.isFolder() && errors.Is(err, fs.ErrExist); {
	case isFull && s.to.Exists:
		return errors.New("a folder of that name still holds what is out of reach")
	case isFull:
		m.kept = append(m.kept, string(e.Path))
		return nil
	}
	return err
}

func (m *move) put(_ entry, s spot) error {
	switch {
	case !s.to.Exists || s.now == s.to || s.now.isFolder() && s.to.isFolder():
		return nil
	case s.folder == nil:
		return errChanged
	}
	if err := m.pause(); err != nil {
		return err
	}
	if s.to.isFolder() {
		return s.folder.Mkdir(s.name, s.to.Mode.Perm()|0o700)
	}
	content, err := inspect(m.folder, s.source)
	if err != nil {
		return err
	} else if !stateOf(content).matches(s.to) {
		return errors.New("its copy in the journal has changed")
	}
	if !s.now.Exists {
		// Unlike a rename, a link replaces nothing that has appeared since.
		if err = link(m.folder, s.source, s.folder, s.name); errors.Is(err, fs.ErrExist) {
			return errChanged
		}
	} else {
		_ = m.folder.Remove(spareName)
		if err = link(m.folder, s.source, m.folder, spareName); err == nil {
			err = rename(m.folder, spareName, s.folder, s.name)
		}
	}
	if err != nil {
		return m.putCopy(s, content)
	}
	return nil
}

// putCopy is for a file system without hard links, or another than the journal's.
func (m *move) putCopy(s spot, content Content) error {
	_ = s.folder.Remove(spareName)
	err := m.create(s.folder, spareName, content)
	if err == nil {
		err = s.folder.Rename(spareName, s.name)
	}
	if err != nil {
		_ = s.folder.Remove(spareName)
	}
	return err
}
