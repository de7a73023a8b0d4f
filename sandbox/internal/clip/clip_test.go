package clip

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTextKeepsHeadAndTail(t *testing.T) {
	text, isClipped := Text("abcdefghijklmnopqrstuvwxyz", 8)
	assert.Equal(t, "abcd\n[... 18 bytes left out ...]\nwxyz", text)
	assert.True(t, isClipped)
}

func TestPiecesClipAsTheWholeDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(1, 400).Draw(t, "limit")
		pieces := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("aé€😀")), 0, 150, -1), 0, 40).Draw(t, "pieces")
		whole := strings.Join(pieces, "")

		buffer, streamed := Buffer{Limit: limit}, ""
		for _, piece := range pieces {
			streamed += buffer.Add(piece)
			require.LessOrEqual(t, len(buffer.tail), 2*limit)
		}
		text, isClipped := Text(whole, limit)
		require.Equal(t, text, buffer.String())
		require.Equal(t, text, streamed+buffer.Rest())
		require.Equal(t, len(whole) > limit, isClipped)
		require.Equal(t, isClipped, buffer.IsClipped())
		require.True(t, utf8.ValidString(text))
		if !isClipped {
			require.Equal(t, whole, text)
			return
		}

		parts := strings.Split(text, "\n")
		head, note, tail := parts[0], parts[1], parts[2]
		require.True(t, strings.HasPrefix(whole, head) && strings.HasSuffix(whole, tail))
		require.Equal(t, fmt.Sprintf("[... %d bytes left out ...]", len(whole)-len(head)-len(tail)), note)
		require.LessOrEqual(t, len(head)+len(tail), limit)
		if limit >= 4*MaxNote {
			require.LessOrEqual(t, len(text), limit)
			require.Greater(t, len(head)+len(tail), limit-MaxNote-utf8.UTFMax)
		}
	})
}
