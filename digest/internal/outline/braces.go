package outline

// scope is the type, namespace or function that statements stand in.
type scope struct {
	// depth counts the declarations around it, and nesting the groups.
	depth, nesting int
	// typeName is empty outside a type.
	typeName string
	// isPrivate is what a member is unless it says otherwise.
	isPrivate bool
	// isLocal is set within a function.
	isLocal bool
	// hasOnlyConstants is set where every field is one, as in a Java interface.
	hasOnlyConstants bool
}

// within is the scope of a group that no declaration owns.
func (s scope) within() scope {
	s.nesting++
	return s
}

// local is the scope of code that runs within s.
func (s scope) local() scope { return scope{depth: s.depth, nesting: s.nesting + 1, isLocal: true} }

// finding is what a statement declares. The zero value is nothing.
type finding struct {
	signature, kind     string
	name                token
	parent              string
	isPrivate, isDetail bool
	// members is set when the body holds further declarations. With no signature, they join the outer scope.
	members *scope
}

type bracesReader struct {
	language language
	source   string
	all      []Declaration
}

func outlineBraces(language language, source string, t tokens) []Declaration {
	r := &bracesReader{language: language, source: source}
	r.readScope(t, scope{})
	return r.all
}

func (r *bracesReader) readScope(t tokens, in scope) {
	var list nameList
	for len(t) > 0 && in.nesting <= maxNesting {
		if t.at(0) == ";" || r.language == javascript && t.at(0) != "," {
			list = nameList{}
		}
		var isTestOnly bool
		if t, isTestOnly = r.skipPreamble(t, &in); len(t) == 0 {
			return
		}
		s := r.nextStatement(t)
		if t = s.following; len(s.header) == 0 && !s.hasBody || !s.header.isBalanced() {
			continue
		}
		found := r.classify(s, in)
		found.isDetail = found.isDetail || isTestOnly
		at, inner := len(r.all), r.add(found, s.whole, in)
		if found.kind == Namespace && !s.hasBody && at < len(r.all) {
			r.all[at].holdsRest = true
		}
		switch {
		case found.members != nil:
			members := *found.members
			members.depth, members.nesting, members.isLocal = inner.depth, in.nesting+1, in.isLocal
			if r.language == java && found.kind == "enum" {
				s.body = r.readEnumConstants(s.body, members)
			}
			r.readScope(s.body, members)
			if r.language == cpp && s.header.has("typedef") {
				r.addTypedefName(s, at, in)
			}
		case r.language == javascript:
			r.readJavaScriptWithin(s, found, inner)
			r.showIfMembersShow(at)
			if found.kind == Function || found.kind == Method {
				r.addFurtherNames(s, in)
			}
		default:
			code := s.whole
			if found.signature != "" {
				code = code[len(s.header):]
			}
			r.readLocals(code, inner.local())
		}
		if !in.isLocal {
			list = r.addListedNames(s, found, list, in)
		}
	}
}

// add records a finding, and gives the scope of what it holds.
func (r *bracesReader) add(found finding, whole tokens, in scope) scope {
	if found.signature == "" {
		return in
	}
	declaration := declare(found.kind, found.name, found.signature, whole)
	declaration.Parent, declaration.Depth = found.parent, in.depth
	if found.kind == Function && in.typeName != "" {
		declaration.Kind = Method
	}
	declaration.IsPrivate, declaration.isDetail = found.isPrivate, found.isDetail || in.isLocal
	r.all = append(r.all, declaration)
	in.depth++
	return in
}

// readLocals looks through a statement's code for local functions and the methods of anonymous classes.
func (r *bracesReader) readLocals(code tokens, in scope) {
	for i := 0; i < len(code); i++ {
		if body := anonymousClassBody(r.language, code, i); body > 0 {
			members := in
			members.typeName = "class"
			r.readScope(code.inside(body), members)
			i = code.after(body) - 1
		} else if code.at(i) == "{" {
			r.readScope(code.inside(i), in)
			i = code.after(i) - 1
		}
	}
}

// readEnumConstants reads the methods that a Java enum's constants have, and returns what follows them.
func (r *bracesReader) readEnumConstants(body tokens, in scope) (members tokens) {
	constants := body[:body.index(";")]
	in.isLocal = true
	for i := 0; i < len(constants); i = constants.after(i) {
		if constants.at(i) == "{" {
			r.readScope(constants.inside(i), in.within())
		}
	}
	return body[len(constants):]
}

// anonymousClassBody finds the brace of a Java `new Type(...) {` that starts at i, or gives zero.
func anonymousClassBody(language language, t tokens, i int) int {
	if language != java || t.at(i) != "new" {
		return 0
	}
	for i += 2; t.at(i) == "."; {
		i += 2
	}
	if i = afterAngles(t, i); t.at(i) == "(" && t.at(t.after(i)) == "{" {
		return t.after(i)
	}
	return 0
}

func (r *bracesReader) classify(s statement, in scope) finding {
	switch {
	case len(s.header) == 0:
		return finding{}
	case in.isLocal && in.typeName == "" && !s.hasBody && r.language != javascript && !r.startsWithKeyword():
		// Among statements, what has the shape of a prototype is a call or a variable.
		return finding{}
	case r.language == javascript:
		return r.classifyJavaScript(s, in)
	case r.language == dart:
		return classifyDart(s, in)
	case r.startsWithKeyword():
		return classifyByKeyword(r.language, s, in)
	}
	return classifyByShape(r.language, s, in)
}

func (r *bracesReader) startsWithKeyword() bool {
	return r.language == rust || r.language == kotlin || r.language == swift || r.language == php || r.language == scala
}

// skipPreamble passes annotations, attributes, C++'s access labels and macros that stand alone.
func (r *bracesReader) skipPreamble(t tokens, in *scope) (rest tokens, isTestOnly bool) {
	for len(t) > 0 {
		length := 0
		switch first := t.at(0); {
		case first == "@" && t.at(1) != "interface":
			for length = 2; isOneOf(t.at(length), ". :") && !t[length].isSpaced; {
				length += 2
			}
			if t.at(length) == "(" && !t[length].isSpaced {
				length = t.after(length)
			}
		case first == "#" && t.at(1) == "[":
			length = t.after(1)
			isTestOnly = isTestOnly || t.at(2) == "test" || t.at(2) == "cfg" && t.at(4) == "test"
		case first == "#" && t.at(1) == "!":
			length = t.after(2)
		case first == "[" && (r.language == csharp || r.language == cpp):
			length = t.after(0)
		case r.language == cpp && isOneOf(first, "public protected private signals Q_SIGNALS") && (t.at(1) == ":" || t.at(2) == ":"):
			length, in.isPrivate = t.index(":")+1, first == "private"
		case first == "extension" && r.language == scala:
			for length = 1; isOneOf(t.at(length), "( ["); {
				length = t.after(length)
			}
		case first == "," && r.language == javascript:
			length = 1
		case r.language == cpp:
			length = loneMacroLength(t, in.typeName)
		}
		if length == 0 {
			break
		}
		t = t[min(length, len(t)):]
	}
	return t, isTestOnly
}

// afterAngles is the index that follows the <...> at i, or i if there is none.
func afterAngles(t tokens, i int) int {
	if t.at(i) != "<" {
		return i
	}
	// No real list of types is longer, and each "<" of a comparison would be followed to the end.
	const reach = 500
	for depth, end := 0, min(len(t), i+reach); i < end; i = t.after(i) {
		switch t.at(i) {
		case "<":
			depth++
		case ">":
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// afterModifiers is the index of the first token that is not one of the modifiers.
func afterModifiers(t tokens, modifiers string) int {
	i := 0
	for isOneOf(t.at(i), modifiers) {
		// As in pub(crate), private[shop] and extern "C".
		if i++; t.at(i) == stringToken || isOneOf(t.at(i), "( [") && isOneOf(t.at(i-1), "pub private protected fileprivate internal") && !t[i].isSpaced {
			i = t.after(i)
		}
	}
	return i
}
