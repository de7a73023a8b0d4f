package bridge

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/periscope/periscope/facts"
)

// figure is one thing that a reload reports on. Names from the workspace are quoted, to stay text.
type figure struct{ name, value string }

// describeChanges compares two caches, in the facts that both have read.
func describeChanges(old, fresh *cache) string {
	before, sawGitBefore := old.known()
	after, sawGitAfter := fresh.known()
	var c comparison
	switch {
	case !sawGitBefore || !sawGitAfter:
	case before.Git == nil && after.Git != nil:
		c.lines, c.isMade = []string{"git: now a repository"}, true
	case before.Git != nil && after.Git == nil:
		c.lines, c.isMade = []string{"git: no longer a repository"}, true
	default:
		c.isMade = true
		compare(&c, "git", before.Git, after.Git, gitFigures)
	}
	compare(&c, "languages", untimed(before.Languages), untimed(after.Languages), func(l *facts.Languages) []figure {
		return []figure{{"primary", quoted(l.Primary)}, {"total_files", fmt.Sprint(l.TotalFiles)}, {"total_bytes", fmt.Sprint(l.TotalBytes)}}
	})
	compare(&c, "monorepo", before.Monorepo, after.Monorepo, func(m *facts.Monorepo) []figure {
		return []figure{{"shape", quoted(m.Shape)}, {"packages", fmt.Sprint(len(m.Packages))}}
	})
	compare(&c, "repositories", nested(before.Repositories), nested(after.Repositories), func(r *[]facts.Repository) []figure {
		return []figure{{"nested", fmt.Sprint(len(*r))}}
	})
	compare(&c, "guidance", before.Guidance, after.Guidance, func(g *facts.Instructions) []figure {
		return []figure{{"files", fmt.Sprint(len(g.Files))}, {"bytes", fmt.Sprint(g.Bytes)}}
	})
	switch {
	case !c.isMade:
		return "Reloaded. No fact had been read before."
	case len(c.lines) == 0:
		return "Reloaded. No fact that had been read has changed."
	}
	return "Reloaded. Changed:\n  " + strings.Join(c.lines, "\n  ")
}

type comparison struct {
	lines  []string
	isMade bool
}

func compare[F any](c *comparison, fact string, before, after *F, figures func(*F) []figure) {
	if before == nil || after == nil {
		return
	}
	c.isMade = true
	if reflect.DeepEqual(before, after) {
		return
	}
	var moves []string
	now := figures(after)
	for i, was := range figures(before) {
		if was != now[i] {
			moves = append(moves, was.name+" "+was.value+" -> "+now[i].value)
		}
	}
	if len(moves) == 0 {
		moves = []string{"details differ"}
	}
	c.lines = append(c.lines, fact+": "+strings.Join(moves, ", "))
}

func gitFigures(g *facts.Git) []figure {
	head := "None"
	if g.Head != nil {
		head = fmt.Sprintf("%.8s", *g.Head)
	}
	count := func(name string, n int) figure { return figure{name, strconv.Itoa(n)} }
	return []figure{
		{"branch", quoted(g.Branch)}, {"head", head}, {"upstream", quoted(g.Upstream)},
		count("ahead", g.Ahead), count("behind", g.Behind), count("stash_count", g.StashCount),
		count("modified", g.Modified), count("untracked", g.Untracked), count("added", g.Added), count("changed", g.Changed),
		count("removed", g.Removed), count("missing", g.Missing), count("conflicting", g.Conflicting),
	}
}

func quoted(text *string) string {
	if text == nil {
		return "None"
	}
	return strconv.Quote(*text)
}

func untimed(languages *facts.Languages) *facts.Languages {
	if languages == nil {
		return nil
	}
	copied := *languages
	copied.ElapsedMS = 0
	return &copied
}

// nested leaves out the root, whose changes are git's.
func nested(all *facts.Repositories) *[]facts.Repository {
	if all == nil {
		return nil
	}
	var rows []facts.Repository
	for _, row := range all.Repositories {
		if row.Path != "." {
			rows = append(rows, row)
		}
	}
	return &rows
}
