// Package outline lists the declarations of a source file, and the places where it uses a name.
// Signatures have no bodies, comments or text of strings.
//
// Go has a parser in its library. Other languages share a lexer, and are read only as far as their
// brackets, keywords and indentation show, in time that is linear in the text. A file may be broken or cut short.
package outline

import (
	"cmp"
	"slices"
	"strings"
)

// maxNesting bounds recursion, through declarations, brackets and strings within strings.
const maxNesting = 32

// The kinds that no keyword spells. The others are class, interface, struct, enum, trait and so on.
const (
	Function = "function"
	Method   = "method"
	// Prototype is a function of C or C++ without its body.
	Prototype = "prototype"
	Property  = "property"
	Macro     = "macro"
	Constant  = "constant"
	Variable  = "variable"
	Type      = "type"
	Module    = "module"
	Namespace = "namespace"
)

// Declaration is one line of an outline. Members follow their type, one level deeper.
type Declaration struct {
	// Name is empty for a line that only a digest shows, such as the summary of a block of constants.
	Name, Kind, Signature string
	// Parent names what it belongs to: what encloses it, or the type in `func (c Cart) Add` and `Cart::add`.
	Parent string
	// Line is where the signature starts, below any annotations. Lines count from 1.
	Line, NameLine, EndLine int
	Depth                   int
	IsPrivate               bool
	// isDetail keeps it, and all within it, out of a digest.
	isDetail bool
	// holdsRest is set for `namespace Shop;`, whose members follow it at its own depth.
	holdsRest bool
}

// PlainName is a name without what lets a keyword be one, as in `when`, r#match and @class.
func PlainName(name string) string {
	switch {
	case len(name) > 2 && name[0] == '`' && name[len(name)-1] == '`':
		return name[1 : len(name)-1]
	case len(name) > 2 && strings.HasPrefix(name, "r#"):
		return name[2:]
	case len(name) > 1 && name[0] == '@':
		return name[1:]
	}
	return name
}

// declare describes what the whole of some tokens declare. It has no name if name is the zero token.
func declare(kind string, name token, signature string, whole tokens) Declaration {
	return Declaration{
		Name: name.text, Kind: kind, Signature: signature,
		Line: int(whole[0].line), NameLine: int(name.line), EndLine: whole.endLine(),
	}
}

func read(name, source string) []Declaration {
	switch l := newLexer(name, source); l.language {
	case unknown:
		return nil
	case golang:
		return outlineGo(l.source)
	case python:
		return outlinePython(l.lex())
	case ruby:
		return outlineRuby(l.lex())
	case clojure:
		return outlineClojure(l.lex())
	case elixir:
		return outlineElixir(l.lex())
	case lua:
		return outlineLua(l.lex())
	case shell:
		return outlineShell(l.lex())
	default:
		declarations := outlineBraces(l.language, l.source, l.lex())
		return append(declarations, l.macros...)
	}
}

// Of outlines a file for a digest: without local declarations, most variables, and repeats.
func Of(name, source string) []Declaration {
	var kept []Declaration
	hiddenDepth := -1
	for _, declaration := range read(name, source) {
		switch {
		case hiddenDepth >= 0 && declaration.Depth > hiddenDepth:
		case declaration.isDetail:
			hiddenDepth = declaration.Depth
		default:
			kept, hiddenDepth = append(kept, declaration), -1
		}
	}
	return withoutRepeats(kept)
}

// Symbols lists all that a file declares by name, in the order of its lines.
func Symbols(name, source string) []Declaration {
	var symbols []Declaration
	// enclosing holds, for each depth, the nearest declaration that has a name.
	var enclosing []Declaration
	namespace := -1
	for _, declaration := range read(name, source) {
		var outer Declaration
		if enclosing = enclosing[:declaration.Depth]; len(enclosing) > 0 {
			outer = enclosing[len(enclosing)-1]
		}
		if declaration.Name == "" {
			enclosing = append(enclosing, outer)
			continue
		}
		if declaration.holdsRest {
			namespace = len(symbols)
		} else if namespace >= 0 && outer.Name == "" {
			symbols[namespace].EndLine = max(symbols[namespace].EndLine, declaration.EndLine)
			outer = symbols[namespace]
		}
		declaration.Name, declaration.Parent = PlainName(declaration.Name), cmp.Or(PlainName(declaration.Parent), outer.Name)
		symbols, enclosing = append(symbols, declaration), append(enclosing, declaration)
	}
	slices.SortStableFunc(symbols, func(a, b Declaration) int { return a.Line - b.Line })
	return symbols
}

// Uses gives the line of each place where a file's code has the word, in order: not in comments or the text
// of strings, but in what strings interpolate. Declarations of the word are among them.
func Uses(name, source, word string) []int {
	l := newLexer(name, source)
	if l.language == unknown {
		return nil
	}
	l.findsUses = true
	var lines []int
	note := func(t tokens) {
		for _, found := range t {
			if found.isWord && (PlainName(found.text) == word || l.language == clojure && clojureName(found.text) == word) {
				lines = append(lines, int(found.line))
			}
		}
	}
	code := l.lex()
	if l.language == rust {
		l.noteFormatArguments(code)
	}
	note(code)
	note(l.embedded)
	slices.Sort(lines)
	return lines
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
	if word == "" {
		return false
	}
	for start := 0; start+len(word) <= len(list); {
		if end := start + len(word); list[start] == word[0] && (end == len(list) || list[end] == ' ') && list[start:end] == word {
			return true
		}
		space := strings.IndexByte(list[start:], ' ')
		if space < 0 {
			break
		}
		start += space + 1
	}
	return false
}
