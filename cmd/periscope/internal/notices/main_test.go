package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryLinkedModuleNeedsALicence(t *testing.T) {
	t.Chdir(t.TempDir())
	create := func(path, content string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	create("go.mod", "module example.com/app\ngo 1.26\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./lib\n")
	create("main.go", "package main\nfunc main() {}\n")
	create("main_windows.go", "package main\nimport _ \"example.com/lib/part\"\n")
	create("lib/go.mod", "module example.com/lib\n")
	create("lib/part/license.go", "package part\n")

	var out strings.Builder
	require.NoError(t, write(&out, ".", []string{"linux-amd64"}))
	assert.Contains(t, out.String(), "Go: LICENSE\n\nCopyright")
	assert.NotContains(t, out.String(), "example.com")

	both := []string{"linux-amd64", "windows-amd64"}
	require.EqualError(t, write(&out, ".", both), "example.com/lib v1.0.0 has no licence file")

	create("lib/LICENSE.md", "the module's terms")
	create("lib/part/NOTICE", "the part's terms")
	require.NoError(t, write(&out, ".", both))
	assert.Contains(t, out.String(), "example.com/lib v1.0.0: LICENSE.md\n\nthe module's terms")
	assert.Contains(t, out.String(), "example.com/lib v1.0.0: part/NOTICE\n\nthe part's terms")
}
