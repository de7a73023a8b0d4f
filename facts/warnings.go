package facts

import (
	"fmt"
	"slices"
)

// A tree full of unreadable folders or broken manifests must not flood a model's context.
const maxWarnings = 10

func firstWarnings(warnings []string) []string {
	if len(warnings) <= maxWarnings {
		return slices.Clip(warnings)
	}
	return slices.Concat(warnings[:maxWarnings], []string{fmt.Sprintf("and %d more warnings", len(warnings)-maxWarnings)})
}
