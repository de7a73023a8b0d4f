package outline

import "strings"

func outlineElixir(t tokens) []Declaration {
	t.pairKeywords(func(i int) bool { return isOneOf(t.at(i), "do fn") && isElixirKeyword(t, i) },
		func(i int) bool { return t.at(i) == "end" && isElixirKeyword(t, i) })
	return readElixir(nil, t, 0, false)
}

// isElixirKeyword is false of the key `do:`, the atom `:do` and the field `range.end`.
func isElixirKeyword(t tokens, i int) bool {
	isKey := t.at(i+1) == ":" && !t[i+1].isSpaced
	return !isKey && (t[i].isSpaced || !isOneOf(t.at(i-1), ": ."))
}

func elixirKind(keyword string) string {
	switch keyword {
	case "defmodule":
		return Module
	case "defprotocol":
		return "protocol"
	case "defimpl":
		return "impl"
	case "def", "defp", "defdelegate":
		return Function
	case "defmacro", "defmacrop", "defguard", "defguardp":
		return Macro
	}
	return ""
}

// readElixir also finds what stands within `if` and `quote`, since it walks into every block.
func readElixir(all []Declaration, t tokens, depth int, isLocal bool) []Declaration {
	for i := 0; i < len(t); i++ {
		kind := elixirKind(t.at(i))
		if kind == "" || !isElixirKeyword(t, i) || !t.isWordAt(i+1) {
			continue
		}
		whole := elixirDefinition(t[i:])
		header := whole[:whole.index("do")]
		if len(header) < 2 || !header.isBalanced() {
			continue
		}
		name, isType := 1, kind != Function && kind != Macro
		for isType && header.at(name+1) == "." {
			name += 2
		}
		found := declare(kind, header.word(name), header.String(), whole)
		if header.at(1) == "unquote" {
			found.Name = ""
		} else if last := len(header) - 1; !isType && last > 2 && header[2].isSpaced && strings.ContainsAny(header.at(2), "+-*/<>=|&~^!") {
			// An operator, as in `def a <~> b`.
			end := 3
			for end < last && !header[end].isSpaced && !header[end].isWord {
				end++
			}
			found.Name = header[2:end].joined().text
		}
		found.Parent, found.Depth = header.qualifier(name), depth
		found.IsPrivate, found.isDetail = strings.HasSuffix(header.at(0), "p"), isLocal
		if all = append(all, found); depth < maxNesting {
			all = readElixir(all, whole[len(header):], depth+1, !isType)
		}
		i += len(whole) - 1
	}
	return all
}

// elixirDefinition ends with its block, or, in the form `do: value`, at a line that is not indented further.
func elixirDefinition(t tokens) tokens {
	hasValue := false
	for i := 1; i < len(t); i = t.after(i) {
		isDo := t.at(i) == "do"
		switch {
		case isDo && t[i].span > 0 && !hasValue:
			return t[:t.after(i)]
		case t[i].startsLine && t[i].indent <= t[0].indent, t.at(i) == ";", t.at(i) == "end" && isElixirKeyword(t, i):
			return t[:i]
		}
		hasValue = hasValue || isDo
	}
	return t
}
