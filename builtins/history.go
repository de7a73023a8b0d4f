package builtins

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"time"

	"github.com/periscope/periscope/facts/history"
	"github.com/periscope/periscope/sandbox"
)

const maxCommits = 100_000

// withHistory adds the git builtins, and gives cat its rev.
func withHistory(all []Binding, granted []Capability) []Binding {
	h := historian{history.NewMemory()}
	cat := &all[slices.IndexFunc(all, func(b Binding) bool { return b.name == "cat" })]
	if slices.Contains(granted, History) {
		cat.doc += " With rev, the file as that commit has it."
		*cat = bind(*cat, h.concatenate)
	} else {
		cat.start = refusingRev(cat.start)
	}
	binding := func(name, doc string) Binding {
		return Binding{name: name, doc: doc, capability: History, kind: sandbox.Timed}
	}
	return append(all,
		bind(binding("git_log", "Newest first. rev may be a range (\"main..HEAD\").\n\n"+
			"path is a folder, or a file whose renames are followed; files then holds only what is under it. since is an ISO date, or like "+
			"\"2 weeks ago\". author (\"Name <email>\") and grep (the message) are RE2 patterns; (?i) ignores case. change is added, modified, "+
			"removed or renamed. added and removed count lines, and are None for a binary file. A merge has no files. is_truncated says that there are more."), h.log),
		bind(binding("git_diff", "Without head, against the files as you see them. \"main...\" starts at the merge base.\n\n"+
			"That includes untracked files and staged edits. base may name both sides: \"a..b\", \"a...b\", or \"c^!\" for one commit. "+
			"path is a file or folder. patch is what git diff prints for the file, up to 1 MiB."), h.diff),
		bind(binding("git_blame", "Lines start to end, from 1, inclusive.\n\n"+
			"Without rev, the file as you see it. For an uncommitted line, commit, author, date and subject are None."), h.blame),
		bind(binding("git_refs", "Branches and tags, by name.\n\n"+
			"date is when the commit was committed. default_branch works as a revision, or is None."), h.refs),
	)
}

// refusingRev says what cat lacks, where it would only call the keyword unexpected.
func refusingRev(start func(*Binding, Host, sandbox.Call) (sandbox.Work, error)) func(*Binding, Host, sandbox.Call) (sandbox.Work, error) {
	return func(b *Binding, host Host, call sandbox.Call) (sandbox.Work, error) {
		var keywords map[string]json.RawMessage
		if json.Unmarshal(call.Keywords, &keywords) != nil || keywords["rev"] == nil {
			return start(b, host, call)
		}
		if kindOf(keywords["rev"]) != "NoneType" {
			return nil, raise("PermissionError", "cat(rev=) needs the history capability, which only the host can grant: --allow history")
		}
		delete(keywords, "rev")
		call.Keywords, _ = json.Marshal(keywords) // They were JSON a moment ago.
		return start(b, host, call)
	}
}

// historian serves all the sessions of a host.
type historian struct{ memory *history.Memory }

// consult lends a reader for one call, and gives its error as the exception to raise.
func consult[Out any](ctx context.Context, h historian, from scope, read func(*history.Reader) (Out, error)) (none Out, _ error) {
	files, err := from.view(ctx)
	if err != nil {
		return none, err
	}
	reader, err := history.NewReader(files, h.memory, from.warn)
	if err != nil {
		return none, err
	}
	defer reader.Close()
	out, err := read(reader)
	switch {
	case errors.Is(err, fs.ErrInvalid):
		err = raise("ValueError", err.Error())
	case errors.Is(err, fs.ErrPermission):
		err = raise("PermissionError", err.Error())
	case errors.Is(err, fs.ErrNotExist):
		err = raise("FileNotFoundError", err.Error())
	case errors.Is(err, history.ErrFolder):
		err = raise("IsADirectoryError", err.Error())
	}
	return out, err
}

// checkRevision keeps an empty string, which a failed lookup often gives, from passing for None.
func checkRevision(revision *string) error {
	if revision != nil && *revision == "" {
		return errors.New("bad revision '': it is empty")
	}
	return nil
}

func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

type logCall struct {
	Rev    string `json:"rev" default:"\"HEAD\""`
	Path   string `json:"path,omitempty"`
	Limit  int    `json:"limit" default:"50"`
	Since  string `json:"since,omitempty"`
	Author string `json:"author,omitempty"`
	Grep   string `json:"grep,omitempty"`
}

func (c logCall) check() error {
	_, err := c.query()
	return err
}

func (c logCall) query() (query history.LogQuery, err error) {
	if c.Limit < 1 || c.Limit > maxCommits {
		return query, fmt.Errorf("limit must be from 1 to %d, not %d", maxCommits, c.Limit)
	}
	query = history.LogQuery{Revision: c.Rev, Path: c.Path, Limit: c.Limit}
	if query.Author, err = compileFilter("author", c.Author); err != nil {
		return query, err
	}
	if query.Message, err = compileFilter("grep", c.Grep); err != nil || c.Since == "" {
		return query, err
	}
	query.Since, err = parseSince(c.Since, time.Now())
	return query, err
}

func compileFilter(name, pattern string) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	if len(pattern) > maxPatternBytes {
		return nil, fmt.Errorf("%s is over %d bytes", name, maxPatternBytes)
	}
	if _, err := regexp.Compile(pattern); err != nil {
		return nil, fmt.Errorf("%s is an RE2 pattern, so pass plain text through re.escape(): %w", name, err)
	}
	return regexp.Compile("(?m)" + pattern)
}

func (h historian) log(ctx context.Context, from scope, call logCall) (history.Log, error) {
	query, err := call.query()
	if err != nil {
		return history.Log{}, err
	}
	return consult(ctx, h, from, func(r *history.Reader) (history.Log, error) { return r.Log(ctx, query) })
}

type diffCall struct {
	Base string  `json:"base" default:"\"HEAD\""`
	Head *string `json:"head,omitempty"`
	Path string  `json:"path,omitempty"`
}

func (c diffCall) check() error { return checkRevision(c.Head) }

func (h historian) diff(ctx context.Context, from scope, call diffCall) (history.Diff, error) {
	return consult(ctx, h, from, func(r *history.Reader) (history.Diff, error) {
		return r.Diff(ctx, call.Base, orZero(call.Head), call.Path)
	})
}

type blameCall struct {
	Path  string  `json:"path"`
	Start *int    `json:"start,omitempty"`
	End   *int    `json:"end,omitempty"`
	Rev   *string `json:"rev,omitempty"`
}

func (c blameCall) check() error {
	return errors.Join(catCall{Start: c.Start, End: c.End}.check(), checkRevision(c.Rev))
}

func (h historian) blame(ctx context.Context, from scope, call blameCall) (history.Blame, error) {
	query := history.BlameQuery{Path: call.Path, Start: orZero(call.Start), End: orZero(call.End), Revision: orZero(call.Rev)}
	if call.Rev == nil {
		file, err := reach(ctx, from, call.Path)
		if err != nil {
			return history.Blame{}, err
		}
		if query.Path = file.name; file.info.Mode.IsDir() {
			return history.Blame{}, raise("IsADirectoryError", fmt.Sprintf("'%s' is a folder", call.Path))
		}
	}
	return consult(ctx, h, from, func(r *history.Reader) (history.Blame, error) { return r.Blame(ctx, query) })
}

func (h historian) refs(ctx context.Context, from scope, _ struct{}) (history.Refs, error) {
	return consult(ctx, h, from, func(r *history.Reader) (history.Refs, error) { return r.Refs(ctx) })
}

type catAtRevision struct {
	catCall
	Rev *string `json:"rev,omitempty"`
}

func (h historian) concatenate(ctx context.Context, from scope, call catAtRevision) (string, error) {
	if call.Rev == nil {
		return concatenate(ctx, from, call.catCall)
	}
	content, err := consult(ctx, h, from, func(r *history.Reader) ([]byte, error) { return r.File(ctx, call.Path, *call.Rev) })
	if err != nil {
		return "", err
	}
	text, _, err := call.read(ctx, from, bytes.NewReader(content), int64(len(content)))
	return text, err
}
