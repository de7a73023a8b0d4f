package deflate

import "math/bits"

const widestCode = 15

// node is a symbol or a subtree.
type node struct{ weight, height, parent int }

// forest is a binary heap of trees, lightest first. Its exact moves decide ties, and so the codes,
// which is why it isn't container/heap.
type forest struct {
	nodes []node
	heap  []int
}

func (f *forest) mayPrecede(a, b int) bool {
	x, y := &f.nodes[a], &f.nodes[b]
	return x.weight < y.weight || x.weight == y.weight && x.height <= y.height
}

func (f *forest) sink(at int) {
	for child := 2*at + 1; child < len(f.heap); at, child = child, 2*child+1 {
		if child+1 < len(f.heap) && f.mayPrecede(f.heap[child+1], f.heap[child]) {
			child++
		}
		if f.mayPrecede(f.heap[at], f.heap[child]) {
			return
		}
		f.heap[at], f.heap[child] = f.heap[child], f.heap[at]
	}
}

// plant makes a tree of each symbol in use, and returns the highest. Readers want at least two codes,
// so unused symbols may join.
func plant(counts []int) (f forest, highest int) {
	f.nodes, highest = make([]node, len(counts), 2*len(counts)), -1
	for symbol, count := range counts {
		if count > 0 {
			f.nodes[symbol].weight, f.heap, highest = count, append(f.heap, symbol), symbol
		}
	}
	for len(f.heap) < 2 {
		filler := 0
		if highest < 2 {
			highest++
			filler = highest
		}
		f.nodes[filler].weight, f.heap = 1, append(f.heap, filler)
	}
	for at := len(f.heap)/2 - 1; at >= 0; at-- {
		f.sink(at)
	}
	return f, highest
}

// merge joins the trees into one, and returns all nodes but the root in the order in which they were joined.
func (f *forest) merge() []int {
	joined := make([]int, 0, 2*len(f.heap))
	for last := len(f.heap) - 1; last > 0; last-- {
		first := f.heap[0]
		f.heap[0], f.heap = f.heap[last], f.heap[:last]
		f.sink(0)
		second := f.heap[0]
		a, b := &f.nodes[first], &f.nodes[second]
		a.parent, b.parent, f.heap[0] = len(f.nodes), len(f.nodes), len(f.nodes)
		f.nodes = append(f.nodes, node{weight: a.weight + b.weight, height: max(a.height, b.height) + 1})
		f.sink(0)
		joined = append(joined, first, second)
	}
	return joined
}

// buildCodes returns a code of at most widest bits for each symbol, up to the highest in use.
func buildCodes(counts []int, widest uint8) []code {
	f, highest := plant(counts)
	joined := f.merge()
	depths, tooDeep := make([]uint8, len(f.nodes)), 0
	var perWidth [widestCode + 1]int
	for i := len(joined) - 1; i >= 0; i-- {
		depth := depths[f.nodes[joined[i]].parent] + 1
		if depth > widest {
			depth = widest
			tooDeep++
		}
		if depths[joined[i]] = depth; joined[i] <= highest {
			perWidth[depth]++
		}
	}
	if tooDeep > 0 {
		makeRoom(perWidth[:widest+1], tooDeep)
		// The rarest symbols were joined first, and get the widest codes.
		width, left := widest, perWidth
		for _, symbol := range joined {
			if symbol <= highest {
				for left[width] == 0 {
					width--
				}
				depths[symbol] = width
				left[width]--
			}
		}
	}
	return canonicalCodes(depths[:highest+1], perWidth)
}

// makeRoom pushes shallower leaves down a level, each giving a place to one that was too deep.
func makeRoom(perWidth []int, tooDeep int) {
	widest := len(perWidth) - 1
	for ; tooDeep > 0; tooDeep -= 2 {
		width := widest - 1
		for perWidth[width] == 0 {
			width--
		}
		perWidth[width]--
		perWidth[width+1] += 2
		perWidth[widest]--
	}
}

// canonicalCodes numbers the codes as RFC 1951 section 3.2.2 says.
func canonicalCodes(widths []uint8, perWidth [widestCode + 1]int) []code {
	var next [widestCode + 1]int
	for width := 1; width <= widestCode; width++ {
		next[width] = 2 * (next[width-1] + perWidth[width-1])
	}
	codes := make([]code, len(widths))
	for symbol, width := range widths {
		if width > 0 {
			codes[symbol] = huffmanCode(next[width], width)
			next[width]++
		}
	}
	return codes
}

// huffmanCode reverses the bits, since these codes alone are written highest first.
func huffmanCode(number int, width uint8) code {
	return code{bits.Reverse16(uint16(number)) >> (16 - width), width}
}

func fixedLiteral(symbol int) code {
	switch {
	case symbol < 144:
		return huffmanCode(0b00110000+symbol, 8)
	case symbol < 256:
		return huffmanCode(0b110010000+symbol-144, 9)
	case symbol < 280:
		return huffmanCode(symbol-256, 7)
	}
	return huffmanCode(0b11000000+symbol-280, 8)
}

func fixedCodes() (c blockCodes) {
	c.literals, c.distances = make([]code, literalSymbols), make([]code, distanceSymbols)
	for symbol := range c.literals {
		c.literals[symbol] = fixedLiteral(symbol)
	}
	for symbol := range c.distances {
		c.distances[symbol] = huffmanCode(symbol, 5)
	}
	return c
}
