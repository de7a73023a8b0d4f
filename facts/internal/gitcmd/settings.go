package gitcmd

import (
	"context"
	"strings"
)

// UsesSHA256 reports whether the repository names its objects by SHA-256, and not by SHA-1.
func (r *Repository) UsesSHA256() bool {
	format, _ := r.run(context.Background(), r.Root, "rev-parse", "--show-object-format")
	return strings.TrimSpace(format) == "sha256"
}

// IgnoreSources lists the files that git's settings name, and which can change what it ignores.
func (r *Repository) IgnoreSources(ctx context.Context) ([]string, error) {
	output, err := r.run(ctx, r.Root, "config", "--list", "-z")
	var names []string
	for _, setting := range records(output) {
		key, value, _ := strings.Cut(setting, "\n")
		if key == "core.excludesfile" || strings.HasPrefix(key, "include") && strings.HasSuffix(key, ".path") {
			names = append(names, value)
		}
	}
	return names, err
}
