package outline

import "strings"

// classifyJavaScript also reads TypeScript.
func classifyJavaScript(s statement, in scope) finding {
	if in.typeName != "" {
		return classifyMember(s)
	}
	header := s.header
	at := afterModifiers(header, "export default declare abstract async")
	keyword := header.at(at)
	isExported := header.at(0) == "export" || header.at(0) == "exports" || header.at(0) == "module" && header.at(2) == "exports"
	isNamed := header.isWordAt(at + 1)
	found := finding{signature: header.String(), isPrivate: !isExported}
	switch {
	case keyword == "class" || keyword == "interface" && isNamed:
		found.members = &scope{typeName: keyword}
	case isOneOf(keyword, "namespace module global") && s.hasBody:
		found.members = &scope{}
	case keyword == "function", isOneOf(keyword, "type enum") && isNamed, keyword == "const" && header.at(at+1) == "enum":
	case at > 0 && header.at(1) == "default" && arrowEnd(header[at:]) > 0:
		found.signature = header[:at+arrowEnd(header[at:])].String()
	case s.value == nil && !(isOneOf(keyword, "const let var") && isNamed):
		return finding{}
	case functionHead(s.value) != nil:
		found.signature += " = " + functionHead(s.value).String()
		if s.value.at(0) == "class" {
			found.members = &scope{typeName: "class"}
		}
	// A bare "module.exports" names nothing.
	case !isExported, found.signature == "module.exports":
		return finding{}
	}
	return found
}

// classifyMember reads a statement of a class or an interface.
func classifyMember(s statement) finding {
	header := s.header
	at := afterModifiers(header, "public private protected static abstract override readonly async declare get set *")
	// A method may have the name of a modifier.
	if at > 0 && isOneOf(header.at(at), "( <") {
		at--
	}
	found := finding{signature: header.String(), isPrivate: header[:at].has("private") || strings.HasPrefix(header.at(at), "#")}
	next := header.after(at)
	if header.at(next) == "?" {
		next++
	}
	switch {
	case header.at(afterAngles(header, next)) == "(", header.at(next) == ":" && arrowEnd(header[next+1:]) > 0 && s.value == nil:
	case functionHead(s.value) != nil:
		found.signature += " = " + functionHead(s.value).String()
	default:
		return finding{}
	}
	return found
}

// functionHead is the signature at the start of a value that is a function or a class, or else nil.
func functionHead(value tokens) tokens {
	at := afterModifiers(value, "async")
	if isOneOf(value.at(at), "function class") {
		return (&bracesReader{language: javascript}).nextStatement(value).header
	}
	if end := arrowEnd(value[at:]); end > 0 {
		return value[:at+end]
	}
	return nil
}

// arrowEnd is the index after the "=>" of an arrow function at the start, or zero.
func arrowEnd(t tokens) int {
	parameters := afterAngles(t, 0)
	if t.at(parameters) != "(" && !t.isWordAt(parameters) {
		return 0
	}
	next := t.after(parameters)
	if isOneOf(t.at(next), "=> :") && t[next:].has("=>") {
		return next + t[next:].index("=>") + 1
	}
	return 0
}
