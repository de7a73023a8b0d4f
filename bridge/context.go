package bridge

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/periscope/periscope/builtins"
	"github.com/periscope/periscope/facts"
)

// briefRows bounds each list of the project context.
const briefRows = 8

type project struct {
	Root         string             `json:"root"`
	Host         *facts.Host        `json:"host"`
	Git          *briefGit          `json:"git"`
	Languages    *briefLanguages    `json:"languages"`
	Monorepo     *briefMonorepo     `json:"monorepo"`
	Repositories *briefRepositories `json:"repositories"`
	Guidance     *briefGuidance     `json:"guidance"`
	Warnings     []string           `json:"warnings"`
}

type briefGit struct {
	*facts.Git
	// Paths is never set: it hides the long lists of the same name.
	Paths *struct{} `json:"paths,omitempty"`
}

type briefLanguages struct {
	Primary     *string          `json:"primary"`
	TotalFiles  int              `json:"total_files"`
	Languages   []facts.Language `json:"languages"`
	IsTruncated bool             `json:"is_truncated"`
}

type briefMonorepo struct {
	Shape  *string        `json:"shape"`
	Totals map[string]int `json:"totals"`
}

type briefRepositories struct {
	Count        int               `json:"count"`
	Repositories []briefRepository `json:"repositories"`
	IsTruncated  bool              `json:"is_truncated"`
}

type briefRepository struct {
	Path      string  `json:"path"`
	Branch    *string `json:"branch"`
	IsChanges *bool   `json:"is_changes"`
}

type briefGuidance struct {
	IsFound bool     `json:"is_found"`
	Paths   []string `json:"paths"`
	Bytes   int      `json:"bytes"`
}

// ProjectContext is the snapshot in brief, as JSON for a model's prompt. It holds no timings, so the
// same workspace gives the same bytes. A fact that can't be read is null, with a warning.
func (h *Host) ProjectContext(ctx context.Context) (json.RawMessage, error) {
	s, err := h.Snapshot(ctx)
	if s == nil {
		return nil, err
	}
	p := project{Root: s.Root, Host: s.Host, Warnings: s.Warnings}
	if err != nil {
		p.Warnings = append(strings.Split(err.Error(), "\n"), p.Warnings...)
	}
	if s.Git != nil {
		p.Git = &briefGit{Git: s.Git}
	}
	if l := s.Languages; l != nil {
		p.Languages = &briefLanguages{l.Primary, l.TotalFiles, firstRows(l.Languages), l.IsTruncated || len(l.Languages) > briefRows}
	}
	if m := s.Monorepo; m != nil {
		p.Monorepo = &briefMonorepo{m.Shape, m.Totals}
	}
	if r := s.Repositories; r != nil {
		p.Repositories = &briefRepositories{Count: r.Count, IsTruncated: r.IsTruncated || len(r.Repositories) > briefRows}
		for _, row := range firstRows(r.Repositories) {
			brief := briefRepository{Path: row.Path, Branch: row.Branch}
			if row.Error == nil {
				brief.IsChanges = &row.IsChanges
			}
			p.Repositories.Repositories = append(p.Repositories.Repositories, brief)
		}
	}
	if g := s.Guidance; g != nil {
		p.Guidance = &briefGuidance{IsFound: g.IsFound, Bytes: g.Bytes}
		for _, file := range g.Files {
			p.Guidance.Paths = append(p.Guidance.Paths, file.Path)
		}
	}
	return builtins.Marshal(map[string]project{"project": p})
}

func firstRows[T any](rows []T) []T { return rows[:min(len(rows), briefRows)] }
