package history

import (
	"context"
	"slices"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// A sighting is a version of a file that a call is about to show.
type sighting struct {
	gitcmd.Version
	// commit holds it. It is empty for a version in the index or on the disk.
	commit string
}

func appendSightings(sightings []sighting, changes []gitcmd.Change, base, head string) []sighting {
	for _, change := range changes {
		if change.Old.Mode != 0 {
			sightings = append(sightings, sighting{change.Old, base})
		}
		if change.New.Mode != 0 {
			sightings = append(sightings, sighting{change.New, head})
		}
	}
	return sightings
}

type pathBlob struct {
	path string
	blob blob
}

// A screen knows which of the sightings that it was made for are concealed.
type screen struct {
	reader *Reader
	// names are concealed in every commit, and versions under a name that another file has today.
	names    map[string]bool
	versions map[pathBlob]bool
}

// screen traces only as far as it must. With nothing hidden, and every name present, it reads no history at all.
func (r *Reader) screen(ctx context.Context, sightings []sighting) (*screen, error) {
	s := &screen{reader: r, names: map[string]bool{}, versions: map[pathBlob]bool{}}
	names := make([]string, len(sightings))
	for i, seen := range sightings {
		names[i] = seen.Path
	}
	if err := r.judge(ctx, names); err != nil {
		return nil, err
	}
	hidesAny := len(r.view.Filter().Hide) > 0
	doubtful := slices.DeleteFunc(slices.Clone(sightings), func(seen sighting) bool {
		standing := r.disk.standings[seen.Path]
		isFile := seen.Mode != gitcmd.ModeSubmodule && seen.Mode != gitcmd.ModeSymlink
		return seen.commit == "" || standing >= ignored || !hidesAny && (standing == present || !isFile || r.repository.IsBare)
	})
	if len(doubtful) == 0 {
		return s, nil
	}
	return s, s.trace(ctx, doubtful, hidesAny)
}

func (s *screen) isConcealed(version gitcmd.Version) bool {
	if version.Mode == 0 {
		return false
	}
	if standing := s.reader.disk.standings[version.Path]; standing != present && standing != gone {
		return true
	}
	// With no id it is the session's own text, whatever had the name before.
	content := blobOf(version.ID)
	return content != 0 && (s.names[version.Path] || s.versions[pathBlob{version.Path, content}])
}

// conceals also warns, since what is left out may be missed. Only what the user hid by name goes without a word.
func (s *screen) conceals(version gitcmd.Version) bool {
	isConcealed := s.isConcealed(version)
	if isConcealed && s.reader.disk.standings[version.Path] != hidden {
		s.reader.warn("files that are ignored today, and earlier names and copies of ignored or hidden files, were left out")
	}
	return isConcealed
}

// A verdict says what becomes of a change.
type verdict int

const (
	shown verdict = iota
	dropped
	// shownAsAdded is for a file whose earlier side is concealed. Its counts and patch must be read again.
	shownAsAdded
)

func (s *screen) verdict(change gitcmd.Change) verdict {
	concealsOld := s.conceals(change.Old)
	// A staged text is the session's own, whatever its name. But that it differs from a concealed one would tell of that.
	isOwn := s.reader.disk.staged[change.New.Path] && (!concealsOld || change.Old.Path != change.New.Path)
	switch concealsNew := !isOwn && s.conceals(change.New); {
	case concealsNew || concealsOld && change.New.Mode == 0:
		return dropped
	case concealsOld:
		return shownAsAdded
	}
	return shown
}
