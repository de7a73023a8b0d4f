package files

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/periscope/periscope/sandbox/internal/vfs"
)

const (
	// entrySize is about what one entry of a listing takes in memory.
	entrySize = 96
	// maxRemembered entries take 3 MiB.
	maxRemembered = 32 << 10
	// answersPerEntry covers is_file, is_dir, is_symlink and stat. A loop that polls soon uses them up.
	answersPerEntry = 4
)

// listing is a folder that was just listed, and answers for its entries until the snippet changes
// a file, sleeps or calls the host. No clock decides that, so a replay makes the same calls.
type listing struct {
	entries     []vfs.Info
	hasDetails  bool
	answersLeft int
	// isAhead marks one that has not been asked for yet.
	isAhead bool
	// misses counts the times that details were wanted.
	misses int
}

// ReadNames lists a folder, sorted by name, with only the Name of each entry and the type in its Mode.
// Symlinks in it are not followed. Don't change the result.
func (s *System) ReadNames(name string) ([]vfs.Info, *vfs.Error) {
	folder, err := s.locate(withoutFinalSlash(name))
	if err != nil {
		return nil, err
	}
	s.finishAt(folder)
	if l := s.ahead(folder); l != nil {
		l.isAhead = false
		s.aheadUsed++
		return l.entries, nil
	}
	entries, err := s.list(vfs.ListNames, folder)
	if err != nil {
		return nil, err
	}
	s.makeRoom(len(entries) + 1)
	s.listings[folder] = newListing(entries, false)
	return entries, nil
}

func newListing(entries []vfs.Info, isAhead bool) *listing {
	return &listing{entries: entries, isAhead: isAhead, answersLeft: answersPerEntry * len(entries)}
}

func (s *System) makeRoom(entries int) {
	if s.remembered += entries; s.listings == nil || s.remembered > maxRemembered {
		s.listings, s.remembered = map[string]*listing{}, entries
	}
}

func (s *System) ahead(folder string) *listing {
	if l := s.listings[folder]; l != nil && l.isAhead && len(s.dirty) == 0 {
		return l
	}
	return nil
}

// The calls of ListAhead take under 32 KiB, so that they fit in the pipe while the host writes the answers.
const maxAhead, longestAhead = 32, 900

// ListAhead lists, in one trip, some of the folders that a search is about to list, the next one first.
// It takes one more for each that was used since the listings last went stale.
func (s *System) ListAhead(names iter.Seq[string]) {
	if !s.IsPresent() || len(s.dirty)+len(s.unfinished) > 0 {
		return
	}
	if s.listings == nil {
		s.aheadUsed = 0
	}
	var requests []vfs.Request
	for name := range names {
		folder := s.Abs(name)
		if s.ahead(folder) != nil || name == "" || len(folder) > longestAhead || isTooLong(folder) || strings.Contains(name, "..") || strings.Contains(name, "\x00") {
			break
		}
		requests = append(requests, vfs.Request{Change: vfs.Change{Op: vfs.ListNames, Path: folder}, TimeLeft: s.thread.Env.TimeLeft()})
		if len(requests) == min(2+s.aheadUsed, maxAhead) {
			break
		}
	}
	if len(requests) < 2 {
		return
	}
	s.thread.Tick()
	answers, size := s.host.CallFiles(requests...), 0
	for _, answer := range answers {
		size += len(answer.Entries) + 1
	}
	s.makeRoom(size)
	for i, answer := range answers {
		if answer.Error == nil && !answer.HasMore {
			s.listings[requests[i].Path] = newListing(answer.Entries, true)
		}
	}
}

func (s *System) list(op vfs.Op, folder string) ([]vfs.Info, *vfs.Error) {
	answer := s.call(vfs.Request{Change: vfs.Change{Op: op, Path: folder}})
	entries := answer.Entries
	for answer.HasMore {
		s.thread.Reserve(len(entries)+vfs.MaxEntries, entrySize)
		answer = s.call(vfs.Request{Change: vfs.Change{Op: op, Path: folder, Offset: int64(len(entries))}})
		entries = append(entries, answer.Entries...)
	}
	return entries, answer.Error
}

// entriesPerTrip is about how many entries the host describes in the time of one call.
const entriesPerTrip = 8

func (s *System) recall(name string, followsLink, needsDetails bool) (vfs.Info, bool) {
	if s.listings == nil || len(s.dirty) > 0 {
		return vfs.Info{}, false
	}
	l := s.listings[path.Dir(name)]
	if l == nil || l.answersLeft == 0 {
		return vfs.Info{}, false
	}
	if needsDetails && !l.hasDetails {
		// Asking for all costs at most as much again as the single calls so far.
		if l.misses++; l.misses <= 1+len(l.entries)/entriesPerTrip {
			return vfs.Info{}, false
		}
		l.entries, _ = s.list(vfs.List, path.Dir(name))
		l.hasDetails = true
	}
	i, isFound := slices.BinarySearchFunc(l.entries, path.Base(name), func(entry vfs.Info, name string) int { return strings.Compare(entry.Name, name) })
	if !isFound || followsLink && l.entries[i].Mode&fs.ModeSymlink != 0 {
		return vfs.Info{}, false
	}
	l.answersLeft--
	return l.entries[i], true
}

// Type is Stat for a caller that wants only the type, which a listing knows.
func (s *System) Type(name string, followsLink bool) (fs.FileMode, *vfs.Error) {
	clean, err := s.locate(name)
	if err != nil {
		return 0, err
	}
	followsLink = followsLink || mustBeFolder(name)
	info, isKnown := s.recall(clean, followsLink, false)
	if !isKnown {
		info, err = s.stat(clean, followsLink)
	}
	return info.Mode.Type(), err
}

// IsFolder reports whether an entry of a folder is a folder, or a symlink to one.
func (s *System) IsFolder(folder string, entry vfs.Info) bool {
	if entry.Mode&fs.ModeSymlink != 0 {
		entry, _ = s.Stat(Join(folder, entry.Name), true)
	}
	return entry.Mode.IsDir()
}

// Join puts a name after a folder, as os.path.join does.
func Join(folder, name string) string {
	if folder == "" || strings.HasSuffix(folder, "/") {
		return folder + name
	}
	return folder + "/" + name
}
