package syntax

import (
	"slices"

	"golang.org/x/text/unicode/norm"
)

// IsVariableName reports whether source can name a variable by exactly this text.
func IsVariableName(name string) bool {
	for i, r := range name {
		if r != '_' && !isIdentifierRune(r, i == 0) {
			return false
		}
	}
	return name != "" && name != "__debug__" && !slices.Contains(keywords[:], name) && norm.NFKC.IsNormalString(name)
}
