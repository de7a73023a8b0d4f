package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// The calls of a recording that stand for the disk. Scratch and staged edits lie above them, and so are
// made again in a replay. docs/replay.md fixes their format.
const (
	layoutCall = "file:layout"
	statCall   = "file:stat"
	listCall   = "file:list"
	readCall   = "file:read"
)

type recordedLayout struct {
	Root      view.Text   `json:"root"`
	Libraries []view.Text `json:"libraries"`
}

type recordedInfo struct {
	// Name is an entry's in a list. A stat has Path instead, if it stopped at a symlink on the way.
	Name     view.Text `json:"name,omitempty"`
	Path     view.Text `json:"path,omitempty"`
	Kind     string    `json:"kind,omitempty"`
	Size     int64     `json:"size,omitempty"`
	Mode     uint32    `json:"mode,omitempty"`
	Modified int64     `json:"mtime_ns,omitempty"`
	Link     view.Text `json:"link,omitempty"`
}

func recordInfo(info view.Info) recordedInfo {
	kind := map[fs.FileMode]string{0: "file", fs.ModeDir: "folder", fs.ModeSymlink: "symlink"}[info.Mode.Type()]
	r := recordedInfo{Kind: kind, Size: info.Size, Mode: uint32(info.Mode.Perm()), Link: view.Text(info.Link)}
	if !info.ModTime.IsZero() {
		r.Modified = info.ModTime.UnixNano()
	}
	return r
}

func (r recordedInfo) at(full string) view.Info {
	kind := map[string]fs.FileMode{"folder": fs.ModeDir, "symlink": fs.ModeSymlink}[r.Kind]
	return view.Info{Path: full, Size: r.Size, Mode: kind | fs.FileMode(r.Mode).Perm(), ModTime: time.Unix(0, r.Modified), Link: string(r.Link)}
}

// fileAnswer is the result of a stat, a list or a read.
type fileAnswer struct {
	Failure *view.Error `json:"failure,omitempty"`
	recordedInfo
	Entries []recordedInfo `json:"entries,omitempty"`
	// Bytes that aren't UTF-8 are in Base64, and others in Text.
	Text   string `json:"text,omitempty"`
	Base64 []byte `json:"base64,omitempty"`
}

// fileCalls passes one session's questions for the disk through the host's recording or replay.
type fileCalls struct {
	host *Host

	mu sync.Mutex
	// snippet counts the session's runs, from 1.
	snippet int
	// layout is the running snippet's, and recorded the last that has a line.
	layout, recorded view.Layout
	// stats holds the running snippet's answers, since each use of a file asks again.
	stats  map[string]fileAnswer
	misses []string
}

// replayedLayout gives the next snippet's layout, or the live root for a recording that has none.
func (c *fileCalls) replayedLayout(live view.Layout) (layout view.Layout, isKnown bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if layout, isKnown = c.host.player.layoutOf(c.snippet + 1); !isKnown {
		layout.Root = live.Root
	}
	return layout, isKnown
}

func (c *fileCalls) begin(layout view.Layout, needsLayout bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.snippet++
	if c.stats, c.layout = map[string]fileAnswer{}, layout; needsLayout || c.recorded.Root != "" {
		c.recordLayout()
	}
}

// recordLayout waits until it is needed, so that a recording of builtins alone has their lines alone.
func (c *fileCalls) recordLayout() {
	if c.host.recorder == nil || c.layout.Root == c.recorded.Root && slices.Equal(c.layout.Libraries, c.recorded.Libraries) {
		return
	}
	c.recorded = c.layout
	line := recordedLayout{Root: view.Text(c.layout.Root), Libraries: []view.Text{}}
	for _, dir := range c.layout.Libraries {
		line.Libraries = append(line.Libraries, view.Text(dir))
	}
	result, err := json.Marshal(line)
	c.host.recorder.end(c.host.recorder.begin(sandbox.Call{Name: layoutCall, Args: fmt.Appendf(nil, "[%d]", c.snippet)}, false), result, err)
}

// layoutOf gives the last layout that holds from a snippet or an earlier one, or else the first.
func (p *player) layoutOf(snippet int) (layout view.Layout, isKnown bool) {
	for _, line := range p.layouts {
		var from []int
		var recorded recordedLayout
		if _ = json.Unmarshal(line.Args, &from); isKnown && len(from) > 0 && from[0] > snippet {
			break
		}
		if json.Unmarshal(line.Result, &recorded) != nil || recorded.Root == "" {
			continue
		}
		layout, isKnown = view.Layout{Root: string(recorded.Root)}, true
		for _, dir := range recorded.Libraries {
			layout.Libraries = append(layout.Libraries, string(dir))
		}
	}
	return layout, isKnown
}

// end gives the warnings of the snippet that has run.
func (c *fileCalls) end() (misses []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	misses, c.misses = c.misses, nil
	return misses
}

// ask puts a question for a path, with numbers as its further arguments.
func (c *fileCalls) ask(ctx context.Context, name, full string, live func() (fileAnswer, error), numbers ...int64) (fileAnswer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer, isKnown := c.stats[full]
	if !isKnown || name != statCall {
		c.recordLayout()
		args := view.Text(full).AppendJSON([]byte("["))
		for _, number := range numbers {
			args = fmt.Appendf(args, ",%d", number)
		}
		answer = fileAnswer{}
		err := ask(ctx, c.host, name, append(args, ']'), &answer, func(context.Context) (fileAnswer, error) {
			answer, err := live()
			if failure, isOfView := errors.AsType[*view.Error](err); isOfView {
				return fileAnswer{Failure: failure}, nil
			}
			return answer, err
		})
		if err != nil {
			return answer, c.unanswered(name, err)
		}
		if name == statCall {
			c.stats[full] = answer
		}
	}
	if answer.Failure != nil {
		return answer, answer.Failure
	}
	return answer, nil
}

// unanswered warns of what a replay lacks, since a test for a file takes any error for "no".
func (c *fileCalls) unanswered(name string, err error) error {
	const mostMisses = 5
	if c.host.player == nil {
		return err
	}
	if len(c.misses) < mostMisses && !slices.Contains(c.misses, err.Error()) {
		c.misses = append(c.misses, err.Error())
	}
	return view.Unanswered(err.Error(), name == statCall)
}

// recordedDisk is a disk as fileCalls sees it. Live or replayed, an answer passes through JSON, so both agree.
type recordedDisk struct {
	calls *fileCalls
	live  view.Disk
}

func (d recordedDisk) Stat(ctx context.Context, full string) (view.Info, error) {
	answer, err := d.calls.ask(ctx, statCall, full, func() (fileAnswer, error) {
		info, err := d.live.Stat(ctx, full)
		answer := fileAnswer{recordedInfo: recordInfo(info)}
		if info.Path != full {
			answer.Path = view.Text(info.Path)
		}
		return answer, err
	})
	if stop := string(answer.Path); stop != "" && len(stop) < len(full) {
		full = stop
	}
	return answer.at(full), err
}

func (d recordedDisk) ReadDir(ctx context.Context, full string) ([]view.Info, error) {
	answer, err := d.calls.ask(ctx, listCall, full, func() (answer fileAnswer, _ error) {
		infos, err := d.live.ReadDir(ctx, full)
		for _, info := range infos {
			entry := recordInfo(info)
			entry.Name = view.Text(path.Base(info.Path))
			answer.Entries = append(answer.Entries, entry)
		}
		return answer, err
	})
	infos := make([]view.Info, len(answer.Entries))
	for i, entry := range answer.Entries {
		if infos[i] = entry.at(path.Join(full, string(entry.Name))); path.Dir(infos[i].Path) != full || infos[i].Path == full {
			return nil, fmt.Errorf("the replay file lists %q in %s, which is no name", entry.Name, full)
		}
	}
	return infos, err
}

func (d recordedDisk) Read(ctx context.Context, full string, offset int64, most int) ([]byte, view.Info, error) {
	var unmasked []byte
	answer, err := d.calls.ask(ctx, readCall, full, func() (fileAnswer, error) {
		data, info, err := d.live.Read(ctx, full, offset, most)
		answer := fileAnswer{recordedInfo: recordInfo(info)}
		if unmasked, data = data, d.calls.host.recorder.mask(data); utf8.Valid(data) {
			answer.Text = string(data)
		} else {
			answer.Base64 = data
		}
		return answer, err
	}, offset, int64(most))
	if unmasked == nil {
		unmasked = append(answer.Base64, answer.Text...)
	}
	return slices.Clip(unmasked[:min(len(unmasked), most)]), answer.at(full), err
}
