package digest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/periscope/periscope/digest/internal/outline"
	"github.com/periscope/periscope/digest/internal/rank"
	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/facts/view"
)

// The bounds of an index. A file that they leave out is still known by its path and its commits.
const (
	// maxCodeBytes takes about 120 MB of memory, and a few seconds to read.
	maxCodeBytes    = 64 << 20
	maxIndexedFiles = 30_000
	maxFileBytes    = 2 << 20
	// Prose and settings are seldom what a task changes, so they get little.
	maxProseBytes     = 4 << 20
	maxProseFileBytes = 16 << 10
	// 1,500 commits rank worse than these, and 8,000 no better.
	maxCommits = 5000
)

// Index knows the symbols, words and recent commits of a workspace. Each use reads only the files that have
// changed since the last. The zero value is ready, and it is safe for concurrent use.
type Index struct {
	start sync.Once
	// turn is a lock that a caller can give up waiting for.
	turn chan struct{}

	root    string
	entries map[string]*entry
	history *history
	// corpus is nil once a file or the history has changed.
	corpus *rank.Corpus
}

// entry is one version of a file. It never changes.
type entry struct {
	stamp
	role     rank.Role
	document *rank.Document
	// isWhole says that the document has all of the file's words, and isCut that code was left out for its size.
	isWhole, isCut bool
	err            error
}

type stamp struct {
	version view.Version
	// A view keeps its listing until a reload, but reads files as they are now.
	size, modified int64
	// maxBytes is how much of the file is read.
	maxBytes int
}

type history struct {
	head    string
	commits []rank.Commit
	err     error
}

// snapshot is an index at one moment.
type snapshot struct {
	*folder
	// entries runs beside the folder's files.
	entries []*entry
	// corpus is nil unless it was asked for.
	corpus     *rank.Corpus
	historyErr error
}

// refresh brings the index up to date. With a head, it also reads the commits behind it, and prepares for ranking.
func (x *Index) refresh(ctx context.Context, files *view.View, head *string) (*snapshot, error) {
	x.start.Do(func() { x.turn = make(chan struct{}, 1) })
	select {
	case x.turn <- struct{}{}:
		defer func() { <-x.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if root := files.Root(); root != x.root {
		x.root, x.entries, x.history, x.corpus = root, map[string]*entry{}, nil, nil
	}
	var reading sync.WaitGroup
	defer reading.Wait()
	past := x.history
	if head != nil && (past == nil || past.head != *head) {
		reading.Go(func() { past = readHistory(ctx, hostPath(x.root), *head) })
	}
	f, err := folderOfView(ctx, files)
	if err != nil {
		return nil, err
	}
	now := &snapshot{folder: f, entries: x.readFiles(ctx, f)}
	if reading.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if head == nil {
		return now, nil
	}
	if x.corpus == nil || past != x.history {
		ranked := make([]rank.File, len(f.files))
		for i, e := range now.entries {
			ranked[i] = rank.File{Path: f.files[i].path, Role: e.role, Document: e.document}
		}
		x.corpus, x.history = rank.NewCorpus(ranked, past.commits), past
	}
	now.corpus, now.historyErr = x.corpus, past.err
	return now, nil
}

// hostPath undoes [view.Absolute], which puts a slash before a Windows drive.
func hostPath(full string) string {
	if filepath.VolumeName(full[1:]) != "" {
		return full[1:]
	}
	return full
}

func readHistory(ctx context.Context, root, head string) *history {
	commits, err := facts.RecentCommits(ctx, root, maxCommits)
	read, reader := &history{head, make([]rank.Commit, len(commits)), err}, rank.NewReader()
	for i, commit := range commits {
		read.commits[i] = reader.ReadCommit(commit.Subject, commit.Body, commit.Paths)
	}
	return read
}

// readFiles keeps what it has read even if it is cancelled, so that the next try gets further.
func (x *Index) readFiles(ctx context.Context, f *folder) []*entry {
	entries, allowances := make([]*entry, len(f.files)), allow(f.files)
	inParallel(ctx, len(f.files), func() func(int) {
		reader := rank.NewReader()
		return func(i int) {
			file := f.files[i]
			now := stamp{version: file.version, maxBytes: allowances[i]}
			if now.maxBytes > 0 {
				if info, err := os.Lstat(hostPath(path.Join(f.root, file.path))); err == nil {
					now.size, now.modified = info.Size(), info.ModTime().UnixNano()
				}
			}
			if known := x.entries[file.path]; known != nil && known.stamp == now && known.err == nil {
				entries[i] = known
			} else if read := readEntry(f, file, now, reader); ctx.Err() == nil {
				entries[i] = read
			}
		}
	})
	for i, e := range entries {
		if path := f.files[i].path; e != nil && x.entries[path] != e {
			x.entries[path], x.corpus = e, nil
		}
	}
	if ctx.Err() == nil && len(x.entries) > len(entries) {
		x.entries, x.corpus = make(map[string]*entry, len(entries)), nil
		for i, e := range entries {
			x.entries[f.files[i].path] = e
		}
	}
	return entries
}

// inParallel does the jobs from 0 to count on every processor. Each makes its own worker.
func inParallel(ctx context.Context, count int, newWorker func() func(job int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < count && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				work(job)
			}
		})
	}
	workers.Wait()
}

func readEntry(f *folder, file file, now stamp, reader *rank.Reader) *entry {
	e := &entry{stamp: now, role: rankRoleOf(file)}
	var text string
	if now.maxBytes > 0 {
		text, e.isCut, e.err = f.readText(file.path, now.maxBytes)
		text, e.isWhole = wholeLines(text, e.isCut), e.err == nil && !e.isCut
	}
	switch {
	case errors.Is(e.err, errBinary), errors.Is(e.err, fs.ErrNotExist):
		e.role, e.isWhole, e.err = rank.Background, true, nil
	case looksGenerated(text):
		e.role, e.isWhole, text = rank.Background, false, ""
	case e.role == rank.Other && mayBeScript(file) && outline.Language(file.path, text) != "":
		e.role = rank.Aside
	}
	e.isCut = isCode(e.role) && (e.isCut || now.maxBytes == 0)
	e.document = reader.Read(file.path, text)
	return e
}

func isCode(role rank.Role) bool { return role < rank.Other }

// allow says how much of each file is read. When there is too much, source comes first, and then the shallower.
func allow(files []file) []int {
	type candidate struct {
		file, depth int
		role        rank.Role
	}
	var candidates []candidate
	for i, file := range files {
		if role := rankRoleOf(file); isCode(role) || role == rank.Other && !isData(file.path) {
			candidates = append(candidates, candidate{i, strings.Count(file.path, "/"), role})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(int(a.role-b.role), a.depth-b.depth, a.file-b.file) })
	allowances := make([]int, len(files))
	code, prose := int64(maxCodeBytes), int64(maxProseBytes)
	for _, c := range candidates[:min(len(candidates), maxIndexedFiles)] {
		free, most := &code, maxFileBytes
		if c.role == rank.Other {
			free, most = &prose, maxProseFileBytes
		}
		if mayBeScript(files[c.file]) {
			most = maxFileBytes
		}
		if size := min(files[c.file].bytes, int64(most)); size <= *free {
			allowances[c.file], *free = most, *free-size
		}
	}
	return allowances
}

// mayBeScript is true of a file whose first line must tell its language.
func mayBeScript(f file) bool { return path.Ext(f.path) == "" && f.bytes <= maxSourceBytes }

// isData is true of the usual files whose words say nothing about a task.
func isData(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".csv", ".tsv", ".jsonl", ".po", ".mo", ".svg", ".map", ".ipynb", ".snap", ".dat", ".png", ".jpg", ".jpeg", ".gif", ".ico",
		".pdf", ".gz", ".zip", ".ttf", ".woff", ".woff2":
		return true
	}
	return false
}

const tooManyFiles = "the workspace has too many files to list them all"

// gaps says what a ranking could not take into account.
func (s *snapshot) gaps() (gaps []string) {
	if s.isTruncated {
		gaps = append(gaps, tooManyFiles)
	}
	var cut, unreadable []string
	for i, e := range s.entries {
		if e.err != nil && isCode(e.role) {
			unreadable = append(unreadable, s.files[i].path)
		} else if e.isCut {
			cut = append(cut, s.files[i].path)
		}
	}
	if len(cut) > 0 {
		gaps = append(gaps, "the index is bounded, and lacks the text of "+examples(cut))
	}
	if len(unreadable) > 0 {
		gaps = append(gaps, "could not read "+examples(unreadable))
	}
	if s.historyErr != nil {
		gaps = append(gaps, "could not read all of the recent commits: "+s.historyErr.Error())
	}
	return gaps
}

func examples(paths []string) string {
	first := plain(paths[0], maxNameBytes)
	if len(paths) == 1 {
		return first
	}
	return first + " and " + count(len(paths)-1, "more file")
}
