package outline

// statement is one declaration or other statement of a language with braces.
type statement struct {
	// header runs up to the body, or to the "=" that begins the value.
	header, value tokens
	body          tokens
	hasBody       bool
	// following is the rest of the scope.
	following tokens
}

// scope is the type or namespace that statements stand in.
type scope struct {
	depth int
	// typeName is empty outside a type.
	typeName string
	// isPrivate is what a member is unless it says otherwise.
	isPrivate bool
}

// finding is what a statement declares. The zero value is nothing.
type finding struct {
	signature string
	isPrivate bool
	// members is set when the body holds further declarations. With no signature, they join the outer scope.
	members *scope
}

type bracesReader struct {
	language language
	all      []Declaration
}

func outlineBraces(language language, t tokens) []Declaration {
	r := &bracesReader{language: language}
	r.readScope(t, scope{}, 0)
	return r.all
}

func (r *bracesReader) readScope(t tokens, in scope, nesting int) {
	for len(t) > 0 {
		var isTestOnly bool
		if t, isTestOnly = r.skipPreamble(t, &in); len(t) == 0 {
			return
		}
		s := r.nextStatement(t)
		t = s.following
		if isTestOnly || len(s.header) == 0 || !s.header.isBalanced() {
			continue
		}
		found := r.classify(s, in)
		if found.signature != "" {
			r.all = append(r.all, Declaration{found.signature, in.depth, found.isPrivate})
		}
		if found.members != nil && nesting < maxNesting {
			inner := *found.members
			if inner.depth = in.depth; found.signature != "" {
				inner.depth++
			}
			r.readScope(s.body, inner, nesting+1)
		}
	}
}

func (r *bracesReader) classify(s statement, in scope) finding {
	switch r.language {
	case javascript:
		return classifyJavaScript(s, in)
	case cpp, java, csharp:
		return classifyByShape(r.language, s, in)
	}
	return classifyByKeyword(r.language, s, in)
}

// skipPreamble passes annotations, attributes, C++'s access labels and macros that stand alone.
func (r *bracesReader) skipPreamble(t tokens, in *scope) (rest tokens, isTestOnly bool) {
	for len(t) > 0 {
		length := 0
		switch first := t.at(0); {
		case first == "@" && t.at(1) != "interface":
			for length = 2; isOneOf(t.at(length), ". :"); {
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

func (r *bracesReader) nextStatement(t tokens) statement {
	angles := 0
	for i := 0; i < len(t); i = t.after(i) {
		switch text := t.at(i); {
		case i > 0 && r.endsAtLine(t, i, angles):
			return statement{header: t[:i], following: t[i:]}
		case text == ";" || text == "}":
			return statement{header: t[:i], following: t[i+1:]}
		case text == "operator" && (r.language == cpp || r.language == csharp), text == "func" && r.language == swift:
			// The symbol that follows is a name.
			for i+1 < len(t) && !t[i+1].isWord && !isOneOf(t.at(i+1), "( [ { } ;") {
				i++
			}
		case text == "<":
			angles++
		case text == ">":
			angles = max(angles-1, 0)
		case text == "{" && !r.opensType(t, i, angles):
			return statement{header: t[:i], body: t.inside(i), hasBody: true, following: t[t.after(i):]}
		case angles == 0 && (text == "=" || text == "=>" && r.language == csharp):
			end := i + 1
			for end < len(t) && t.at(end) != ";" && !r.endsAtLine(t, end, 0) {
				end = t.after(end)
			}
			s := statement{header: t[:i], value: t[i+1 : end], hasBody: text == "=>", following: t[end:]}
			if s.value.at(0) == "class" && s.value.has("{") {
				s.body = s.value.inside(s.value.index("{"))
			}
			return s
		}
	}
	return statement{header: t}
}

// opensType is true of the brace of an object type in a TypeScript signature, or of a Rust constant in <>.
func (r *bracesReader) opensType(t tokens, i, angles int) bool {
	previous := t.at(i - 1)
	if angles > 0 && isOneOf(previous, "< = extends") {
		return true
	}
	return r.language == javascript && isOneOf(previous, ": | & , => is ? const let var")
}

// endsAtLine reports whether a statement that needs no semicolon ends before token i.
func (r *bracesReader) endsAtLine(t tokens, i, angles int) bool {
	if !t[i].startsLine || r.language != javascript && r.language != kotlin && r.language != swift {
		return false
	}
	previous, next := t.at(i-1), t.at(i)
	if isOneOf(previous, ", = => -> : . | & extends implements where") || angles > 0 && (previous == "<" || next == ">") {
		return false
	}
	if r.language == swift && isOneOf(next, "async throws rethrows") || r.language == kotlin && continuesKotlinClass(t, i) {
		return false
	}
	return !isOneOf(next, "{ . : , = => -> | & ? extends implements where")
}

// continuesKotlinClass finds a primary constructor that is written below its class's name.
func continuesKotlinClass(t tokens, i int) bool {
	// A few tokens either way are enough for modifiers and annotations.
	const reach = 8
	next := i
	for next < i+reach && (isOneOf(t.at(next), "@ private internal protected public") || t.at(next-1) == "@") {
		next++
	}
	return t.at(next) == "constructor" && t[:min(i, reach)].has("class")
}

// afterAngles is the index that follows the <...> at i, or i if there is none.
func afterAngles(t tokens, i int) int {
	if t.at(i) != "<" {
		return i
	}
	for depth := 0; i < len(t); i = t.after(i) {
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
		// As in pub(crate), and extern "C".
		if i++; t.at(i) == stringToken || t.at(i) == "(" && isOneOf(t.at(i-1), "pub private fileprivate internal") {
			i = t.after(i)
		}
	}
	return i
}
