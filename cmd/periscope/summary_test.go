package main

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/facts"
)

func TestSummary(t *testing.T) {
	snapshot := &bridge.Snapshot{
		Root: "/srv/shop",
		Git: &facts.Git{
			Branch: new("pay\u202e"), Head: new("abc"), Upstream: new("origin/pay"), Ahead: 3, Behind: 1, Modified: 4, Added: 1, Changed: 2, StashCount: 2,
		},
		Languages: &facts.Languages{TotalFiles: 4, TotalBytes: 3 << 19, Languages: []facts.Language{
			{Language: "go", Files: 3, FilesPct: 0.75}, {Language: "python", Files: 1, FilesPct: 0.25},
		}},
		Monorepo: &facts.Monorepo{Shape: new("workspace"), Packages: []facts.Package{
			{Path: "店", Ecosystem: "node", Name: new("\x1b[2Jui\n")}, {Path: "cart", Ecosystem: "go"},
		}},
		Repositories: &facts.Repositories{Repositories: []facts.Repository{
			{Path: "."}, {Path: "docs", Git: facts.Git{Head: new("0123456789"), IsClean: true}}, {Path: "old", Error: new("corrupt")},
		}},
		Guidance: &facts.Instructions{Files: []facts.InstructionFile{{Path: "/srv/shop/AGENTS.md", Bytes: 707}}},
	}
	const want = `Workspace  /srv/shop
Git        pay\u202e, 3 ahead of and 1 behind origin/pay
           3 staged, 4 modified, 2 stashed
Languages  4 files, 1.5 MiB
           ███████████████▓▓▓▓▓
           █ go       75.0%  3 files
           ▓ python   25.0%  1 file
Packages   1 go, 1 node (workspace)
           店    node  \x1b[2Jui\n
           cart  go
Nested     2 repositories
           docs  detached at 01234567  clean
           old   unreadable            corrupt
Guidance   AGENTS.md  707 bytes
`
	assert.Equal(t, want, summarise(snapshot, true, false, 32))
	coloured := summarise(snapshot, true, true, 32)
	assert.NotEqual(t, want, coloured)
	assert.Equal(t, want, regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(coloured, ""))
}
