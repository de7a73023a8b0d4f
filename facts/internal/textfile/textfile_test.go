package textfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadDecodesWhatEditorsSave(t *testing.T) {
	for data, want := range map[string]Text{
		"\uFEFFcafé":             {Content: "café"},
		"\xff\xfec\x00\xe9\x00":  {Content: "cé"},
		"\xfe\xff\x00c\x00\xe9":  {Content: "cé"},
		"caf\xe9!":               {Content: "caf\uFFFD!", IsLossy: true},
		strings.Repeat("€", 100): {Content: "€€€", IsTruncated: true},
	} {
		got, err := Read(strings.NewReader(data), 10)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestBinaryDataAndFoldersAreRefused(t *testing.T) {
	_, err := Read(strings.NewReader("a\x00b"), 10)
	assert.ErrorIs(t, err, ErrBinary)
	_, err = ReadFile(t.TempDir(), 10)
	assert.Error(t, err)
}
