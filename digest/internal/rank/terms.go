package rank

import (
	"iter"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// term is the hash of a stem, a whole identifier or a phrase. Its low bits are zero, so that a bag can keep a
// count there. With no dictionary, files are read apart from each other, and a rare collision only nudges a score.
type term uint32

const (
	maxCount = 1<<3 - 1
	// maxWordBytes leaves out hashes and encoded data.
	maxWordBytes = 64
)

// bag holds distinct terms, each with how often it occurs added.
type bag struct {
	entries []term
	// length counts the words.
	length int32
}

func hash(text string) term {
	sum := uint64(14695981039346656037)
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * 1099511628211
	}
	return fold(sum)
}

func fold(sum uint64) term { return term((sum^sum>>29)*0x9E3779B97F4A7C15>>32) &^ maxCount }

// followedBy is the phrase of two terms.
func (t term) followedBy(next term) term { return fold(uint64(t)<<32 | uint64(next)) }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' || c >= 0x80 }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= 0x80
}

// wordsOf gives the identifiers and words of a text, with the offset of each.
func wordsOf(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && isWordByte(text[end]) {
				end++
			}
			if end > start && end-start <= maxWordBytes && !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

// partsOf splits parse_HTTPHeader2 into parse, HTTP, Header and 2.
func partsOf(word string) []string {
	var parts []string
	for piece := range strings.SplitSeq(word, "_") {
		start := 0
		for i := 1; i <= len(piece); i++ {
			if i == len(piece) || isDigit(piece[i]) != isDigit(piece[i-1]) ||
				isUpper(piece[i]) && (isLower(piece[i-1]) || i+1 < len(piece) && isLower(piece[i+1])) {
				parts, start = append(parts, piece[start:i]), i
			}
		}
	}
	return parts
}

func isStopWord(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "but", "if", "then", "so", "as", "at", "by", "for", "from", "in", "of", "on", "to", "with",
		"is", "are", "was", "were", "be", "been", "am", "do", "does", "did", "has", "have", "had", "can", "could", "will", "would", "should",
		"it", "its", "this", "that", "these", "there", "here", "we", "you", "my", "me", "our", "not", "no", "when", "which", "what", "also",
		"self", "def", "return", "import":
		return true
	}
	return len(word) < 2
}

// spelling is what one word stands for.
type spelling struct {
	// whole is the same for query_set, QuerySet and queryset.
	whole term
	// terms holds whole, and the stems of its parts. It is empty for a word that says nothing.
	terms []term
}

// Reader turns text into terms. It remembers each word, since stemming is slow. It is for one goroutine.
type Reader struct {
	spellings map[string]spelling
	stemmer   *snowballstem.Env
	// words and phrases are those of the bag that is being filled.
	words, phrases []term
}

// NewReader makes a Reader.
func NewReader() *Reader {
	return &Reader{spellings: map[string]spelling{}, stemmer: snowballstem.NewEnv("")}
}

func (r *Reader) spell(word string) spelling {
	found, isKnown := r.spellings[word]
	if isKnown {
		return found
	}
	parts := partsOf(word)
	joined := strings.ToLower(strings.Join(parts, ""))
	if isDigit(word[0]) || isStopWord(joined) {
		found.whole = hash(joined)
	} else {
		found.whole = r.stem(joined)
		found.terms = []term{found.whole}
	}
	if len(parts) > 1 && !isDigit(word[0]) {
		for _, part := range parts {
			found.terms = append(found.terms, r.spell(strings.ToLower(part)).terms...)
		}
	}
	// A word would keep its whole file alive.
	r.spellings[strings.Clone(word)] = found
	return found
}

func (r *Reader) stem(word string) term {
	r.stemmer.SetCurrent(word)
	english.Stem(r.stemmer)
	return hash(r.stemmer.Current())
}

// add puts a text's words in the bag that is being filled, and each two that follow each other.
func (r *Reader) add(text string) {
	var previous spelling
	for _, word := range wordsOf(text) {
		next := r.spell(word)
		r.words = append(r.words, next.terms...)
		if previous.whole != 0 && len(previous.terms)+len(next.terms) > 0 {
			r.phrases = append(r.phrases, previous.whole.followedBy(next.whole))
		}
		previous = next
	}
}

// bag ends the bag that is being filled.
func (r *Reader) bag() bag {
	all := append(r.words, r.phrases...)
	slices.Sort(all)
	entries := all[:0]
	for _, next := range all {
		if last := len(entries) - 1; last < 0 || entries[last]&^maxCount != next {
			entries = append(entries, next+1)
		} else if entries[last]&maxCount < maxCount {
			entries[last]++
		}
	}
	filled := bag{slices.Clone(entries), int32(len(r.words))}
	r.words, r.phrases = all[:0], r.phrases[:0]
	return filled
}

func (r *Reader) bagOf(texts ...string) bag {
	for _, text := range texts {
		r.add(text)
	}
	return r.bag()
}

func (b bag) has(wanted term) bool {
	i, _ := slices.BinarySearch(b.entries, wanted)
	return i < len(b.entries) && b.entries[i]&^maxCount == wanted
}
