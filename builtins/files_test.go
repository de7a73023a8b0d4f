package builtins

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope/periscope/facts"
	"github.com/periscope/periscope/sandbox"
)

// listingHost is a Host that is no Viewer.
type listingHost struct {
	admitAll
	inventory *facts.Inventory
}

func (h listingHost) Files(context.Context) (*facts.Inventory, error) { return h.inventory, nil }

func TestAHostWithoutAViewShowsWhatItLists(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"listed", "withheld"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("text"), 0o644))
	}
	inventory, err := facts.ReadInventory(t.Context(), dir)
	require.NoError(t, err)
	inventory.Files = inventory.Files[:1]
	table, err := NewTable([]Capability{Files}, nil)
	require.NoError(t, err)
	functions := table.Functions(listingHost{inventory: inventory})
	call := func(name, args string) (string, error) {
		function := functions[slices.IndexFunc(functions, func(f sandbox.Function) bool { return f.Name == name })]
		work, err := function.Start(sandbox.Call{Name: name, Args: json.RawMessage(args)})
		require.NoError(t, err)
		result, err := work(t.Context())
		return string(result), err
	}
	for _, c := range []struct{ name, args, want string }{
		{"ls", `[]`, `[{"path":"listed","is_dir":false,"bytes":4}]`},
		{"cat", `["listed"]`, `"text"`},
		{"rg", `["x"]`, `{"matches":[{"path":"listed","line":1,"text":"text"}],"is_truncated":false}`},
	} {
		got, err := call(c.name, c.args)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err = call("cat", `["withheld"]`)
	assert.ErrorContains(t, err, "PermissionError")
}
