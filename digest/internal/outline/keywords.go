package outline

import "strings"

// keywords describes a language in which every declaration starts with one.
type keywords struct {
	modifiers string
	// leaves have no members to list; types and namespaces do.
	leaves, types, namespaces string
	// values declare variables and constants.
	values string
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
				"inline suspend operator infix tailrec external companion expect actual const lateinit",
			leaves: "fun typealias", types: "class interface object", values: "val var",
		}
	case scala:
		return keywords{
			modifiers: "private protected abstract final override sealed implicit lazy case inline open opaque transparent infix",
			leaves:    "def type", types: "class trait object enum given", values: "val var",
		}
	case swift:
		return keywords{
			modifiers: "public private fileprivate internal package open final static override mutating nonmutating required " +
				"convenience indirect dynamic nonisolated optional prefix postfix distributed",
			leaves: "func init deinit subscript typealias", types: "class struct enum protocol extension actor", values: "let var",
		}
	}
	return keywords{
		modifiers: "public private protected static abstract final readonly",
		leaves:    "function", types: "class interface trait enum", namespaces: "namespace", values: "const",
	}
}

// classifyByKeyword reads Rust, Kotlin, Scala, Swift and PHP.
func classifyByKeyword(language language, s statement, in scope) finding {
	words, header := keywordsOf(language), s.header
	at := afterModifiers(header, words.modifiers)
	switch {
	case language == swift && header.at(at) == "class" && isOneOf(header.at(at+1), "func var let override final subscript"),
		language == kotlin && header.at(at) == "fun" && header.at(at+1) == "interface",
		language == scala && header.at(at) == "package" && header.at(at+1) == "object":
		at += 1 + afterModifiers(header[at+1:], words.modifiers)
	case language == php && header.at(at) == "function" && header.at(at+1) == "(",
		language == rust && strings.HasPrefix(header.at(at+1), "$"):
		// A closure, and the pattern of a macro.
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
	case in.isLocal, language == rust && keyword == "_":
		return finding{}
	case language == rust && modifiers.has("const"):
		found.signature, found.kind, found.name, found.isDetail = header.String(), Constant, header.word(at), !modifiers.has("pub")
		return found
	case isOneOf(keyword, words.values) && (in.typeName == "" || keyword == "const" || modifiers.has("const")):
		found.isDetail = true
	case language == swift && keyword == "var" && s.hasBody:
		found.isDetail, keyword = true, Property
	case language == rust && at == len(header) && modifiers.has("extern"), language == php && keyword == "if",
		language == scala && keyword == "package":
		// A foreign block, PHP's guard against declaring a function twice, and a package in braces.
		return finding{members: &in}
	default:
		return finding{}
	}
	found.signature, found.kind = header.String(), kindOfKeyword(keyword, modifiers)
	found.name, found.parent = nameAfterKeyword(language, header, at)
	return found
}

func kindOfKeyword(keyword string, modifiers tokens) string {
	switch keyword {
	case "fn", "fun", "func", "def", "function", "init", "deinit", "subscript", "constructor":
		return Function
	case "typealias":
		return Type
	case "macro_rules":
		return Macro
	case "mod":
		return Module
	case "given":
		return "object"
	case "const":
		return Constant
	case "val", "var", "let", "static":
		if modifiers.has("const") {
			return Constant
		}
		return Variable
	case "class":
		if modifiers.has("enum") {
			return "enum"
		}
	}
	return keyword
}

// nameAfterKeyword also finds the type that a Kotlin function extends.
func nameAfterKeyword(language language, header tokens, keyword int) (name token, parent string) {
	at := keyword + 1
	switch word := header.at(keyword); {
	case isOneOf(word, "init deinit subscript constructor"):
		return header[keyword], ""
	case word == "impl":
		return implementedType(header[afterAngles(header, at):]), ""
	case word == "given" && !isOneOf(header.at(at+1), ": ( ["):
		return token{}, ""
	case word == "val" && header.at(at+1) == "(":
		// Scala's `val Some(a)` is a pattern.
		return token{}, ""
	case isOneOf(word, "func def") && !header.isWordAt(at):
		return header[at : at+header[at:].index("( [ :")].joined(), ""
	case word == "extension" && header.at(at) == "[":
		return header[at:header.after(at)].joined(), ""
	case language == php && word == "const":
		// A type may come first.
		return declaredName(declarators(header[at:])[0]), ""
	case isOneOf(header.at(at), "! & mut"):
		at++
	case language == kotlin && isOneOf(word, "fun val var"):
		at = afterAngles(header, at)
		for {
			next := afterAngles(header, header.after(at))
			if header.at(next) == "?" {
				next++
			}
			if header.at(next) != "." {
				return header.word(at), parent
			}
			at, parent = next+1, header.word(at).text
		}
	}
	for isOneOf(header.at(at+1), `. \`) {
		at += 2
	}
	return header.word(at), ""
}

// implementedType is the Cart of `impl Display for &'a shop::Cart<T>`.
func implementedType(t tokens) (name token) {
	for i := 0; i < len(t) && t.at(i) != "where"; i = afterAngles(t, t.after(i)) {
		if t.at(i) == "for" {
			name = token{}
		} else if t.at(i) == "[" {
			name = t.word(i + 1)
		} else if t[i].isWord && t.at(i-1) != "'" && (name.text == "" || t.at(i-1) != "+") {
			name = t[i]
		}
	}
	return name
}
