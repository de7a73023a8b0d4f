package outline

import "strings"

// classifyJavaScript also reads TypeScript.
func (r *bracesReader) classifyJavaScript(s statement, in scope) finding {
	if in.typeName != "" {
		return r.classifyMember(s)
	}
	header := s.header
	at := afterModifiers(header, "export default declare abstract async")
	if header.at(at) == "const" && header.at(at+1) == "enum" {
		at++
	}
	keyword := header.at(at)
	isExported := header.at(0) == "export" || header.at(0) == "exports" || header.at(0) == "module" && header.at(2) == "exports"
	isNamed, isVariable := header.isWordAt(at+1), isOneOf(keyword, "const let var")
	found := finding{kind: keyword, name: header.word(at + 1), isPrivate: !isExported}
	var value string
	switch head := functionHead(s.value); {
	case keyword == "class" || keyword == "interface" && isNamed:
		found.name, found.members = ownName(header[at:]), &scope{typeName: keyword}
	case isOneOf(keyword, "namespace module global") && s.hasBody:
		found.kind, found.members = Namespace, &scope{}
		if last := len(header) - 1; header.at(last-1) == "." {
			found.name, found.parent = header.word(last), header.qualifier(last)
		}
	case keyword == "function":
		found.name = ownName(header[at:])
	case isOneOf(keyword, "type enum") && isNamed:
	case at > 0 && header.at(1) == "default" && arrowEnd(header[at:]) > 0:
		found.kind, found.name, header = Function, token{}, header[:at+arrowEnd(header[at:])]
	case head != nil && (isVariable || isPath(header)):
		found.kind, value = Function, " = "+head.String()
		if isVariable {
			// As in `let a, f = () => {}`.
			declared := declarators(header[at+1:])
			found.name = declared[len(declared)-1].word(0)
		} else {
			found.name, found.parent, found.kind = assignedFunction(header, head)
		}
		if s.value.at(0) == "class" {
			found.kind, found.members = "class", &scope{typeName: "class"}
		}
	case in.isLocal:
		return finding{}
	case isVariable && (isExported || isNamed && !isImport(s.value)):
		found.kind, found.isDetail = kindOfValue(found.name.text), !isExported
	// A bare "module.exports" names nothing.
	case s.value != nil && isPath(header) && header.at(len(header)-1) != "exports" && (isExported || s.value.at(0) == "{"):
		found.kind, found.name, found.isDetail = Variable, header.word(len(header)-1), !isExported
		if found.name.text == "prototype" {
			found.kind, found.name = "class", header.word(len(header)-3)
		}
	default:
		return finding{}
	}
	if found.name.text == "" && header.at(1) == "default" {
		found.name = header[1]
	}
	found.signature = header.String() + value
	return found
}

// isPath is true of a.b.c and a[b].
func isPath(t tokens) bool {
	for i := 1; i < len(t); i = t.after(i) {
		if !isOneOf(t.at(i), ". [") && t.at(i-1) != "." {
			return false
		}
	}
	return t.isWordAt(0)
}

func isImport(value tokens) bool {
	start := 0
	if value.at(0) == "(" {
		start++
	}
	return value.at(start) == "require" && value.at(start+1) == "(" ||
		value.at(start) == "await" && value.at(start+1) == "import" && value.at(start+2) == "("
}

// ownName is the name in the head of a function or class, if it has one.
func ownName(head tokens) token {
	keyword := afterModifiers(head, "async")
	name := keyword + 1 + afterModifiers(head[min(keyword+1, len(head)):], "*")
	if !isOneOf(head.at(keyword), "function class interface") || isOneOf(head.at(name), "extends implements") {
		return token{}
	}
	return head.word(name)
}

// assignedFunction names the function in `Cart.prototype.add = function () {}`.
func assignedFunction(target, head tokens) (name token, parent, kind string) {
	last := len(target) - 1
	name, parent = target.word(last), target.qualifier(last)
	switch {
	case name.text == "exports" && ownName(head).text != "":
		return ownName(head), "", Function
	case parent == "prototype":
		return name, target.qualifier(last - 2), Method
	case parent == "this":
		return name, "", Method
	case isOneOf(parent, "module exports window globalThis"):
		return name, "", Function
	}
	return name, parent, Function
}

// classifyMember reads a statement of a class or an interface.
func (r *bracesReader) classifyMember(s statement) finding {
	header := s.header
	at := afterModifiers(header, "public private protected static abstract override readonly async declare get set *")
	// A member may have the name of a modifier.
	if at > 0 && (at == len(header) || isOneOf(header.at(at), "( < : ?")) {
		at--
	}
	found := finding{
		signature: header.String(), kind: Method, name: r.keyAt(header, at),
		isPrivate: header[:at].has("private") || strings.HasPrefix(header.at(at), "#"),
	}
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

// keyAt is the name of a member: a word, a word in quotes, or an expression in brackets.
func (r *bracesReader) keyAt(t tokens, i int) token {
	switch t.at(i) {
	case "[":
		return t[i:t.after(i)].joined()
	case stringToken:
		key, quoted := t[i], r.source[t[i].offset:]
		end := 1
		for end < len(quoted) && (isLetter(quoted[end]) || isDigit(quoted[end]) || quoted[end] == '$') {
			end++
		}
		if key.text = quoted[1:end]; strings.HasPrefix(quoted[end:], quoted[:1]) {
			return key
		}
	}
	return t.word(i)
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
