// Package outline lists the declarations of a source file: signatures, without bodies, comments or the text of strings.
//
// Go has a parser in its library. Other languages share a lexer, and are read only as far as their
// brackets, keywords and indentation show, in time that is linear in the text.
package outline

import (
	"path"
	"strings"
)

// maxNesting bounds recursion, through types and through strings within strings.
const maxNesting = 16

// Declaration is one line of an outline. Members follow their type, one level deeper.
type Declaration struct {
	Signature string
	Depth     int
	IsPrivate bool
}

type language int

const (
	unknown language = iota
	golang
	python
	javascript // and TypeScript
	rust
	java
	kotlin
	cpp // and C
	csharp
	ruby
	php
	swift
	clojure
)

func languageOf(name string) language {
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		return golang
	case ".py", ".pyi":
		return python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return javascript
	case ".rs":
		return rust
	case ".java":
		return java
	case ".kt", ".kts":
		return kotlin
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx":
		return cpp
	case ".cs":
		return csharp
	case ".rb":
		return ruby
	case ".php":
		return php
	case ".swift":
		return swift
	case ".clj", ".cljs", ".cljc":
		return clojure
	}
	return unknown
}

// Supports reports whether a file's name is that of a language with outlines.
func Supports(name string) bool { return languageOf(name) != unknown }

// Of outlines a file, which may be broken or cut short.
func Of(name, source string) []Declaration {
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	var all []Declaration
	switch language := languageOf(name); language {
	case unknown:
	case golang:
		all = outlineGo(source)
	case python:
		all = outlinePython(lex(language, source))
	case ruby:
		all = outlineRuby(lex(language, source))
	case clojure:
		all = outlineClojure(lex(language, source))
	default:
		all = outlineBraces(language, lex(language, source))
	}
	return withoutRepeats(all)
}

// withoutRepeats drops a line that its scope already has, such as a function after its prototype.
func withoutRepeats(all []Declaration) []Declaration {
	type line struct {
		parent    int
		signature string
	}
	isSeen := map[line]bool{}
	var kept []Declaration
	var parents []int
	for i, declaration := range all {
		parents = parents[:declaration.Depth]
		key := line{-1, declaration.Signature}
		if len(parents) > 0 {
			key.parent = parents[len(parents)-1]
		}
		if hasMembers := i+1 < len(all) && all[i+1].Depth > declaration.Depth; hasMembers || !isSeen[key] {
			kept = append(kept, declaration)
		}
		isSeen[key], parents = true, append(parents, i)
	}
	return kept
}

// isOneOf reports whether word is in a list that spaces divide.
func isOneOf(word, list string) bool {
	for candidate := range strings.SplitSeq(list, " ") {
		if candidate == word {
			return true
		}
	}
	return false
}
