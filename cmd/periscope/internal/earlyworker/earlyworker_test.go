package earlyworker

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyACommandThatRunsSnippetsInAWorkerStartsOne(t *testing.T) {
	for line, want := range map[string]bool{
		"": true, "run -c 1": true, "mcp": true, "script cells.py": true,
		"facts": false, "version": false, "run --help": false, "repl --in-process": false, "--periscope-sandbox-worker": false,
	} {
		assert.Equal(t, want, needsWorker(strings.Fields(line)), line)
	}
}
