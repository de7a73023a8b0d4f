package outline

import (
	"cmp"
	"slices"
	"strings"
)

const (
	shapeModifiers = "public private protected internal static abstract final sealed non - strictfp partial readonly ref " +
		"unsafe file new inline export typedef @"
	// statementWords begin what looks like a function, as in C#'s top-level statements, but is none.
	statementWords = "if else for foreach while do switch case catch return throw await using lock var import package " +
		"static_assert _Static_assert yield fixed"
)

// classifyByShape reads C, C++, Java and C#, where a function has no keyword: it is a type, a name and parameters.
func classifyByShape(language language, s statement, in scope) finding {
	header := s.header
	start := 0
	for header.at(start) == "template" && header.at(start+1) == "<" {
		start = afterAngles(header, start+1)
	}
	at := start + afterModifiers(header[start:], shapeModifiers)
	keyword, modifiers := header.at(at), header[start:at]
	found := finding{isPrivate: in.isPrivate && !modifiers.has("public protected internal") || modifiers.has("private")}
	if language == cpp && in.typeName == "" {
		found.isPrivate = modifiers.has("static")
	}
	parameters := parametersIndex(header, at)
	var nested token
	var isNestedFunction bool
	if language == cpp && parameters > 0 {
		nested, isNestedFunction = nestedName(header, parameters)
	}
	switch {
	case language == cpp && keyword == "extern" && s.hasBody && len(header) == 2:
		return finding{members: &in}
	case keyword == "namespace" && s.value == nil:
		found.members, found.kind, found.name = &scope{}, Namespace, header[at+1:].word(len(header)-at-2)
	case isOneOf(keyword, "class struct union enum interface record") && (language != cpp || s.hasBody && parameters < 0):
		return classifyType(language, s, at, found)
	case language == cpp && (modifiers.has("typedef") || keyword == "using" && s.value != nil):
		found.kind, found.name = Type, declaredName(header)
		if first := declarators(header)[0]; len(first) < len(header) {
			found.name = declaredName(first)
		}
	case isOneOf(keyword, statementWords), in.isLocal && in.typeName == "" && (language != csharp || modifiers.has("new")):
		return finding{}
	case isNestedFunction:
		if found.kind, found.name = Function, nested; !s.hasBody {
			// Libraries write prototypes so by the hundred, to keep macros off their names.
			found.kind, found.isDetail = Prototype, true
		}
	case nested.text != "" && !s.hasBody:
		if in.typeName != "" || keyword == "extern" {
			return finding{}
		}
		found.kind, found.name, found.isDetail = Variable, nested, true
	case parameters >= 0 && isFunction(language, s, parameters, in):
		found.kind = Function
		if found.name, found.parent = functionName(header, parameters); language == cpp && !s.hasBody && s.value == nil {
			found.kind = Prototype
		} else if found.parent != "" && language == cpp {
			found.kind = Method
		} else {
			found.parent = ""
		}
		// A constructor's list of initialisers is part of its body.
		if end := parameters + header[parameters:].index(": default where"); header.at(end) != "where" {
			header = header[:end]
		}
	case language == csharp && in.typeName != "" && s.hasBody && len(header) >= at+2:
		// A property, an indexer or an event.
		found.kind, found.name = Property, declaredName(header)
	case language == cpp && s.hasBody && in.typeName == "" && at == 0 && parameters == 1:
		// A macro that defines a function, such as TEST(Cart, Adds), or a function with no result type.
		found.kind, found.name, found.isDetail = Function, header.word(0), true
	case s.value != nil && len(header) >= 2 && parameters < 0 && (language == cpp && in.typeName == "" || isConstant(header) || in.hasOnlyConstants),
		language == cpp && in.typeName == "" && parameters < 0 && isBareVariable(s):
		if first := declarators(header)[0]; len(first) >= 2 {
			header = first
		}
		found.kind, found.name, found.isDetail = Variable, declaredName(header), true
		if found.parent = header.qualifier(slices.Index(header, found.name)); isConstant(header) || in.hasOnlyConstants {
			found.kind = Constant
		}
	default:
		return finding{}
	}
	found.signature = header.String()
	return found
}

func classifyType(language language, s statement, keyword int, found finding) finding {
	header := s.header
	name := keyword + 1
	for {
		next := name + 1
		if end := afterAngles(header, next); header.at(end) == "::" {
			next = end
		}
		// As in `class API(shop) Cart` and `struct Cart::Line`.
		if language == cpp && (header.at(next) == "::" || header.at(next) == "(" && header.isWordAt(header.after(next))) {
			next = header.after(next)
		}
		if !header.isWordAt(next) || isOneOf(header.at(next), "extends implements permits final where") {
			break
		}
		name = next
	}
	found.signature, found.kind, found.name, found.parent = header.String(), header.at(keyword), header.word(name), header.qualifier(name)
	if header.has("typedef") && s.following.isWordAt(0) {
		found.signature += " {…} " + s.following.at(0)
	} else if !header.isWordAt(name) {
		return finding{}
	}
	if kind := header.at(keyword); kind != "enum" || language == java || language == cpp {
		found.members = &scope{
			typeName:  cmp.Or(header.at(name), kind),
			isPrivate: language == cpp && kind == "class" || language == csharp && kind != "interface",

			hasOnlyConstants: language == java && kind == "interface",
		}
	}
	return found
}

// addTypedefName declares the name that follows the body of `typedef struct {...}`, which was added at an index.
func (r *bracesReader) addTypedefName(s statement, at int, in scope) {
	if at == len(r.all) || !s.following.isWordAt(0) || s.following.at(0) == r.all[at].Name {
		return
	}
	name, body := s.following[0], r.all[at]
	if body.Name == "" {
		r.all[at].Name, r.all[at].NameLine, r.all[at].EndLine = name.text, int(name.line), int(name.line)
		return
	}
	r.add(finding{signature: body.Signature, kind: Type, name: name, isDetail: true}, s.whole[:len(s.whole)+1], in)
}

func isConstant(header tokens) bool {
	return header.has("const constexpr") || header.has("static") && header.has("final readonly")
}

// declaredName is the name in a declaration of a variable or a type: the last word, or that of `(*name)(int)`.
func declaredName(header tokens) (name token) {
	for i := 0; i < len(header); i = afterAngles(header, header.after(i)) {
		switch {
		case header.at(i) == "(" && isOneOf(header.at(header.after(i)), "( ["):
			if nested, _ := nestedName(header, i); nested.text != "" {
				return nested
			}
			if pointer := header.inside(i); header.at(header.after(i)) == "(" {
				return pointer.word(len(pointer) - 1)
			}
		case header[i].isWord && header.at(i) != "__attribute__":
			name = header[i]
		}
	}
	return name
}

// nestedName reads a name that C puts within parentheses: the variable in `int (*hook)(int)`,
// and the functions in `void (*get(int s))(int)` and `int (max)(int a, int b)`.
func nestedName(header tokens, group int) (name token, isFunction bool) {
	if !isOneOf(header.at(header.after(group)), "( [") {
		return token{}, false
	}
	inner := header.inside(group)
	if len(inner) == 1 && header[group].isSpaced && !isMacroName(header.at(group-1)) && header.at(header.after(group)) == "(" {
		return inner.word(0), inner[0].isWord
	}
	isPointer := false
	for i := range inner {
		switch text := inner.at(i); {
		case isOneOf(text, "* & ^"):
			name, isPointer = token{}, true
		case inner[i].isWord:
			name = inner[i]
		case text == "::", text == "(" && (name.text == "" || inner.at(i+1) == "*"):
		case isPointer:
			return name, text == "(" && name.text != ""
		default:
			return token{}, false
		}
	}
	if !isPointer {
		return token{}, false
	}
	return inner.word(len(inner[:inner.index(")")]) - 1), false
}

// isBareVariable is true of `static int count;` and `Cart cart{1};`, but not of what only announces a name.
func isBareVariable(s statement) bool {
	if s.whole.at(len(s.whole)-1) != ";" && (!s.hasBody || s.following.at(0) != ";") {
		return false
	}
	first := declarators(s.header)[0]
	first = first[:first.index("[")]
	name := len(first) - 1
	return name > 0 && first[0].isWord && first[name].isWord && !isDigit(first.at(name)[0]) && !first.has("extern template friend class module :") &&
		(first[name-1].isWord || isOneOf(first.at(name-1), "* & > ::")) && !isOneOf(first.at(name-1), "struct union enum") &&
		(name > 1 || !isMacroName(first.at(0)) || !isMacroName(first.at(1)))
}

func functionName(header tokens, parameters int) (name token, parent string) {
	start, end := parameters-1, parameters
	switch operator := header[:parameters].index("operator"); {
	case operator < parameters:
		start = operator
	case header.at(start) == ">":
		end = max(1, header[:parameters].lastAngle())
		start = end - 1
	}
	if header.at(start-1) == "~" {
		start--
	}
	return header[start:end].joined(), header.qualifier(start)
}

// parametersIndex finds the first parenthesis that follows a name, or gives -1.
func parametersIndex(header tokens, from int) int {
	for i := from; i < len(header); i = header.after(i) {
		switch text := header.at(i); {
		case text == "operator":
			// The name of operator() has parentheses of its own.
			if next := header.after(i + 1); header[next:].has("(") {
				return next + header[next:].index("(")
			}
			return -1
		case text == ":":
			return -1
		case text == "<":
			i = afterAngles(header, i) - 1
		case text != "(" || i == from || isOneOf(header.at(i-1), "__attribute__ __declspec alignas decltype"):
		case (i == from+1 || isMacroName(header.at(i-1))) && hasCallAfter(header, i):
			// A macro around the result's type, as in API(int) open(...).
		case header.at(i-2) != "@":
			return i
		}
	}
	return -1
}

func hasCallAfter(header tokens, group int) bool {
	end := header.after(group)
	for header.isWordAt(end) || header.at(end) == "*" {
		end++
	}
	return header.at(end) == "(" && !isMacroName(header.at(end-1)) && !isOneOf(header.at(end-1), ") noexcept throw requires __attribute__")
}

func isFunction(language language, s statement, parameters int, in scope) bool {
	header := s.header
	if header[:parameters].has("operator") {
		return true
	}
	name := parameters - 1
	if header.at(name) == ">" {
		name = header[:parameters].lastAngle() - 1
	}
	// Literals make it a call or a variable, and a leading star makes it a pointer to a function.
	first := header.at(parameters + 1)
	if !header.isWordAt(name) || first == stringToken || first == "*" || first != "" && isDigit(first[0]) {
		return false
	}
	switch before := header.at(name - 1); {
	case before == "::":
		return name > 2 || s.hasBody
	case before == ".":
		return language == csharp && in.typeName != ""
	case name == 0:
		return header.at(name) == in.typeName
	default:
		return header.isWordAt(name-1) || isOneOf(before, "* & > ] ) ? ~")
	}
}

func isMacroName(word string) bool {
	return len(word) > 1 && isLetter(word[0]) && word == strings.ToUpper(word)
}

// loneMacroLength measures a macro on a line of its own, such as Q_OBJECT. With no semicolon,
// it would become part of the next declaration.
func loneMacroLength(t tokens, typeName string) int {
	if !isMacroName(t.at(0)) || t.at(0) == typeName {
		return 0
	}
	length := 1
	if t.at(1) == "(" {
		length = t.after(1)
	}
	isResultType := t.isWordAt(length) && t.at(length+1) == "(" && !isMacroName(t.at(length)) && t.at(length) != typeName
	if length >= len(t) || !t[length].startsLine || isResultType || t.at(length) == "{" {
		return 0
	}
	return length
}
