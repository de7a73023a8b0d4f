// Package digest writes a short orientation to a tree of source code, for a model's prompt.
package digest

import (
	"context"
	"strconv"
	"strings"

	"github.com/periscope/periscope/facts"
)

// The bounds of a digest.
const (
	MaxBytes               = 8000
	MaxTreeEntries         = 300
	MaxOutlineFiles        = 40
	MaxOutlineLinesPerFile = 25
	MaxReadmeBytes         = 1500
)

// BuildDigest is BuildDigestContext for callers with no use for an error: the digest then says what went wrong.
func BuildDigest(root string, failingTests []string) string {
	text, err := BuildDigestContext(context.Background(), root, failingTests)
	if err != nil {
		return "No digest: " + err.Error() + "\n"
	}
	return text
}

// BuildDigestContext describes the tree under root in at most MaxBytes of Markdown.
func BuildDigestContext(ctx context.Context, root string, failingTests []string) (string, error) {
	inventory, err := facts.ReadInventory(ctx, root)
	if err != nil {
		return "", err
	}
	lines := append([]string{}, failingTests...)
	for _, file := range inventory.Files {
		lines = append(lines, file.Path)
	}
	var text strings.Builder
	for _, line := range lines {
		if line = strconv.Quote(line) + "\n"; text.Len()+len(line) <= MaxBytes {
			text.WriteString(line)
		}
	}
	return text.String(), nil
}

// ClearCache makes the next digest read its tree again.
func ClearCache() {}
