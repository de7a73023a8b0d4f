package digest

import (
	"context"
	"math"

	"github.com/periscope/periscope/facts/view"
)

// Candidate is a file that a task may have to change.
type Candidate struct {
	Path string `json:"path"`
	// Score is the file's share, from 0 to 1, of the evidence for all files.
	Score float64 `json:"score"`
	// Symbols holds those that match the task best, the best first.
	Symbols []Symbol `json:"symbols"`
}

// Candidates is the files that a task is likeliest to change, the likeliest first.
type Candidates struct {
	Files       []Candidate `json:"files"`
	IsTruncated bool        `json:"is_truncated"`
	// Gaps says what the ranking could not take into account.
	Gaps []string `json:"-"`
}

// Locate ranks the workspace's files for a task or a bug report. head names the commit that is checked out,
// if there is one: the history is read again when it changes. The same input gives the same order.
func (x *Index) Locate(ctx context.Context, files *view.View, head, task string, limit int) (Candidates, error) {
	now, err := x.refresh(ctx, files, &head)
	if err != nil {
		return Candidates{}, err
	}
	found := Candidates{Gaps: now.gaps()}
	for _, result := range now.corpus.ForTask(task, limit) {
		candidate := Candidate{Path: now.files[result.File].path, Score: math.Round(result.Share*1e4) / 1e4}
		for _, declaration := range result.Symbols {
			candidate.Symbols = append(candidate.Symbols, symbolOf(declaration))
		}
		found.Files = append(found.Files, candidate)
	}
	found.IsTruncated = len(found.Gaps) > 0
	return found, nil
}
