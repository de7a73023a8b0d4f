package rank

import (
	"math"
	"slices"
	"strings"
)

// maxTaskBytes is how much of a task is read. A longer one is mostly a log, of which the start and the end are kept.
const maxTaskBytes = 32 << 10

// task is a bug report or a request, taken apart.
type task struct {
	terms *termSet
	// Each of these gives every term a weight. First, the words of the whole text, of its first line, and of its sentences.
	words, title, prose []float64
	// The words of the sentences that are written as code.
	code []float64
	// Each two words in a row, which find a quoted message or line.
	phrases, titlePhrases []float64
	// Each two words of a sentence run together: "query set" finds QuerySet.
	joined, titleJoined []float64
	// names says how surely the text speaks of code with each exact spelling, and titleNames the same of the first line.
	names, titleNames map[term]float64
	mentions          []mention
}

func readTask(text string) *task {
	if len(text) > maxTaskBytes {
		text = text[:maxTaskBytes/2] + "\n" + text[len(text)-maxTaskBytes/2:]
	}
	t := &task{names: map[term]float64{}, titleNames: map[term]float64{}}
	title, prose, rest := t.sortLines(strings.TrimSpace(withoutHiddenComments(text)))
	r := NewReader()
	words, phrases := r.split(title, prose, rest)
	titleWords, titlePhrases := r.split(title)
	proseWords, _ := r.split(title, prose)
	joined := r.runTogether(title + prose)
	var code []term
	for _, word := range wordsOf(title + prose) {
		if t.names[hash(word)] == 1 {
			code = append(code, r.spell(word).terms...)
		}
	}
	t.terms = newTermSet(slices.Concat(words, phrases, joined))
	t.words, t.title, t.prose, t.code = t.weigh(words), t.weigh(titleWords), t.weigh(proseWords), t.weigh(code)
	t.phrases, t.titlePhrases = t.weigh(phrases), t.weigh(titlePhrases)
	t.joined, t.titleJoined = t.weigh(joined), t.weigh(r.runTogether(title))
	return t
}

// sortLines tells the first line and the sentences from samples and output, and notes the paths and names in them all.
func (t *task) sortLines(text string) (title, prose, rest string) {
	var sentences, others strings.Builder
	isFenced := false
	for line := range strings.Lines(text) {
		if mark := strings.TrimSpace(line); strings.HasPrefix(mark, "```") && strings.Count(mark, "```") == 1 {
			isFenced = !isFenced
			continue
		}
		line = t.takeMentions(line)
		noteNames(t.names, line)
		switch {
		case title == "":
			title = line
			noteNames(t.titleNames, line)
		case !isFenced && isProse(line):
			sentences.WriteString(line)
		default:
			others.WriteString(line)
		}
	}
	return title, sentences.String(), others.String()
}

func (r *Reader) split(texts ...string) (words, phrases []term) {
	r.words, r.phrases = nil, nil
	for _, text := range texts {
		r.add(text)
	}
	return r.words, r.phrases
}

func (r *Reader) runTogether(text string) (joined []term) {
	previous, end := "", 0
	for start, word := range wordsOf(text) {
		isNext := previous != "" && start == end+1 && (text[end] == ' ' || text[end] == '-')
		if end, word = start+len(word), strings.ToLower(word); isStopWord(word) {
			word = ""
		} else if isNext {
			joined = append(joined, r.spell(previous+word).whole)
		}
		previous = word
	}
	return joined
}

// weigh lets a term that is repeated count for more, but not in proportion.
func (t *task) weigh(terms []term) []float64 {
	weights := make([]float64, len(t.terms.terms))
	for _, next := range terms {
		weights[t.terms.number(next)]++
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

func noteNames(names map[term]float64, line string) {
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
