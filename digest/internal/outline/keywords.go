package outline

// keywords describes a language in which every declaration starts with one.
type keywords struct {
	modifiers string
	// leaves have no members to list; types and namespaces do.
	leaves, types, namespaces string
}

func keywordsOf(language language) keywords {
	switch language {
	case rust:
		return keywords{
			modifiers: "pub async unsafe extern default const auto",
			leaves:    "fn struct enum union type macro_rules static", types: "impl trait", namespaces: "mod",
		}
	case kotlin:
		return keywords{
			modifiers: "public private protected internal open abstract final override sealed data enum annotation inner value " +
				"inline suspend operator infix tailrec external companion expect actual",
			leaves: "fun typealias", types: "class interface object",
		}
	case swift:
		return keywords{
			modifiers: "public private fileprivate internal package open final static override mutating nonmutating required " +
				"convenience indirect dynamic nonisolated optional prefix postfix distributed",
			leaves: "func init deinit subscript typealias", types: "class struct enum protocol extension actor",
		}
	}
	return keywords{
		modifiers: "public private protected static abstract final readonly",
		leaves:    "function", types: "class interface trait enum", namespaces: "namespace",
	}
}

// classifyByKeyword reads Rust, Kotlin, Swift and PHP.
func classifyByKeyword(language language, s statement, in scope) finding {
	words, header := keywordsOf(language), s.header
	at := afterModifiers(header, words.modifiers)
	switch {
	case language == swift && header.at(at) == "class" && isOneOf(header.at(at+1), "func var let override final subscript"),
		language == kotlin && header.at(at) == "fun" && header.at(at+1) == "interface":
		at += 1 + afterModifiers(header[at+1:], words.modifiers)
	case language == php && header.at(at) == "function" && header.at(at+1) == "(":
		return finding{}
	}
	keyword, modifiers := header.at(at), header[:at]
	found := finding{isPrivate: modifiers.has("private fileprivate") || in.isPrivate && !modifiers.has("pub")}
	if language == rust && in.typeName == "" {
		found.isPrivate = !modifiers.has("pub") && keyword != "impl" && header.at(at+1) != "main"
	}
	switch {
	case language == kotlin && keyword == "constructor":
		// Its call of another constructor is part of its body.
		header = header[:header.index(":")]
	case isOneOf(keyword, words.leaves):
	case isOneOf(keyword, words.types):
		// The methods of a trait, and of its implementations, are as public as it is.
		found.members = &scope{typeName: keyword, isPrivate: keyword == "impl" && !header.has("for")}
	case words.namespaces != "" && keyword == words.namespaces:
		found.members = &scope{}
	case language == rust && modifiers.has("const") && modifiers.has("pub"):
	case language == rust && at == len(header) && modifiers.has("extern"), language == php && keyword == "if":
		// A foreign block, and PHP's guard against declaring a function twice.
		return finding{members: &in}
	default:
		return finding{}
	}
	found.signature = header.String()
	return found
}
