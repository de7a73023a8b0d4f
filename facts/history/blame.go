package history

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/periscope/periscope/facts/internal/gitcmd"
	"github.com/periscope/periscope/facts/view"
)

// lineBytes is about what a Line takes in a result, beside its text and subject.
const lineBytes = 150

// BlameQuery asks for lines from Start to End, counted from 1. Zero stands for the first or the last.
type BlameQuery struct {
	Path       string
	Start, End int
	// Revision is empty for what the session sees. Path must then be a file that it can read, with no symlink in it.
	Revision string
}

// Blame says where each line comes from.
type Blame struct {
	Lines       []Line `json:"lines"`
	IsTruncated bool   `json:"is_truncated"`
}

// Line has only its number and text if it isn't committed.
type Line struct {
	Line    int     `json:"line"`
	Text    string  `json:"text"`
	Commit  *string `json:"commit"`
	Author  *string `json:"author"`
	Date    *string `json:"date"`
	Subject *string `json:"subject"`
}

// Blame follows renames.
func (r *Reader) Blame(ctx context.Context, query BlameQuery) (Blame, error) {
	blame, err := r.blame(ctx, query)
	return blame, r.explain(ctx, err)
}

func (r *Reader) blame(ctx context.Context, query BlameQuery) (blame Blame, err error) {
	asked, err := r.blameSource(ctx, query)
	if err != nil {
		return blame, err
	}
	// Git takes the same bytes for a sign of binary, and can't count the lines of UTF-16.
	if bytes.IndexByte(asked.Content[:min(len(asked.Content), 8000)], 0) >= 0 {
		return blame, invalid("'%s' is a binary file to git, not text", query.Path)
	}
	asked.Start = cmp.Or(query.Start, 1)
	number, size := 0, 0
	for text := range bytes.Lines(bytes.TrimPrefix(asked.Content, []byte("\uFEFF"))) {
		if number++; number < asked.Start {
			continue
		}
		if query.End > 0 && number > query.End {
			break
		}
		if size += lineBytes + len(text); size > maxResultBytes {
			blame.IsTruncated = true
			break
		}
		text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r"))
		blame.Lines, asked.End = append(blame.Lines, Line{Line: number, Text: validText(string(text))}), number
	}
	if len(blame.Lines) == 0 {
		return blame, nil
	}
	if isGuess, err := r.mayGuessAtConcealed(ctx, asked); isGuess || err != nil {
		return blame, err
	}
	origins, err := r.repository.Blame(ctx, asked)
	if err != nil {
		return Blame{}, err
	}
	blame.attribute(origins)
	r.warnIfShallow(func(commit string) bool {
		return slices.ContainsFunc(origins, func(origin *gitcmd.Origin) bool { return origin != nil && origin.ID == commit })
	})
	return blame, nil
}

// blameSource gives the text that the result shows. None of it comes from git's blame, which passes through other files.
func (r *Reader) blameSource(ctx context.Context, query BlameQuery) (gitcmd.BlameQuery, error) {
	if query.Revision != "" {
		found, content, err := r.file(ctx, query.Path, query.Revision)
		return gitcmd.BlameQuery{Path: found.Path, Commit: found.commit, Content: content}, err
	}
	name, err := r.relative(query.Path)
	if err == nil {
		err = r.checkIsOwn(name)
	}
	if err != nil {
		return gitcmd.BlameQuery{}, err
	}
	r.view.NoteShown(ctx, name)
	content, isCut, err := r.view.ReadFile(ctx, name, maxFileBytes)
	if isCut {
		err = invalid("'%s' is over %d MiB, the most that is blamed", query.Path, maxFileBytes>>20)
	}
	return gitcmd.BlameQuery{Path: name, Content: content}, err
}

// mayGuessAtConcealed is true of a staged edit that git could compare with a concealed file of HEAD.
// Which of its lines count as committed would tell what that file holds.
func (r *Reader) mayGuessAtConcealed(ctx context.Context, asked gitcmd.BlameQuery) (bool, error) {
	if asked.Commit != "" || !slices.ContainsFunc(r.view.Changes(), func(edit view.Change) bool { return edit.Path == asked.Path }) {
		return false, nil
	}
	head, err := r.repository.Head(ctx)
	if head == "" {
		return false, err
	}
	version, err := r.objects.Find(ctx, head, asked.Path)
	if errors.Is(err, fs.ErrNotExist) {
		// The index may have it as a rename of any file.
		return len(r.view.Filter().Hide) > 0, nil
	} else if err != nil {
		return false, err
	}
	screen, err := r.screen(ctx, []sighting{{version, head}})
	return err == nil && screen.isConcealed(version), err
}

func (b *Blame) attribute(origins []*gitcmd.Origin) {
	described, size := map[*gitcmd.Origin]Line{nil: {}}, 0
	for i, origin := range origins {
		line, isKnown := described[origin]
		if !isKnown {
			line = Line{Commit: &origin.ID, Author: new(validText(origin.Author)), Date: new(isoDate(origin.Date)), Subject: new(validText(origin.Subject))}
			described[origin] = line
		}
		line.Line, line.Text = b.Lines[i].Line, b.Lines[i].Text
		if size += lineBytes + len(line.Text); origin != nil {
			size += len(origin.Author) + len(origin.Subject)
		}
		if b.Lines[i] = line; size > maxResultBytes {
			b.Lines, b.IsTruncated = b.Lines[:i], true
			return
		}
	}
}
