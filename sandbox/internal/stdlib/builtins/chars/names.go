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
	case IsNewSymbol(r):
		const lastInFirstBlock = 0x2fff
		shapes := [...]string{"SURROUND FROM RIGHT", "SURROUND FROM LOWER RIGHT", "HORIZONTAL REFLECTION", "ROTATION", "SUBTRACTION"}
		return "IDEOGRAPHIC DESCRIPTION CHARACTER " + shapes[min(r, lastInFirstBlock+1)-0x2ffc]
	case strings.HasPrefix(name, "<Hangul"):
		return syntax.SyllableName(r)
	case strings.HasPrefix(name, "<"):
		return ""
	default:
		return name
	}
}
