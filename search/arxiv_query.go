package search

import (
	"cmp"
	"slices"
	"strings"
)

// arxivQuery makes a space mean AND, where to arXiv it means OR, and spells out in parentheses what binds
// to what, since arXiv groups to the right. The result is empty when there is nothing to search for.
func arxivQuery(query string) string {
	tokens := tokenize(query)
	usesSyntax := slices.ContainsFunc(tokens, func(t token) bool { return t.field != "" || t.kind == tokenOperator })
	if !usesSyntax {
		// In prose, parentheses are punctuation and need not balance.
		tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind == tokenOpen || t.kind == tokenClose })
	}
	rewriter := queryRewriter{tokens: tokens}
	rewritten := rewriter.alternatives("")
	if usesSyntax && (rewriter.isMalformed || len(rewriter.tokens) > 0) {
		return strings.TrimSpace(query) // arXiv repairs it, or says what is wrong.
	}
	return rewritten.text
}

// A clause is part of a query in arXiv's syntax.
type clause struct {
	text string
	// isCompound says that it needs parentheses to be an operand.
	isCompound bool
}

func joinClauses(operator string, clauses ...clause) clause {
	if len(clauses) == 1 {
		return clauses[0]
	}
	operands := make([]string, len(clauses))
	for i, c := range clauses {
		if operands[i] = c.text; c.isCompound {
			operands[i] = "(" + c.text + ")"
		}
	}
	return clause{strings.Join(operands, " "+operator+" "), true}
}

// queryRewriter has a method for each level of binding: a space, then AND and ANDNOT from the left, then OR.
// Each takes the field of the group that it is in, or "".
type queryRewriter struct {
	tokens      []token
	isMalformed bool
}

func (q *queryRewriter) accept(operator string) bool {
	if len(q.tokens) == 0 || q.tokens[0] != (token{kind: tokenOperator, text: operator}) {
		return false
	}
	q.tokens = q.tokens[1:]
	return true
}

func (q *queryRewriter) alternatives(field string) clause {
	clauses := []clause{q.conditions(field)}
	for q.accept("OR") {
		clauses = append(clauses, q.conditions(field))
	}
	return joinClauses("OR", clauses...)
}

func (q *queryRewriter) conditions(field string) clause {
	wanted := []clause{q.run(field)}
	for {
		isAnd := q.accept("AND")
		switch {
		case q.accept("NOT") || !isAnd && q.accept("ANDNOT"):
			wanted = []clause{joinClauses("ANDNOT", joinClauses("AND", wanted...), q.run(field))}
		case isAnd:
			wanted = append(wanted, q.run(field))
		default:
			return joinClauses("AND", wanted...)
		}
	}
}

// run rewrites operands that have only spaces between them.
func (q *queryRewriter) run(field string) clause {
	var terms []clause
	var stopWords []string
	for len(q.tokens) > 0 && q.tokens[0].kind != tokenOperator && q.tokens[0].kind != tokenClose {
		next := q.tokens[0]
		q.tokens = q.tokens[1:]
		switch {
		case next.kind == tokenOpen:
			terms = append(terms, q.group(cmp.Or(next.field, field)))
		case next.kind == tokenWord && isStopWord(next.text) && field != "au":
			stopWords = append(stopWords, next.text)
		default:
			terms = append(terms, clause{text: next.term(field)})
		}
	}
	// Under AND one stop word empties the result; inside a phrase they are harmless.
	if len(terms) == 0 && len(stopWords) > 0 {
		return clause{text: token{kind: tokenPhrase, text: strings.Join(stopWords, " ")}.term(field)}
	}
	q.isMalformed = q.isMalformed || len(terms) == 0
	return joinClauses("AND", terms...)
}

func (q *queryRewriter) group(field string) clause {
	inner := q.alternatives(field)
	if len(q.tokens) == 0 || q.tokens[0].kind != tokenClose {
		q.isMalformed = true
		return inner
	}
	q.tokens = q.tokens[1:]
	return clause{text: "(" + inner.text + ")"}
}

// term writes a word, phrase or field. Quotes keep arXiv from reading a word's symbols as syntax.
func (t token) term(groupField string) string {
	if t.kind == tokenField {
		return t.field + ":" + t.text
	}
	syntax := ` :[]{}()$\^~`
	if groupField == "" {
		syntax += "*?" // Wildcards need a field.
	}
	prefix := cmp.Or(groupField, "all") + ":"
	if t.kind == tokenPhrase || strings.ContainsAny(t.text, syntax) || strings.IndexFunc(t.text, isWordCharacter) != 0 {
		return prefix + `"` + t.text + `"`
	}
	return prefix + t.text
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
