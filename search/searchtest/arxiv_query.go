package searchtest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The fake shares no code with the client's query builder, so that it can catch the builder's mistakes.
// It knows words, phrases, operators and parentheses; not ranges, wildcards or a field's own group.

const stopWords = "a an and are as at be but by for if in into is it no not of on or such that the their then there these they this to was will with"

type matcher func(paper) bool

// queryParser groups operators to the right, with no precedence, as arXiv's does.
type queryParser struct {
	tokens      []string
	isMalformed bool
}

func compileQuery(query string) (matcher, bool) {
	parser := queryParser{tokens: regexp.MustCompile(`[()]|(?:\w+:)?"[^"]*"|[^\s()"]+`).FindAllString(query, -1)}
	matches := parser.expression()
	return matches, !parser.isMalformed && len(parser.tokens) == 0
}

func (q *queryParser) accept(tokens ...string) bool {
	if len(q.tokens) == 0 || !slices.Contains(tokens, q.tokens[0]) {
		return false
	}
	q.tokens = q.tokens[1:]
	return true
}

func (q *queryParser) expression() matcher {
	matches := q.operand()
	if len(q.tokens) > 0 && q.tokens[0] != ")" {
		operator := q.tokens[0]
		q.accept("AND", "OR", "ANDNOT", "NOT")
		left, right := matches, q.expression()
		switch operator {
		case "AND":
			matches = func(p paper) bool { return left(p) && right(p) }
		case "ANDNOT", "NOT":
			matches = func(p paper) bool { return left(p) && !right(p) }
		default:
			matches = func(p paper) bool { return left(p) || right(p) }
		}
	}
	return matches
}

func (q *queryParser) operand() matcher {
	if len(q.tokens) == 0 || q.accept(")", "AND", "OR", "ANDNOT", "NOT") {
		q.isMalformed = true
		return nil
	}
	if q.accept("(") {
		matches := q.expression()
		q.isMalformed = !q.accept(")") || q.isMalformed
		return matches
	}
	field, value, hasField := strings.Cut(q.tokens[0], ":")
	if !hasField {
		field, value = "all", field
	}
	q.tokens = q.tokens[1:]
	if strings.HasPrefix(value, "*") || strings.HasPrefix(value, "?") {
		q.isMalformed = true
	}
	if slices.Contains(strings.Fields(stopWords), strings.ToLower(value)) {
		return func(paper) bool { return false }
	}
	return func(p paper) bool {
		fields := map[string]string{"ti": p.title, "abs": p.abstract, "au": p.author, "cat": p.category, "all": p.title + " " + p.abstract + " " + p.author}
		return strings.Contains(spacedWords(fields[field]), spacedWords(value))
	}
}

func spacedWords(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
