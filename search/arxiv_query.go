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
}

// arxivQuery makes a space mean AND; to arXiv it means OR. Fields and operators stay as written.
// The result is empty when there is nothing to search for.
func arxivQuery(query string) string {
	tokens := tokenize(query)
	usesSyntax := slices.ContainsFunc(tokens, func(t token) bool { return t.kind == tokenField || t.kind == tokenOperator })
	if !usesSyntax {
		// In prose, parentheses are punctuation and need not balance.
		tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind == tokenOpen || t.kind == tokenClose })
	}
	rewritten, rest, ok := rewriteExpression(tokens)
	if usesSyntax && (!ok || len(rest) > 0) {
		return strings.TrimSpace(query) // arXiv repairs it, or says what is wrong.
	}
	return rewritten
}

// rewriteExpression rewrites tokens up to an unmatched closing parenthesis, and returns those left.
func rewriteExpression(tokens []token) (text string, rest []token, ok bool) {
	var parts []string
	for {
		var terms []string
		if terms, tokens, ok = rewriteRun(tokens); !ok {
			return "", nil, false
		}
		run := strings.Join(terms, " AND ")
		isLast := len(tokens) == 0 || tokens[0].kind != tokenOperator
		if len(terms) > 1 && (len(parts) > 0 || !isLast) {
			run = "(" + run + ")"
		}
		parts = append(parts, run)
		if isLast {
			return strings.Join(parts, " "), tokens, true
		}
		operator := tokens[0].text
		if tokens = tokens[1:]; operator == "AND" && len(tokens) > 0 && tokens[0] == (token{tokenOperator, "NOT"}) {
			operator, tokens = "ANDNOT", tokens[1:]
		}
		parts = append(parts, operator)
	}
}

// rewriteRun rewrites operands that have only spaces between them.
func rewriteRun(tokens []token) (terms []string, rest []token, ok bool) {
	var stopWords []string
	for len(tokens) > 0 && tokens[0].kind != tokenOperator && tokens[0].kind != tokenClose {
		next := tokens[0]
		tokens = tokens[1:]
		switch {
		case next.kind == tokenOpen:
			inner, after, ok := rewriteExpression(tokens)
			if !ok || len(after) == 0 {
				return nil, nil, false
			}
			terms, tokens = append(terms, "("+inner+")"), after[1:]
		case next.kind == tokenField:
			terms = append(terms, next.text)
		case next.kind == tokenWord && isStopWord(next.text):
			stopWords = append(stopWords, next.text)
		case next.kind == tokenPhrase || strings.ContainsAny(next.text, ":[]{}"):
			terms = append(terms, `all:"`+next.text+`"`)
		default:
			terms = append(terms, "all:"+next.text)
		}
	}
	// Under AND one stop word empties the result; inside a phrase they are harmless.
	if len(terms) == 0 && len(stopWords) > 0 {
		terms = []string{`all:"` + strings.Join(stopWords, " ") + `"`}
	}
	return terms, tokens, len(terms) > 0
}

func tokenize(query string) []token {
	rest := collapseSpace(strings.NewReplacer("“", `"`, "”", `"`).Replace(query))
	var tokens []token
	for rest != "" {
		length := 1
		switch field := fieldLength(rest); {
		case field > 0:
			length = field
			tokens = append(tokens, token{tokenField, rest[:length]})
		case rest[0] == '(':
			tokens = append(tokens, token{kind: tokenOpen})
		case rest[0] == ')':
			tokens = append(tokens, token{kind: tokenClose})
		case rest[0] == '"':
			if phrase, _, isClosed := strings.Cut(rest[1:], `"`); isClosed {
				length = len(phrase) + 2
				if strings.ContainsFunc(phrase, isWordCharacter) {
					tokens = append(tokens, token{tokenPhrase, strings.TrimSpace(phrase)})
				}
			}
		case rest[0] != ' ':
			length = wordLength(rest)
			tokens = appendWords(tokens, rest[:length])
		}
		rest = rest[length:]
	}
	return tokens
}

// appendWords drops wildcards and edge punctuation, but not the ends of C++ and C#.
func appendWords(tokens []token, text string) []token {
	switch text {
	case "AND", "OR", "ANDNOT", "NOT":
		return append(tokens, token{tokenOperator, text})
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '*' || r == '?' }) {
		word = strings.TrimLeftFunc(word, func(r rune) bool { return !isWordCharacter(r) })
		word = strings.TrimRightFunc(word, func(r rune) bool { return !isWordCharacter(r) && r != '+' && r != '#' })
		if word != "" {
			tokens = append(tokens, token{tokenWord, word})
		}
	}
	return tokens
}

// fieldLength measures a prefix with its word, phrase, range or group at the start of text; 0 if there is none.
func fieldLength(text string) int {
	prefix, _, hasColon := strings.Cut(text[:wordLength(text)], ":")
	if !hasColon || !isFieldPrefix(prefix) {
		return 0
	}
	start := len(prefix) + 1
	value := text[start:]
	length := wordLength(value)
	switch {
	case strings.HasPrefix(value, `"`):
		length = closedLength(value, '"', '"')
	case strings.HasPrefix(value, "["):
		length = closedLength(value, '[', ']')
	case strings.HasPrefix(value, "("):
		length = closedLength(value, '(', ')')
	case length == 0:
		return 0
	}
	return start + length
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

func wordLength(text string) int {
	if end := strings.IndexAny(text, ` ()"`); end >= 0 {
		return end
	}
	return len(text)
}

func isWordCharacter(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

func isFieldPrefix(prefix string) bool {
	switch prefix {
	case "all", "ti", "title", "au", "abs", "co", "jr", "cat", "rn", "id", "doi", "submittedDate", "lastUpdatedDate":
		return true
	}
	return false
}

// isStopWord knows Lucene's English stop words, which arXiv's index leaves out.
func isStopWord(word string) bool {
	switch strings.ToLower(word) {
	case "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "if", "in", "into", "is", "it", "no", "not",
		"of", "on", "or", "such", "that", "the", "their", "then", "there", "these", "they", "this", "to", "was", "will", "with":
		return true
	}
	return false
}
