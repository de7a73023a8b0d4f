package nolink

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoPartOfAPathMayBeASymlink(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Join(root, "a", "b"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(root, "a", "b", "file"), []byte("text"), 0o644))
	for link, target := range map[string]string{"to-a": "a", "a/to-b": "b", "a/b/to-file": "file", "dangling": "absent", "out": ".."} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip("can't make symlinks: ", err)
		}
	}
	for _, open := range []func(root, name string) (*os.File, os.FileInfo, error){Open, openByParts} {
		file, info, err := open(root, "a/b/file")
		require.NoError(t, err)
		text, err := io.ReadAll(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		assert.Equal(t, "text", string(text))
		assert.EqualValues(t, 4, info.Size())
		for _, name := range []string{"to-a/b/file", "a/to-b/file", "a/b/to-file", "dangling", "dangling/x", "out/x"} {
			_, _, err := open(root, name)
			assert.ErrorIs(t, err, ErrLink, name)
		}
		_, _, err = open(root, "a/b")
		assert.ErrorContains(t, err, "not a regular file")
	}
	info, err := Lstat(root, "a/b/to-file")
	require.NoError(t, err)
	assert.Equal(t, os.ModeSymlink, info.Mode().Type())
	_, err = Lstat(root, "to-a/b/file")
	assert.ErrorIs(t, err, ErrLink)
}
