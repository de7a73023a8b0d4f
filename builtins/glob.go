package builtins

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

func checkGlob(glob string) error {
	// Matching tries every mix of the choices in braces, and can't be interrupted.
	mixes := 1
	for group := range strings.SplitSeq(glob, "{") {
		mixes = min(mixes*(1+strings.Count(group, ",")), maxGlobMixes+1)
	}
	switch bare := strings.TrimPrefix(glob, "!"); {
	case len(glob) > maxPatternBytes || mixes > maxGlobMixes:
		return errors.New("the glob is too long, or has too many choices")
	case strings.HasPrefix(bare, "/") || slices.Contains(strings.Split(bare, "/"), ".."):
		return fmt.Errorf("the glob %q can match nothing: it is relative to path, so pass the folder as path", glob)
	case !doublestar.ValidatePattern(glob):
		return fmt.Errorf("the glob %q is malformed", glob)
	}
	return nil
}

// glob is an argument of ls or rg, less its marks: as in ripgrep, a leading ! turns it around, and a final / asks for folders.
type glob struct {
	pattern                 string
	isNegated, isForFolders bool
	// isName means that it has no other slash, so that rg tries it at any depth.
	isName bool
}

func parseGlob(text string) (g glob) {
	text, g.isNegated = strings.CutPrefix(text, "!")
	text, g.isForFolders = strings.CutSuffix(text, "/")
	g.pattern, g.isName = strings.TrimPrefix(text, "./"), !strings.Contains(text, "/")
	return g
}

func (g glob) matches(name string) bool { return doublestar.MatchUnvalidated(g.pattern, name) }

// selects is rg's rule for a file: a glob that excludes, or is for folders, takes all that a matching folder holds.
func (g glob) selects(name string) bool {
	if g.isForFolders {
		name = path.Dir(name)
	}
	for ; name != "." && name != "/"; name = path.Dir(name) {
		subject := name
		if g.isName {
			subject = path.Base(name)
		}
		if isMatch := g.matches(subject); isMatch || !g.isNegated && !g.isForFolders {
			return isMatch
		}
	}
	return false
}
