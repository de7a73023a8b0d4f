package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// The calls of a recording that stand for the disk. Scratch and staged edits lie above them, and so are
// made again in a replay. docs/replay.md fixes their format.
const (
	filePrefix = "file:"
	layoutCall = "file:layout"
	statCall   = "file:stat"
	listCall   = "file:list"
	readCall   = "file:read"
)

type recordedLayout struct {
	Root      view.Text   `json:"root"`
	Libraries []view.Text `json:"libraries"`
}

type fileQuestion struct {
	call, path string
	offset     int64
	// most is zero in a recording, which reads whole blocks.
	most int
}

// fileCalls passes one session's questions for the disk through the host's recording or replay.
type fileCalls struct {
	host *Host

	mu sync.Mutex
	// snippet counts the session's runs, from 1.
	snippet int
	// layout is the running snippet's, and recorded the last that has a line.
	layout, recorded view.Layout
	// answers are the running snippet's, since each use of a file asks again.
	answers       map[fileQuestion]fileAnswer
	answeredBytes int
	misses        []string
	// unlisted has the paths of the misses past the first few, which one warning names.
	unlisted map[string]bool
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
	if c.layout = layout; needsLayout || c.recorded.Root != "" {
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
	call := sandbox.Call{Name: layoutCall, Args: fmt.Appendf(nil, "[%d]", c.snippet)}
	c.host.recorder.end(c.host.recorder.begin(routedCall{Call: call}), result, err)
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
	if misses = c.misses; len(c.unlisted) > 0 {
		const mostNamed = 40
		paths := slices.Sorted(maps.Keys(c.unlisted))
		misses = append(misses, fmt.Sprintf("the replay file has no line for file calls on %d more paths either: %s",
			len(paths), strings.Join(paths[:min(len(paths), mostNamed)], ", ")))
	}
	c.misses, c.unlisted, c.answers = nil, nil, nil
	return misses
}

// ask puts a question, unless the snippet has already. A new answer passes through finish, if there is one.
func (c *fileCalls) ask(ctx context.Context, q fileQuestion, live func() (fileAnswer, error), finish func(*fileAnswer)) (fileAnswer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer, isKnown := c.answers[q]
	if !isKnown {
		c.recordLayout()
		args := view.Text(q.path).AppendJSON([]byte("["))
		if q.call == readCall {
			args = fmt.Appendf(args, ",%d", q.offset)
		}
		warn := func(warning string) { c.noteMiss(q.path, warning) }
		err := ask(ctx, c.host, sandbox.Call{Name: q.call, Args: append(args, ']'), Warn: warn}, &answer, func(context.Context) (fileAnswer, error) {
			answer, err := live()
			if failure, isOfView := errors.AsType[*view.Error](err); isOfView {
				return fileAnswer{Failure: failure}, nil
			}
			return answer, err
		})
		if err != nil {
			return answer, c.unanswered(q, err)
		}
		if finish != nil {
			finish(&answer)
		}
		c.remember(q, answer)
	}
	if answer.Failure != nil {
		return answer, answer.Failure
	}
	return answer, nil
}

func (c *fileCalls) remember(q fileQuestion, answer fileAnswer) {
	const mostBytes, entryBytes = 32 << 20, 256
	size := len(q.path) + len(answer.Base64) + entryBytes*(1+len(answer.Entries))
	if c.answeredBytes += size; c.answeredBytes > mostBytes || c.answers == nil {
		c.answers, c.answeredBytes = map[fileQuestion]fileAnswer{}, size
	}
	c.answers[q] = answer
}

// unanswered warns of what a replay lacks, since a test for a file takes any error for "no".
func (c *fileCalls) unanswered(q fileQuestion, err error) error {
	if !c.host.isOffline() {
		return err
	}
	c.noteMiss(q.path, err.Error())
	return view.Unanswered(err.Error(), q.call == statCall)
}

func (c *fileCalls) noteMiss(path, warning string) {
	const mostMisses, mostUnlisted = 5, 10_000
	switch {
	case slices.Contains(c.misses, warning):
	case len(c.misses) < mostMisses:
		c.misses, c.unlisted = append(c.misses, warning), map[string]bool{}
	case len(c.unlisted) < mostUnlisted:
		c.unlisted[strconv.Quote(strings.TrimPrefix(path, view.Absolute(c.layout.Root)+"/"))] = true
	}
}
