package digest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// node is a file or a folder of the tree.
type node struct {
	// name ends in a slash for a folder.
	name  string
	depth int
	// files is what lies at or below it, and nameStart where its children's names start in their paths.
	files     []file
	nameStart int
	// weight says how much of the project it holds, and urgency how soon it is to be shown.
	weight, urgency int64
	// position is its place among the entries shown.
	position int
	// waiting holds the children not yet chosen, best first, and chosen the others.
	waiting, chosen []*node
}

// tree holds the best MaxTreeEntries entries, in an order in which each follows its parent.
type tree struct {
	root    *node
	entries int
}

// newTree takes the top level, then whatever holds the most code for its depth. Each entry taken from a
// folder makes its next one less urgent, so that one large folder cannot crowd out the others.
func newTree(files []file) tree {
	t := tree{root: &node{files: files}}
	t.root.findChildren()
	open := []*node{t.root}
	for ; t.entries < MaxTreeEntries; t.entries++ {
		var best *node
		for _, folder := range open {
			if len(folder.waiting) > 0 && (best == nil || best != t.root && folder.waiting[0].urgency > best.waiting[0].urgency) {
				best = folder
			}
		}
		if best == nil {
			break
		}
		next := best.waiting[0]
		next.position, best.waiting, best.chosen = t.entries, best.waiting[1:], append(best.chosen, next)
		if next.isFolder() {
			next.findChildren()
			open = append(open, next)
		}
	}
	for _, folder := range open {
		slices.SortFunc(folder.chosen, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	}
	return t
}

func (n *node) isFolder() bool { return strings.HasSuffix(n.name, "/") }

func (n *node) findChildren() {
	weights := [...]int64{roleSource: 64, roleAside: 24, roleOther: 24, roleTest: 4, roleTestHelper: 1, roleBackground: 1}
	var child *node
	for i, file := range n.files {
		name := file.path[n.nameStart:]
		if slash := strings.IndexByte(name, '/'); slash >= 0 {
			name = name[:slash+1]
		}
		if child == nil || child.name != name {
			child = &node{name: name, depth: n.depth + 1, files: n.files[i:i], nameStart: n.nameStart + len(name)}
			n.waiting = append(n.waiting, child)
		}
		child.files, child.weight = child.files[:len(child.files)+1], child.weight+weights[file.role]
	}
	slices.SortStableFunc(n.waiting, func(a, b *node) int {
		// In a top level that has to be cut, folders say the most.
		if n.depth == 0 && a.isFolder() != b.isFolder() {
			return strings.Count(b.name, "/") - strings.Count(a.name, "/")
		}
		return cmp.Compare(b.weight, a.weight)
	})
	for rank, child := range n.waiting {
		child.urgency = child.weight << 20 / int64(child.depth*child.depth*(4+rank))
	}
}

func (t tree) topLevelSize() int { return len(t.root.chosen) + len(t.root.waiting) }

func (t tree) section() section {
	return section{items: t.entries, render: func(shown int) string {
		var lines strings.Builder
		isCut := t.root.writeChildren(&lines, shown)
		text := "\n## Tree\n\n" + count(len(t.root.files), "file") + "."
		if isCut {
			text += " (+N) counts the files in a folder that are left out."
		}
		text += "\n"
		if shown > 0 {
			text += "\n" + fence + lines.String() + fence
		}
		return text + leftOut(max(0, t.topLevelSize()-shown), "top-level name")
	}}
}

// writeChildren reports whether any folder that it wrote has files left out.
func (n *node) writeChildren(lines *strings.Builder, shown int) (isCut bool) {
	for _, child := range n.chosen {
		if child.position >= shown {
			continue
		}
		lines.WriteString(strings.Repeat("  ", n.depth) + plain(strings.TrimSuffix(child.name, "/"), maxNameBytes))
		if child.isFolder() {
			lines.WriteString("/")
			if omitted := child.filesLeftOut(shown); omitted > 0 {
				lines.WriteString(" (+" + strconv.Itoa(omitted) + ")")
				isCut = true
			}
		}
		lines.WriteString("\n")
		isCut = child.writeChildren(lines, shown) || isCut
	}
	return isCut
}

// filesLeftOut counts, at any depth, the files whose names are not shown.
func (n *node) filesLeftOut(shown int) int {
	if !n.isFolder() {
		return 0
	}
	omitted := len(n.files)
	for _, child := range n.chosen {
		if child.position < shown {
			omitted -= len(child.files) - child.filesLeftOut(shown)
		}
	}
	return omitted
}
