package sandbox_test

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/sandbox"
)

// BenchmarkWorkloads runs in process, with a worker's collector setting, so that it can be profiled.
func BenchmarkWorkloads(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	paths, err := filepath.Glob("testdata/workloads/*.py")
	require.NoError(b, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(b, err)
		b.Run(strings.TrimSuffix(filepath.Base(path), ".py"), func(b *testing.B) {
			for b.Loop() {
				session, err := sandbox.NewSession(sandbox.Config{InProcess: true})
				require.NoError(b, err)
				result, err := session.Run(b.Context(), string(source))
				require.NoError(b, err)
				require.Nil(b, result.Error)
				require.NoError(b, session.Close())
			}
		})
	}
}
