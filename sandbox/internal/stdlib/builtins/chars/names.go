package chars

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/runenames"

	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// Name returns a character's name, or "" if it has none.
func Name(r rune) string {
	switch name := runenames.Name(r); {
	case strings.HasPrefix(name, "<CJK Ideograph") || IsNewIdeograph(r):
		return fmt.Sprintf("CJK UNIFIED IDEOGRAPH-%X", r)
	case strings.HasPrefix(name, "<Hangul"):
		return syntax.SyllableName(r)
	case strings.HasPrefix(name, "<"):
		return ""
	default:
		return name
	}
}
