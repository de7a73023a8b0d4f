package report

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
)

// side is a run, as the page shows it.
type side struct {
	Run
	// letter is empty for a run that stands alone.
	letter string
	steps  []step
}

// step is a snippet, a host command, or a snippet that never ended.
type step struct {
	journal.Entry
	// index is its place among the steps. ordinal counts only snippets, from 1.
	index, ordinal int
	// root is the workspace's at the time.
	root string
	// contents sums up the files that it read from the disk.
	contents []string
}

func newSide(run Run) *side {
	s, entries := &side{Run: run}, run.Journal.Entries
	var root string
	disk, ordinal := diskSums{}, 0
	for i, entry := range entries {
		if entry.Begun != nil && isFinished(entry, entries[i+1:]) {
			continue
		}
		st := step{Entry: entry, index: len(s.steps)}
		if entry.Snippet != nil {
			if layout := entry.Snippet.Layout; layout != nil {
				root = view.Absolute(string(layout.Root))
			}
			ordinal++
			st.ordinal, st.root, st.contents = ordinal, root, disk.readBy(entry.Snippet)
		}
		s.steps = append(s.steps, st)
	}
	return s
}

// isFinished looks past host commands, since some don't wait for a running snippet.
func isFinished(begun journal.Entry, later []journal.Entry) bool {
	next := slices.IndexFunc(later, func(entry journal.Entry) bool { return entry.Command == nil })
	return next >= 0 && later[next].Snippet != nil && later[next].Snippet.Source == begun.Begun.Source && later[next].AtUS == begun.AtUS
}

func (st step) name() string {
	switch {
	case st.Snippet != nil:
		return fmt.Sprintf("Snippet %d", st.ordinal)
	case st.Command != nil:
		return "Host command"
	}
	return "Unfinished snippet"
}

// state is the word on its badge, and its class.
func (st step) state() string {
	switch {
	case st.Snippet != nil:
		return string(st.Snippet.Result.Status)
	case st.Command != nil && st.Command.Error == "":
		return "host"
	}
	return "error"
}

// relative shortens a path in the workspace, which also lets runs in two checkouts be compared.
func (st step) relative(path view.Text) string {
	if st.root != "" && string(path) == st.root {
		return "."
	}
	if rest, isInside := strings.CutPrefix(string(path), st.root+"/"); isInside && st.root != "" {
		return rest
	}
	return string(path)
}

// diskSums holds a sum for each block of each file. A journal keeps a block only when it has changed.
type diskSums map[view.Text]map[int64][sha256.Size]byte

func (d diskSums) readBy(snippet *journal.Snippet) (contents []string) {
	for _, answer := range snippet.Disk {
		var block struct{ Text, Base64 string }
		if answer.Op != "read" || json.Unmarshal(answer.Answer, &block) != nil {
			continue
		}
		if d[answer.Path] == nil {
			d[answer.Path] = map[int64][sha256.Size]byte{}
		}
		d[answer.Path][answer.Offset] = sha256.Sum256([]byte(block.Base64 + " " + block.Text))
	}
	for _, use := range snippet.Files {
		if blocks := d[use.Path]; use.Op == "read" {
			for _, offset := range slices.Sorted(maps.Keys(blocks)) {
				contents = append(contents, fmt.Sprintf("%x", blocks[offset]))
			}
		}
	}
	return contents
}
