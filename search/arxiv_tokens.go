package search

import (
	"slices"
	"strings"
	"unicode"
)

type tokenKind int

const (
	tokenWord     tokenKind = iota // plain, and perhaps a stop word
	tokenPhrase                    // the text between double quotes
	tokenField                     // a prefix with its value, in arXiv's own syntax
	tokenOperator                  // AND, OR, ANDNOT or NOT
	tokenOpen
	tokenClose
)

type token struct {
	kind tokenKind
	text string
	// field is the prefix of a tokenField, or of a tokenOpen such as "ti:(".
	field string
}

func tokenize(query string) []token {
	rest := collapseSpace(strings.NewReplacer("“", `"`, "”", `"`).Replace(query))
	var tokens []token
	for rest != "" {
		length := wordLength(rest)
		switch field, fieldLength := readField(rest); {
		case fieldLength > 0:
			length, tokens = fieldLength, append(tokens, field)
		case isOperator(rest[:length]):
			tokens = append(tokens, token{kind: tokenOperator, text: rest[:length]})
		case length > 0:
			if word := withoutPunctuation(rest[:length]); strings.ContainsFunc(word, isWordCharacter) {
				tokens = append(tokens, token{kind: tokenWord, text: word})
			}
		case rest[0] == '(':
			tokens = append(tokens, token{kind: tokenOpen})
		case rest[0] == ')':
			tokens = append(tokens, token{kind: tokenClose})
		case rest[0] == '"':
			if phrase, _, isClosed := strings.Cut(rest[1:], `"`); isClosed {
				length = len(phrase) + 2
				if strings.ContainsFunc(phrase, isWordCharacter) {
					tokens = append(tokens, token{kind: tokenPhrase, text: strings.TrimSpace(phrase)})
				}
			}
		}
		rest = rest[max(length, 1):]
	}
	return withUnindexedNamesInPhrases(tokens)
}

func isOperator(text string) bool {
	return text == "AND" || text == "OR" || text == "ANDNOT" || text == "NOT"
}

// readField reads a prefix with its word, phrase, range or opening parenthesis. The length is 0 if there is none.
func readField(text string) (field token, length int) {
	prefix, value, _ := strings.Cut(text, ":")
	isDate := prefix == "submittedDate" || prefix == "lastUpdatedDate"
	if !isDate && !slices.Contains([]string{"all", "ti", "title", "au", "abs", "co", "jr", "cat", "rn", "id", "doi"}, prefix) {
		return token{}, 0
	}
	length = wordLength(value)
	written := value[:length]
	switch {
	case strings.HasPrefix(value, `"`):
		length = closedLength(value, '"', '"')
		written = value[:length]
	case strings.HasPrefix(value, "["):
		length = closedLength(value, '[', ']')
		written = value[:length]
	case strings.HasPrefix(value, "(") && isDate:
		length = closedLength(value, '(', ')')
		written = value[:length]
	case strings.HasPrefix(value, "(") && length == 0:
		return token{kind: tokenOpen, field: prefix}, len(prefix) + len(":(")
	case length == 0:
		return token{}, 0
	case strings.ContainsAny(written, " ()$"):
		written = `"` + written + `"`
	}
	return token{kind: tokenField, text: written, field: prefix}, len(prefix) + 1 + length
}

// closedLength measures text from its opening mark through the matching one, or to its end.
func closedLength(text string, opening, closing byte) int {
	depth := 1
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case closing:
			if depth--; depth == 0 {
				return i + 1
			}
		case opening:
			depth++
		}
	}
	return len(text)
}

// wordLength takes in a TeX formula, and the parentheses of f(R) or (2+1)D, which group nothing.
func wordLength(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case ' ', '"', ')':
			return i
		case '$':
			formula, _, isClosed := strings.Cut(text[i+1:], "$")
			if isClosed && formula == strings.TrimSpace(formula) && !strings.Contains(formula, `"`) {
				i += len(formula) + 1
			}
		case '(':
			end := i + closedLength(text[i:], '(', ')')
			isWhole := text[end-1] == ')' && !strings.ContainsAny(text[i:end], ` ":`)
			continuesWord := i > 0 && !isOperator(text[:i])
			startsWord := i == 0 && end < len(text) && (text[end] == '-' || strings.IndexFunc(text[end:], isWordCharacter) == 0)
			if !isWhole || !continuesWord && !startsWord {
				return i
			}
			i = end - 1
		}
	}
	return len(text)
}

// withoutPunctuation takes off what a sentence puts around a word, and leaves the symbols of C++, A* and .NET.
func withoutPunctuation(word string) string {
	const marks = "'‘’`«»¿¡,;:!?…-–—、。，"
	for before := ""; word != before; {
		before = word
		word = strings.TrimLeft(strings.TrimRight(word, marks+`.\/`), marks)
		word = strings.TrimPrefix(word, "...")
		if strings.HasPrefix(word, "*") {
			word = strings.Trim(word, "*")
		}
		for _, pair := range []string{"[]", "{}"} {
			opened, closed := strings.Count(word, pair[:1]), strings.Count(word, pair[1:])
			isWrapped := opened == 1 && strings.HasPrefix(word, pair[:1]) && strings.HasSuffix(word, pair[1:])
			if opened > closed || isWrapped {
				word = strings.TrimPrefix(word, pair[:1])
			}
			if closed > opened || isWrapped {
				word = strings.TrimSuffix(word, pair[1:])
			}
		}
	}
	return word
}

// withUnindexedNamesInPhrases joins a name such as A* to the nearest real word. To the index it is a
// stop word, which would find nothing alone.
func withUnindexedNamesInPhrases(tokens []token) []token {
	isUnindexed := func(t token) bool {
		return t.kind == tokenWord && isStopWord(strings.TrimFunc(t.text, func(r rune) bool { return !isWordCharacter(r) }))
	}
	// reach counts the steps to a real word across unindexed ones, and is 0 if there is none.
	reach := func(from, step int) int {
		i := from + step
		for i >= 0 && i < len(tokens) && isUnindexed(tokens[i]) {
			i += step
		}
		if i < 0 || i == len(tokens) || tokens[i].kind != tokenWord {
			return 0
		}
		return (i - from) * step
	}
	for i := 0; i < len(tokens); i++ {
		if !isUnindexed(tokens[i]) || isStopWord(tokens[i].text) {
			continue
		}
		first, last := i, i+reach(i, 1)
		if back := reach(i, -1); back > 0 && (last == i || back < last-i) {
			first, last = i-back, i
		}
		var words []string
		for _, t := range tokens[first : last+1] {
			words = append(words, t.text)
		}
		tokens, i = slices.Replace(tokens, first, last+1, token{kind: tokenPhrase, text: strings.Join(words, " ")}), first
	}
	return tokens
}

func isWordCharacter(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
