package outline

import "strings"

func classifyDart(s statement, in scope) finding {
	header := s.header
	// A constructor's list of initialisers is part of its body.
	header = header[:header.index(": async sync")]
	at := afterModifiers(header, "abstract base final sealed interface")
	if header.at(at) == "mixin" && header.at(at+1) == "class" {
		at++
	}
	found := finding{signature: header.String(), kind: Function}
	getter, parameters := header.index("get"), dartParameters(header)
	switch keyword := header.at(at); {
	case isOneOf(keyword, "import export part library if else for while switch catch on try return await case default"):
		return finding{}
	case isOneOf(keyword, "class mixin enum extension"):
		name := at + 1 + afterModifiers(header[at+1:], "type const on")
		found.kind, found.name, found.members = keyword, header.word(name), &scope{typeName: header.at(name)}
	case keyword == "typedef":
		found.kind, found.name = Type, declaredName(header)
	case header.isWordAt(getter + 1):
		found.kind, found.name = Property, header[getter+1]
	case in.isLocal && (parameters < 0 || header[:parameters].has(".") || header.after(parameters) != len(header)):
		return finding{}
	case parameters > 0 && (in.typeName == "" || s.hasBody || !isDartEnumValue(header, in)):
		found.name, _ = functionName(header, parameters)
	case len(header) >= 2 && (s.value != nil && isConstant(header) || in.typeName == "" && s.whole.at(len(s.whole)-1) != "}"):
		first := declarators(header)[0]
		found.signature, found.kind, found.name, found.isDetail = first.String(), Variable, declaredName(first), true
		if isConstant(header) {
			found.kind = Constant
		}
	default:
		return finding{}
	}
	found.isPrivate = strings.HasPrefix(found.name.text, "_")
	return found
}

// dartParameters finds the parenthesis after a function's name, past those of a record or function type, or gives -1.
func dartParameters(header tokens) int {
	for i := 0; i < len(header); i = header.after(i) {
		if header.at(i) == "operator" {
			return parametersIndex(header, i)
		}
		if next := afterAngles(header, i+1); header.isWordAt(i) && header.at(next) == "(" && !isOneOf(header.at(i), "Function static final") {
			return next
		} else if next > i+1 {
			i = next - 1
		}
	}
	return -1
}

// isDartEnumValue is true of `small(1), large(2)`: a call with no type before it, and not a constructor.
func isDartEnumValue(header tokens, in scope) bool {
	return header.at(0) != in.typeName && isOneOf(header.at(1), "( , .")
}
