package builtins

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 14, 12, 0, 0, 0, time.FixedZone("", 3600))
	for text, want := range map[string]string{
		"2026-01-02": "2026-01-01T23:00:00Z", "2026-01-02T03:04:05.5+02:00": "2026-01-02T01:04:05Z", "2026-01-02 03:04": "2026-01-02T02:04:00Z",
		"2 weeks ago": "2026-02-28T11:00:00Z", "3.months": "2025-12-14T11:00:00Z", "Yesterday": "2026-03-13T11:00:00Z", "an hour ago": "2026-03-14T10:00:00Z",
	} {
		since, err := parseSince(text, now)
		require.NoError(t, err, text)
		assert.Equal(t, want, since.UTC().Format(time.RFC3339), text)
	}
	for _, text := range []string{"2026-13-01", "soon", "01/02/2026", "2 fortnights ago"} {
		_, err := parseSince(text, now)
		assert.ErrorContains(t, err, text)
	}
}
