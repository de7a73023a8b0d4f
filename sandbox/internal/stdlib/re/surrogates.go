package re

import "unicode/utf16"

// regexp2 keeps parts of a pattern in Go strings, where all surrogates become one character. So in both the
// pattern and the text, they trade places with code points that Unicode hasn't assigned and nobody uses.
const (
	firstSurrogate = 0xd800
	surrogateCount = 0x800
	firstStandIn   = 0xd0000
)

func traded(r rune) rune {
	switch {
	case utf16.IsSurrogate(r):
		return r - firstSurrogate + firstStandIn
	case r >= firstStandIn && r < firstStandIn+surrogateCount:
		return r - firstStandIn + firstSurrogate
	}
	return r
}

func tradedSpans(spans []span) (all []span) {
	for _, s := range spans {
		for _, edge := range [...]rune{firstSurrogate, firstSurrogate + surrogateCount, firstStandIn, firstStandIn + surrogateCount} {
			if s.low < edge && edge <= s.high {
				all, s.low = append(all, span{traded(s.low), traded(edge - 1)}), edge
			}
		}
		all = append(all, span{traded(s.low), traded(s.high)})
	}
	return merged(all)
}
