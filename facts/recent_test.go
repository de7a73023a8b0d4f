package facts

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRecentCommits(t *testing.T) {
	recent := func(f folder, limit int) []RecentCommit {
		commits, err := RecentCommits(t.Context(), f.path, limit)
		require.NoError(t, err)
		return commits
	}
	assert.Empty(t, recent(newFolder(t, nil), 5))
	root := newFolder(t, nil).init()
	assert.Empty(t, recent(root, 5))

	for i := range 201 {
		root.write(files{fmt.Sprintf("many/%03d", i): ""})
	}
	root.commit().commit().write(files{"sub/é a": "1", "top": "2"}).git("add", "-A")
	t.Setenv("GIT_COMMITTER_DATE", "2026-03-14T01:00:00+01:00")
	root.git("commit", "-qm", "Subject\n\nThe body.\n")

	commits := recent(root, 5)
	require.Len(t, commits, 3)
	assert.Equal(t, RecentCommit{
		Subject: "Subject", Body: "The body.", Time: time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC), Paths: []string{"sub/é a", "top"},
	}, commits[0])
	assert.Empty(t, commits[1].Paths)
	assert.Len(t, commits[2].Paths, 200)
	assert.True(t, commits[2].IsTruncated)

	below := recent(root.at("sub"), 1)
	require.Len(t, below, 1)
	assert.Equal(t, []string{"é a"}, below[0].Paths)
}
