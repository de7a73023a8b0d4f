package digest

import "strings"

// shares says how a digest's bytes are dealt out.
type shares struct {
	total int
	// What the README, the tree and the test files keep while there are outlines to cut.
	readme, tree, tests int
	outlineFiles        int
}

var (
	// With a whole README, outlines get 8000 - 1500 - 2000 - 500 = 4000 bytes, half the digest.
	plainShares = shares{total: MaxBytes, readme: MaxBytes, tree: 2000, tests: 500, outlineFiles: MaxOutlineFiles}
	// Outlines get 8000 - 700 - 900 - 200 = 6200 bytes: about 150 for each of 40 files.
	rankedShares = shares{total: MaxBytes, readme: 700, tree: 900, tests: 200, outlineFiles: MaxOutlineFiles}
)

func (s shares) scaledTo(total int) shares {
	scale := func(share int) int { return int(int64(share) * int64(total) / MaxBytes) }
	if s.readme == MaxBytes && total < MaxBytes {
		s.readme = MaxReadmeBytes
	}
	return shares{total, scale(s.readme), scale(s.tree), scale(s.tests), max(scale(s.outlineFiles), MaxOutlineFiles/4)}
}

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

// fit hands out the bytes, first to what is to be cut last.
func fit(head string, p parts, limits shares) string {
	inOrder := []*section{&p.readme, &p.tree, &p.outlines, &p.tests, &p.failing}
	// A small digest may have no room even for its headings.
	if len(head) > limits.total/2 {
		head = prefixOf(head, limits.total/2) + "…\n"
	}
	free := limits.total - len(head)
	for _, s := range inOrder {
		if s.render != nil {
			s.text = s.render(0)
			free -= len(s.text)
		}
	}
	for _, s := range [...]*section{&p.tests, &p.readme, &p.tree} {
		if free < 0 {
			free, *s = free+len(s.text), section{}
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

	grow(&p.failing, limits.total)
	grow(&p.readme, limits.readme)
	// A top level that has to be cut anyway gets no more than the tree's share.
	if p.topLevelSize <= p.tree.items {
		show(&p.tree, p.topLevelSize, 4*limits.tree)
	}
	grow(&p.tree, limits.tree)
	grow(&p.tests, limits.tests)
	grow(&p.outlines, limits.total)
	grow(&p.readme, limits.total)
	grow(&p.tests, 2*limits.tests)
	grow(&p.tree, limits.total)
	grow(&p.tests, limits.total)

	var text strings.Builder
	text.WriteString(head)
	for _, s := range inOrder {
		text.WriteString(s.text)
	}
	return text.String()
}
