package bridge

import (
	"fmt"
	"slices"

	"github.com/periscope/periscope/builtins"
)

// grant adds what each allowed capability builds on, and takes away what builds on a denied one.
func grant(allow, deny []builtins.Capability) ([]builtins.Capability, error) {
	for _, name := range slices.Concat(allow, deny) {
		if !slices.Contains(builtins.Capabilities(), name) {
			return nil, fmt.Errorf("unknown capability %q: there are facts, search, fetch, files, edits and history", name)
		}
	}
	buildsOn := map[builtins.Capability]builtins.Capability{
		builtins.Edits: builtins.Files, builtins.History: builtins.Files, builtins.Fetch: builtins.Search,
	}
	var granted []builtins.Capability
	for _, capability := range append([]builtins.Capability{builtins.Facts, builtins.Search}, allow...) {
		base, hasBase := buildsOn[capability]
		if slices.Contains(deny, capability) || slices.Contains(deny, base) {
			continue
		}
		if granted = append(granted, capability); hasBase {
			granted = append(granted, base)
		}
	}
	return granted, nil
}
