package digest

import "strings"

// What the tree and the test files keep while there are outlines to cut. With a whole README
// that leaves 8000 - 1500 - 2000 - 500 = 4000 bytes, half the digest, for outlines.
const (
	treeShare  = 2000
	testsShare = 500
)

// section can be shown at any size from none of its items to all of them.
type section struct {
	items int
	// render shows that many items, and says how many are left out. It is nil for a section with nothing to say.
	render func(shown int) string
	shown  int
	text   string
}

type parts struct {
	readme, tree, outlines, tests, failing section
	// topLevelSize is the number of the tree's items that are at its top level.
	topLevelSize int
}

// fit hands out MaxBytes, first to what is to be cut last.
func fit(head string, p parts) string {
	inOrder := []*section{&p.readme, &p.tree, &p.outlines, &p.tests, &p.failing}
	free := MaxBytes - len(head)
	for _, s := range inOrder {
		if s.render != nil {
			s.text = s.render(0)
			free -= len(s.text)
		}
	}
	// show resizes a section if the result fits both the free bytes and a limit of its own.
	show := func(s *section, items, limit int) bool {
		if items <= s.shown {
			return true
		}
		text := s.render(items)
		if len(text) > limit || len(text)-len(s.text) > free {
			return false
		}
		free -= len(text) - len(s.text)
		s.shown, s.text = items, text
		return true
	}
	// The whole is tried first: with no note of a cut, it can be shorter than a part.
	grow := func(s *section, limit int) {
		if show(s, s.items, limit) {
			return
		}
		for tooMany := s.items; s.shown+1 < tooMany; {
			if middle := (s.shown + tooMany) / 2; !show(s, middle, limit) {
				tooMany = middle
			}
		}
	}

	grow(&p.failing, MaxBytes)
	grow(&p.readme, MaxBytes)
	// A top level that has to be cut anyway gets no more than the tree's share.
	if p.topLevelSize <= p.tree.items {
		show(&p.tree, p.topLevelSize, MaxBytes)
	}
	grow(&p.tree, treeShare)
	grow(&p.tests, testsShare)
	grow(&p.outlines, MaxBytes)
	grow(&p.tests, 2*testsShare)
	grow(&p.tree, MaxBytes)
	grow(&p.tests, MaxBytes)

	var text strings.Builder
	text.WriteString(head)
	for _, s := range inOrder {
		text.WriteString(s.text)
	}
	return text.String()
}
