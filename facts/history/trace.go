package history

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// A tracer follows concealed files through the history, and notes their other names in a screen.
//
// For an ignored file it follows renames backwards, through names that are gone. That needs only the commits
// since the sightings, and most repositories ignore something. For a hidden file, which the user asked for,
// it is strict: it reads the whole history, and also follows renames forwards, copies, and names that are in use again.
type tracer struct {
	*screen
	memory *Memory
	// public holds the contents that the session can read today, which no likeness to a concealed file makes secret.
	public map[blob]bool
	// secret holds the contents that hidden files have had.
	secret map[blob]bool
	// pending holds the additions and removals of concealed files, whose commits are yet to be searched for moves.
	pending []*touch
	// children and followers cache what descendants takes and gives.
	children  func() map[string][]string
	followers map[string]map[string]bool
}

func (s *screen) trace(ctx context.Context, doubtful []sighting, hidesAny bool) error {
	r := s.reader
	unlock, err := r.memory.lock(ctx, r.repository)
	if err != nil {
		return err
	}
	defer unlock()
	var ignoredEntries []string
	var readers errgroup.Group
	readers.Go(func() error { return r.learnSince(ctx, doubtful, hidesAny) })
	readers.Go(func() (err error) {
		if ignoredEntries, err = r.repository.IgnoredEntries(ctx); err == nil && hidesAny {
			err = r.readWorkTree(ctx)
		}
		return err
	})
	if err := readers.Wait(); err != nil {
		return err
	}
	strays, err := r.readStrays(ctx, ignoredEntries, doubtful[0].ID)
	if err != nil {
		return err
	}
	t := &tracer{screen: s, memory: r.memory, secret: strays.hidden}
	t.children, t.followers = sync.OnceValue(r.memory.children), map[string]map[string]bool{}
	if hidesAny {
		if err := t.traceHidden(ctx, strays); err != nil {
			return err
		}
	}
	return t.traceIgnored(ctx, doubtful, strays)
}

// learnSince reads the whole history, or else the commits that could have moved a sighted file to where it is today.
func (r *Reader) learnSince(ctx context.Context, sightings []sighting, isWhole bool) (err error) {
	var stretch gitcmd.Stretch
	for _, seen := range sightings {
		stretch.Tips = append(stretch.Tips, seen.commit)
	}
	if stretch.Tips = slices.Compact(stretch.Tips); isWhole {
		return r.memory.learnAll(ctx, r.repository, stretch.Tips)
	}
	stretch.Floors = []string{stretch.Tips[0]}
	// A command line holds only so many ids.
	for some := range slices.Chunk(stretch.Tips[1:], 500) {
		if stretch.Floors[0], err = r.repository.MergeBase(ctx, append(stretch.Floors, some...)...); err != nil {
			return err
		} else if stretch.Floors[0] == "" {
			stretch.Floors = nil
			break
		}
	}
	return r.memory.learn(ctx, r.repository, stretch)
}

func (t *tracer) traceHidden(ctx context.Context, strays *strays) error {
	if err := t.readUncommitted(ctx, strays); err != nil {
		return err
	}
	for name := range t.memory.byPath {
		if t.reader.isHidden(name) {
			t.concealName(name, true)
		}
	}
	for _, move := range strays.moves {
		if t.reader.isHidden(move.New.Path) {
			t.concealOrigin(move.Old.Path, "", true)
		}
	}
	if err := t.follow(ctx, true); err != nil {
		return err
	}
	// What a copy became later is not secret in its turn, or one common file could conceal a whole history.
	for name, touches := range t.memory.byPath {
		for _, touch := range touches {
			if !t.secret[touch.new] || touch.new.isEmpty() || t.public[touch.new] || t.names[name] {
				continue
			}
			if t.versions[pathBlob{name, touch.new}] = true; !t.reader.isFile(name) {
				t.concealName(name, false)
			}
		}
	}
	return t.follow(ctx, false)
}

// readUncommitted is the part of tracing that needs git to compare the whole disk with the index.
func (t *tracer) readUncommitted(ctx context.Context, strays *strays) (err error) {
	if t.public != nil {
		return nil
	}
	if err := t.reader.readWorkTree(ctx); err != nil {
		return err
	}
	t.public = t.reader.publicBlobs()
	strays.moves, err = t.reader.uncommittedMoves(ctx, strays.contents)
	return err
}

func (t *tracer) traceIgnored(ctx context.Context, doubtful []sighting, strays *strays) error {
	r := t.reader
	// lastTexts holds what the gone names were seen with, and what they held when they were removed.
	var names []string
	var lastTexts []pathBlob
	for _, seen := range doubtful {
		if r.disk.standings[seen.Path] == gone {
			names, lastTexts = append(names, seen.Path), append(lastTexts, pathBlob{seen.Path, blobOf(seen.ID)})
		}
	}
	names = t.possibleLaterNames(names)
	if err := r.judge(ctx, names); err != nil {
		return err
	}
	mayBeUncommitted := false
	for _, name := range names {
		switch r.disk.standings[name] {
		case ignored:
			t.concealName(name, false)
		case gone:
			for _, touch := range t.memory.byPath[name] {
				if touch.new == 0 {
					lastTexts = append(lastTexts, pathBlob{name, touch.old})
				}
			}
			if len(strays.ignored) > 0 && !mayBeUncommitted {
				_, err := r.objects.Find(ctx, "HEAD", name)
				mayBeUncommitted = !errors.Is(err, fs.ErrNotExist)
			}
		}
	}
	lastTexts = slices.DeleteFunc(lastTexts, func(last pathBlob) bool { return !strays.ignored[last.blob] || last.blob.isEmpty() })
	if len(lastTexts) > 0 || mayBeUncommitted {
		if err := t.readUncommitted(ctx, strays); err != nil {
			return err
		}
	}
	for _, last := range lastTexts {
		if !t.public[last.blob] {
			t.concealName(last.path, false)
		}
	}
	for _, move := range strays.moves {
		if move.Status == 'R' {
			t.concealOrigin(move.Old.Path, "", false)
		}
	}
	return t.follow(ctx, false)
}

// possibleLaterNames adds every name that appeared in a commit in which one of them vanished, and so on.
func (t *tracer) possibleLaterNames(names []string) []string {
	isFound, isSearched := map[string]bool{}, map[*commitRecord]bool{}
	for ; len(names) > 0; names = names[1:] {
		if isFound[names[0]] {
			continue
		}
		isFound[names[0]] = true
		for _, removal := range t.memory.byPath[names[0]] {
			if removal.new != 0 || isSearched[removal.commit] {
				continue
			}
			isSearched[removal.commit] = true
			for _, other := range removal.commit.touches {
				if other.old == 0 {
					names = append(names, other.path)
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(isFound))
}

func (r *Reader) publicBlobs() map[blob]bool {
	differs := map[string]bool{}
	for _, name := range slices.Concat(r.disk.tree.Modified, r.disk.tree.Missing, r.disk.tree.Conflicting) {
		differs[name] = true
	}
	public := make(map[blob]bool, len(r.disk.index))
	for name, version := range r.disk.index {
		if !differs[name] && version.Mode != gitcmd.ModeSubmodule && !r.isHidden(name) {
			public[blobOf(version.ID)] = true
		}
	}
	return public
}
