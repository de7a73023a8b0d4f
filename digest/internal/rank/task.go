package rank

import (
	"math"
	"strings"
)

// MaxTaskBytes is how much of a task is read. A longer one is mostly a log, of which the start and the end are kept.
const MaxTaskBytes = 32 << 10

// task is a bug report or a request, taken apart.
type task struct {
	terms *termSet
	// These give each term a weight: words of the whole text, of its first line, of its prose, and phrases.
	words, title, prose, phrases, titlePhrases []float64
	// names says how surely the text speaks of code with each exact spelling, and titleNames the same of the first line.
	names, titleNames map[term]float64
	mentions          []mention
}

func readTask(text string) *task {
	if len(text) > MaxTaskBytes {
		text = text[:MaxTaskBytes/2] + "\n" + text[len(text)-MaxTaskBytes/2:]
	}
	text = strings.TrimSpace(withoutHiddenComments(text))
	t := &task{names: map[term]float64{}, titleNames: map[term]float64{}}
	r := NewReader()
	var title, prose, rest strings.Builder
	isFenced := false
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			isFenced = !isFenced
			continue
		}
		line = t.takeMentions(line)
		t.noteNames(t.names, line)
		switch {
		case title.Len() == 0:
			title.WriteString(line)
			t.noteNames(t.titleNames, line)
		case !isFenced && isProse(line):
			prose.WriteString(line)
		default:
			rest.WriteString(line)
		}
	}
	words, phrases := r.split(title.String(), prose.String(), rest.String())
	t.terms = newTermSet(len(words) + len(phrases))
	for _, next := range words {
		t.terms.add(next)
	}
	for _, next := range phrases {
		t.terms.add(next)
	}
	t.words, t.phrases = t.weigh(words), t.weigh(phrases)
	words, phrases = r.split(title.String())
	t.title, t.titlePhrases = t.weigh(words), t.weigh(phrases)
	words, _ = r.split(title.String(), prose.String())
	t.prose = t.weigh(words)
	return t
}

func (r *Reader) split(texts ...string) (words, phrases []term) {
	r.words, r.phrases = nil, nil
	for _, text := range texts {
		r.add(text)
	}
	return r.words, r.phrases
}

// weigh lets a term that is repeated count for more, but not in proportion.
func (t *task) weigh(terms []term) []float64 {
	weights := make([]float64, len(t.terms.terms))
	for _, next := range terms {
		weights[t.terms.add(next)]++
	}
	for i, count := range weights {
		if count > 0 {
			weights[i] = 1 + math.Log(count)
		}
	}
	return weights
}

// withoutHiddenComments drops the advice that an issue's template leaves in <!-- -->.
func withoutHiddenComments(text string) string {
	var kept strings.Builder
	for {
		before, comment, _ := strings.Cut(text, "<!--")
		_, after, isClosed := strings.Cut(comment, "-->")
		if !isClosed {
			return kept.String() + text
		}
		kept.WriteString(before)
		text = after
	}
}

// isProse tells a sentence from a line of code or output by its small words.
func isProse(line string) bool {
	words, small := 0, 0
	for word := range strings.FieldsSeq(line) {
		if words++; len(word) > 1 && isStopWord(strings.ToLower(word)) {
			small++
		}
	}
	return words >= 5 && small >= 2
}

func (t *task) noteNames(names map[term]float64, line string) {
	// A plain word that is also a name is usually just a word.
	const plainWord = 0.2
	for start, word := range wordsOf(line) {
		before, after := line[:start], line[start+len(word):]
		sureness := plainWord
		if len(partsOf(word)) > 1 || word[0] == '_' || strings.HasPrefix(after, "(") || strings.HasPrefix(after, "`") ||
			strings.HasSuffix(before, ".") || strings.HasSuffix(before, "`") || strings.HasSuffix(before, "::") ||
			len(after) > 1 && after[0] == '.' && isWordByte(after[1]) {
			sureness = 1
		} else if isUpper(word[0]) && start > 0 {
			sureness = (1 + plainWord) / 2
		} else if isStopWord(word) {
			continue
		}
		names[hash(word)] = max(names[hash(word)], sureness)
	}
}
