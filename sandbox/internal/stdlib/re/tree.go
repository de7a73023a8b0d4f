package re

import "slices"

type nodeKind uint8

const (
	sequence nodeKind = iota
	alternatives
	// characters matches one character of a set.
	characters
	anchor
	capture
	atomicGroup
	lookahead
	lookbehind
	repeat
	backreference
	// conditional has two children: for when the group has matched, and for when it hasn't.
	conditional
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

// unbounded is the count of a repeat with no upper limit, and where widths stop growing.
const unbounded = 1<<32 - 1

// node is a part of a parsed pattern.
type node struct {
	kind     nodeKind
	children []*node
	// flags are those in force at the node.
	flags int
	set   *charSet
	// class is the set as a program has it, once one does.
	class *class
	// symbol tells anchors apart: one of ^ $ A Z b B.
	symbol      rune
	group       int
	least, most int
	greed       greed
	isNegated   bool
	width       width
}

// width bounds the number of characters that a node matches.
type width struct{ least, most int }

func (w width) plus(other width) width {
	return width{min(w.least+other.least, unbounded), min(w.most+other.most, unbounded)}
}

func saturatedProduct(a, b int) int { return int(min(uint64(a)*uint64(b), unbounded)) }

// measured sets the width of a node from its children's.
func measured(n *node) *node {
	switch n.kind {
	case sequence, capture, atomicGroup:
		for _, child := range n.children {
			n.width = n.width.plus(child.width)
		}
	case alternatives, conditional:
		n.width.least = unbounded
		for _, child := range n.children {
			n.width = width{min(n.width.least, child.width.least), max(n.width.most, child.width.most)}
		}
	case repeat:
		body := n.children[0].width
		n.width = width{saturatedProduct(body.least, n.least), saturatedProduct(body.most, n.most)}
	case characters:
		n.width = width{1, 1}
	}
	return n
}

// has reports whether the node or any below it passes the test. The parser has bounded the depth.
func (n *node) has(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.children, func(child *node) bool { return child.has(test) })
}

func (n *node) isLookaround() bool { return n.kind == lookahead || n.kind == lookbehind }

// syntaxTree is a parsed pattern.
type syntaxTree struct {
	root  *node
	flags int
	// groups holds the capturing groups by number, from 1. One is nil while the parser is inside it.
	groups  []*node
	numbers map[string]int
	names   map[int]string
}

func (tree *syntaxTree) groupCount() int { return len(tree.groups) - 1 }
