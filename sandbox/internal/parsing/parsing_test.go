package parsing

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func failureOf(t *testing.T, text string, memory int64) (*o.Thread, *o.Exception) {
	thread := o.NewThread(nil, memory)
	raised := thread.Try(func() { Parse(thread, &o.Source{Filename: "a.py", Text: text}) })
	require.NotNil(t, raised)
	return thread, raised
}

func TestAnErrorHasItsClassAndCountsColumnsInCharacters(t *testing.T) {
	thread, raised := failureOf(t, "x = 1\ny = 'éé' 2\n", 1<<30)
	assert.Equal(t, o.SyntaxError, o.ClassOf(raised))
	assert.Equal(t, o.Int(2), thread.GetAttr(raised, "lineno"))
	assert.Equal(t, o.Int(10), thread.GetAttr(raised, "offset"))
	assert.Equal(t, "y = 'éé' 2\n", thread.Str(thread.GetAttr(raised, "text")))

	_, raised = failureOf(t, "if x:\npass\n", 1<<30)
	assert.Equal(t, o.IndentationError, o.ClassOf(raised))
}

func TestASourceTooLongToParseIsRefusedUnread(t *testing.T) {
	_, raised := failureOf(t, strings.Repeat(")", longestSource+1), 1<<30)
	assert.Equal(t, o.ValueError, o.ClassOf(raised))
	_, raised = failureOf(t, strings.Repeat(")", 1<<20), 16<<20)
	assert.Equal(t, o.MemoryError, o.ClassOf(raised))
}
