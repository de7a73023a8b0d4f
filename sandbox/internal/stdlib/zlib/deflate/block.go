package deflate

import "math/bits"

const (
	endOfBlock      = 256
	literalSymbols  = 286
	distanceSymbols = 30
)

// symbol is a byte, or with a distance the length of a match.
type symbol struct{ value, distance uint16 }

// bucket splits a number into a symbol and extra bits, where each doubling has 1<<precision symbols.
func bucket(number uint16, precision int) (symbol int, extra code) {
	width := max(0, bits.Len16(number)-precision-1)
	return width<<precision + int(number>>width), code{number & (1<<width - 1), uint8(width)}
}

func lengthSymbol(length uint16) (symbol int, extra code) {
	if length == longestMatch {
		return literalSymbols - 1, code{}
	}
	symbol, extra = bucket(length-shortestMatch, 2)
	return endOfBlock + 1 + symbol, extra
}

func distanceSymbol(distance uint16) (symbol int, extra code) { return bucket(distance-1, 1) }

type blockCodes struct{ literals, distances []code }

// census counts a block's symbols.
type census struct {
	literals  [literalSymbols]int
	distances [distanceSymbols]int
	extraBits int
}

func takeCensus(symbols []symbol) *census {
	c := &census{}
	c.literals[endOfBlock] = 1
	for _, s := range symbols {
		if s.distance == 0 {
			c.literals[s.value]++
			continue
		}
		length, lengthExtra := lengthSymbol(s.value)
		distance, distanceExtra := distanceSymbol(s.distance)
		c.literals[length]++
		c.distances[distance]++
		c.extraBits += int(lengthExtra.width + distanceExtra.width)
	}
	return c
}

// size is the block's size in bytes, under these codes and the table that describes them.
func (c *census) size(codes blockCodes, table []code) int {
	total := blockHeaderBits + c.extraBits
	for symbol, literal := range codes.literals {
		total += c.literals[symbol] * int(literal.width)
	}
	for symbol, distance := range codes.distances {
		total += c.distances[symbol] * int(distance.width)
	}
	for _, entry := range table {
		total += int(entry.width)
	}
	return (total + 7) / 8
}

// endBlock writes the gathered symbols as the smallest kind of block, and in a tie as the simplest.
func (e *Encoder) endBlock(isLast bool) {
	e.limits.Tick()
	counts := takeCensus(e.symbols)
	kind, codes, table := fixedBlock, fixedCodes(), []code(nil)
	size := counts.size(codes, nil)
	if e.options.Strategy != FixedCodes {
		own := blockCodes{buildCodes(counts.literals[:], widestCode), buildCodes(counts.distances[:], widestCode)}
		ownTable := describe(own)
		if ownSize := counts.size(own, ownTable); ownSize < size {
			kind, codes, table, size = dynamicBlock, own, ownTable, ownSize
		}
	}
	if plain := e.position - e.blockStart; plain+4 <= size && e.blockStart >= 0 {
		e.storeFromWindow(plain, isLast)
	} else {
		e.grow(size + 1)
		e.out.startBlock(kind, isLast)
		for _, entry := range table {
			e.out.writeCode(entry)
		}
		e.out.writeSymbols(e.symbols, codes)
	}
	if isLast {
		e.out.align()
	}
	e.symbols, e.blockStart = e.symbols[:0], e.position
}

func (w *bitWriter) writeSymbols(symbols []symbol, codes blockCodes) {
	for _, s := range symbols {
		if s.distance == 0 {
			w.writeCode(codes.literals[s.value])
			continue
		}
		length, extra := lengthSymbol(s.value)
		w.writeCode(codes.literals[length])
		w.writeCode(extra)
		distance, extra := distanceSymbol(s.distance)
		w.writeCode(codes.distances[distance])
		w.writeCode(extra)
	}
	w.writeCode(codes.literals[endOfBlock])
}

// The symbols that describe runs of widths. Those below stand for one width each.
const (
	repeatWidth = 16 + iota
	fewZeros
	manyZeros
	widthSymbols
)

type widthRun struct {
	symbol uint8
	extra  code
}

func appendRuns(runs []widthRun, codes []code) []widthRun {
	for start, end := 0, 0; start < len(codes); start = end {
		width := codes[start].width
		for end < len(codes) && codes[end].width == width {
			end++
		}
		left := uint16(end - start)
		if width != 0 {
			runs, left = append(runs, widthRun{symbol: width}), left-1
		}
		for left > 0 {
			run, count := widthRun{symbol: width}, uint16(1)
			switch {
			case left < 3:
			case width != 0:
				count = min(left, 6)
				run = widthRun{repeatWidth, code{count - 3, 2}}
			case left <= 10:
				count = left
				run = widthRun{fewZeros, code{count - 3, 3}}
			default:
				count = min(left, 138)
				run = widthRun{manyZeros, code{count - 11, 7}}
			}
			runs, left = append(runs, run), left-count
		}
	}
	return runs
}

// describe returns the table that opens a dynamic block: RFC 1951 section 3.2.7.
func describe(codes blockCodes) []code {
	runs := appendRuns(appendRuns(nil, codes.literals), codes.distances)
	var counts [widthSymbols]int
	for _, run := range runs {
		counts[run.symbol]++
	}
	var runCodes [widthSymbols]code
	copy(runCodes[:], buildCodes(counts[:], 7))
	order := []uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	for len(order) > 4 && runCodes[order[len(order)-1]].width == 0 {
		order = order[:len(order)-1]
	}
	table := []code{{uint16(len(codes.literals) - 257), 5}, {uint16(len(codes.distances) - 1), 5}, {uint16(len(order) - 4), 4}}
	for _, symbol := range order {
		table = append(table, code{uint16(runCodes[symbol].width), 3})
	}
	for _, run := range runs {
		table = append(table, runCodes[run.symbol], run.extra)
	}
	return table
}
