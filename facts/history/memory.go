package history

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unique"

	"github.com/periscope/periscope/facts/internal/gitcmd"
)

// maxTouches, at about 100 bytes each, keeps a Memory under 400 MiB.
const maxTouches = 4_000_000

// Memory keeps which files each commit touched, for tracing names. Commits never change, so it can serve
// every session of a host. It is safe for concurrent use.
type Memory struct {
	turn chan struct{} // held by the one Reader that uses the rest
	known
}

type known struct {
	// source names the repository and its shallow ends. If those change, so do commits' parents.
	source  string
	commits map[string]*commitRecord
	byPath  map[string][]*touch
	size    int
	// whole holds commits whose every ancestor is known.
	whole []string
	// refState is set while every commit is known that those refs, or any known commit, lead to.
	refState string
}

type commitRecord struct {
	id      string
	parents []string
	touches []touch
	// moves is nil until it is asked for.
	moves *moves
}

// A touch is one file's change in one commit. A side's blob is 0 where there is no file.
type touch struct {
	commit   *commitRecord
	path     string
	old, new blob
}

// A blob is the start of an id, which is enough to tell contents apart.
type blob uint64

func blobOf(id string) blob {
	start, _ := strconv.ParseUint(id[:min(len(id), 16)], 16, 64)
	return blob(start)
}

// isEmpty knows the id of an empty file, in both of git's formats. Such a file is no copy of any other.
func (b blob) isEmpty() bool { return b == 0 || b == 0xe69de29bb2d1d643 || b == 0x473a0f4c3be8a936 }

// moves holds a commit's renames and copies.
type moves struct {
	to, from map[string][]gitcmd.Change
	// isUnknown says that the clone lacks the contents which would tell.
	isUnknown bool
}

// NewMemory is empty.
func NewMemory() *Memory { return &Memory{turn: make(chan struct{}, 1)} }

func (m *Memory) lock(ctx context.Context, repository *gitcmd.Repository) (unlock func(), err error) {
	select {
	case m.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if source := repository.CommonDir + " " + strings.Join(repository.Shallow(), " "); source != m.source {
		m.known = known{source: source, commits: map[string]*commitRecord{}, byPath: map[string][]*touch{}}
	}
	return func() { <-m.turn }, nil
}

// learnAll reads all that any ref or one of tips leads to.
func (m *Memory) learnAll(ctx context.Context, repository *gitcmd.Repository, tips []string) error {
	// One broken ref fails this, yet leaves the history readable.
	state, _ := repository.RefState(ctx)
	if state != "" && state == m.refState && !slices.ContainsFunc(tips, func(tip string) bool { return m.commits[tip] == nil }) {
		return nil
	}
	err := m.learn(ctx, repository, gitcmd.Stretch{Tips: tips, HasAllRefs: true})
	if err == nil {
		m.refState = state
	}
	return err
}

// learn reads a stretch of commits. What it read before a failure is kept, so that a history too long
// for one call's time is known after a few.
func (m *Memory) learn(ctx context.Context, repository *gitcmd.Repository, stretch gitcmd.Stretch) error {
	isWhole := len(stretch.Floors) == 0
	stretch.Floors, m.refState = append(stretch.Floors, m.whole...), ""
	var listed, unknown []string
	parents, isParent := map[string][]string{}, map[string]bool{}
	err := repository.Graph(ctx, stretch, func(commit string, ofCommit []string) {
		if listed = append(listed, commit); m.commits[commit] == nil {
			unknown, parents[commit] = append(unknown, commit), ofCommit
		}
		for _, parent := range ofCommit {
			isParent[parent] = true
		}
	})
	if err == nil {
		err = repository.Touches(ctx, unknown, func(commit string, changes []gitcmd.Change) error {
			return m.add(&commitRecord{id: commit, parents: parents[commit]}, changes)
		})
	}
	if err == nil && isWhole {
		m.whole = slices.DeleteFunc(append(m.whole, listed...), func(commit string) bool { return isParent[commit] })
	}
	return err
}

func (m *Memory) add(commit *commitRecord, changes []gitcmd.Change) error {
	if m.size+len(changes) > maxTouches {
		return errors.New("the history is too large to trace the earlier names of hidden and ignored files, so it stays closed")
	}
	m.commits[commit.id], m.size, commit.touches = commit, m.size+1+len(changes), make([]touch, len(changes))
	for i, change := range changes {
		name := unique.Make(change.New.Path).Value()
		commit.touches[i] = touch{commit, name, blobOf(change.Old.ID), blobOf(change.New.ID)}
		m.byPath[name] = append(m.byPath[name], &commit.touches[i])
	}
	return nil
}

// learnMoves fills in the moves of the touches' commits.
func (m *Memory) learnMoves(ctx context.Context, repository *gitcmd.Repository, touches []*touch) error {
	found := map[string]*moves{}
	var ids []string
	for _, t := range touches {
		if id := t.commit.id; t.commit.moves == nil && found[id] == nil {
			ids, found[id] = append(ids, id), &moves{to: map[string][]gitcmd.Change{}, from: map[string][]gitcmd.Change{}}
		}
	}
	current := 0
	err := repository.Moves(ctx, ids, func(commit string, changes []gitcmd.Change) error {
		current += max(slices.Index(ids[current:], commit), 0)
		for _, move := range changes {
			if moves := found[commit]; !blobOf(move.Old.ID).isEmpty() {
				moves.to[move.New.Path] = append(moves.to[move.New.Path], move)
				moves.from[move.Old.Path] = append(moves.from[move.Old.Path], move)
			}
		}
		return nil
	})
	if isLacking(err) {
		// A merge is visited once for each parent, so the last commit that was visited may be incomplete.
		for _, id := range ids[current:] {
			found[id].isUnknown = true
		}
	} else if err != nil {
		return err
	}
	for id, moves := range found {
		m.commits[id].moves = moves
	}
	return nil
}

// children maps each known commit to those that have it as a parent.
func (m *Memory) children() map[string][]string {
	children := make(map[string][]string, len(m.commits))
	for id, record := range m.commits {
		for _, parent := range record.parents {
			children[parent] = append(children[parent], id)
		}
	}
	return children
}

// descendants holds a commit and all that follow from it.
func descendants(commit string, children map[string][]string) map[string]bool {
	found := map[string]bool{commit: true}
	for queue := []string{commit}; len(queue) > 0; queue = queue[1:] {
		for _, child := range children[queue[0]] {
			if !found[child] {
				found[child], queue = true, append(queue, child)
			}
		}
	}
	return found
}
