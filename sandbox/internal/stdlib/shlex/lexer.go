package shlex

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// syntax holds the character sets and switches that a shlex object shows as attributes.
type syntax struct {
	commenters, words, spaces, quotes, escapes, escapedQuotes, punctuation string
	isPosix, isSplittingOnSpaces                                           bool
}

const (
	asciiWords = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	latinWords = "ßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞ"
)

func defaultSyntax(isPosix bool) syntax {
	s := syntax{commenters: "#", words: asciiWords, spaces: " \t\r\n", quotes: `'"`, escapes: `\`, escapedQuotes: `"`, isPosix: isPosix}
	if isPosix {
		s.words += latinWords
	}
	return s
}

// source is the input of a lexer. Each character is a string, and the end is "".
type source interface {
	next() string
	skipLine()
	// giveBack returns a character that ended a token, to be read again or to be the next token.
	giveBack(c string, isToken bool)
}

type lexer struct {
	syntax
	thread *o.Thread
	input  source
	token  *o.Builder
	// isQuoted makes a token of what is empty.
	isQuoted bool
}

func (l *lexer) next() string {
	l.thread.Tick()
	return l.input.next()
}

func (l *lexer) hasToken() bool { return l.token.Len() > 0 || l.isQuoted }

// read returns the next token. At the end it is "" or, by POSIX's rules, None.
func (l *lexer) read() o.Value {
	l.token, l.isQuoted = l.thread.NewBuilder(), false
	for c := l.next(); c != ""; c = l.next() {
		if strings.Contains(l.spaces, c) {
			continue
		}
		if !strings.Contains(l.commenters, c) {
			l.readFrom(c)
			break
		}
		l.input.skipLine()
	}
	if l.isPosix && !l.hasToken() {
		return o.None
	}
	return l.token.Str()
}

func (l *lexer) readFrom(c string) {
	switch {
	case l.isPosix && strings.Contains(l.escapes, c):
		l.readEscaped(c, "")
	case strings.Contains(l.words, c):
		l.token.Add(c)
	case strings.Contains(l.punctuation, c):
		l.token.Add(c)
		l.readRest(l.continuePunctuation)
		return
	case strings.Contains(l.quotes, c) && l.isPosix:
		l.readQuoted(c)
	case strings.Contains(l.quotes, c):
		l.token.Add(c)
		l.readQuoted(c)
		l.token.Add(c)
		return
	default:
		if l.token.Add(c); !l.isSplittingOnSpaces {
			return
		}
	}
	l.readRest(l.continueWord)
}

func (l *lexer) readRest(take func(c string) bool) {
	for c := l.next(); c != "" && !strings.Contains(l.spaces, c); c = l.next() {
		if strings.Contains(l.commenters, c) {
			if l.input.skipLine(); l.isPosix {
				return
			}
		} else if !take(c) {
			l.input.giveBack(c, l.punctuation == "")
			return
		}
	}
}

func (l *lexer) continuePunctuation(c string) bool {
	if !strings.Contains(l.punctuation, c) {
		return false
	}
	l.token.Add(c)
	return true
}

func (l *lexer) continueWord(c string) bool {
	isQuote := strings.Contains(l.quotes, c)
	switch {
	case l.isPosix && isQuote:
		l.readQuoted(c)
	case l.isPosix && strings.Contains(l.escapes, c):
		l.readEscaped(c, "")
	case isQuote || l.isSplittingOnSpaces && !strings.Contains(l.punctuation, c) || strings.Contains(l.words, c):
		l.token.Add(c)
	default:
		return false
	}
	return true
}

func (l *lexer) readQuoted(quote string) {
	l.isQuoted = true
	for c := l.next(); c != quote; c = l.next() {
		switch {
		case c == "":
			panic(o.ValueError.Errorf("No closing quotation"))
		case l.isPosix && strings.Contains(l.escapes, c) && strings.Contains(l.escapedQuotes, quote):
			l.readEscaped(c, quote)
		default:
			l.token.Add(c)
		}
	}
}

// readEscaped reads what follows an escape. Within quotes, only the quote and the escape itself can be escaped.
func (l *lexer) readEscaped(escape, quote string) {
	c := l.next()
	if c == "" {
		panic(o.ValueError.Errorf("No escaped character"))
	}
	if quote != "" && c != quote && c != escape {
		l.token.Add(escape)
	}
	l.token.Add(c)
}
