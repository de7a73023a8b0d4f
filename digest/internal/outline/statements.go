package outline

// statement is one declaration or other statement of a language with braces.
type statement struct {
	whole tokens
	// header runs up to the body, or to the "=" that begins the value.
	header, value tokens
	body          tokens
	hasBody       bool
	// following is the rest of the scope.
	following tokens
}

func (r *bracesReader) nextStatement(t tokens) statement {
	upTo := func(header, end int) statement {
		return statement{whole: t[:end], header: t[:header], following: t[end:]}
	}
	angles, isInInitialisers := 0, false
	for i := 0; i < len(t); i = t.after(i) {
		switch text := t.at(i); {
		case i > 0 && r.endsAtLine(t, i, angles):
			return upTo(i, i)
		case text == ";" || text == "}":
			return upTo(i, i+1)
		case r.namesOperator(text):
			if t.at(i+1) == "[" && t.at(i+2) == "]" {
				i += 2
			}
			for i+1 < len(t) && !t[i+1].isWord && !isOneOf(t.at(i+1), "( [ { } ;") && (r.language != scala || t.at(i+1) != ":") {
				i++
			}
		case text == "<" && r.language != scala:
			angles++
		case text == ">":
			angles = max(angles-1, 0)
		case text == ":" && (r.language == cpp || r.language == dart) && isOneOf(t.at(i-1), ") noexcept"):
			isInInitialisers = true
		case text == ":" && r.language == scala && opensIndentedBody(t, i):
			s := upTo(i, indentedEnd(t, i+1))
			s.body, s.hasBody = s.whole[i+1:], true
			return s
		case text == "{" && isInInitialisers && r.opensInitialiser(t, i):
		case text == "{" && !r.opensType(t, i, angles):
			s := upTo(i, t.after(i))
			s.body, s.hasBody = t.inside(i), true
			return s
		case angles == 0 && !isInInitialisers && (text == "=" || text == "=>" && (r.language == csharp || r.language == dart)):
			s := upTo(i, r.valueEnd(t, i+1))
			s.value, s.hasBody = s.whole[i+1:], text == "=>"
			// As in `a = b = function () {}`.
			for next := s.value.index("="); r.language == javascript && next < len(s.value) && isPath(s.value[:next]); next = s.value.index("=") {
				s.value = s.value[next+1:]
			}
			if s.value.at(0) == "class" && s.value.has("{") {
				s.body = s.value.inside(s.value.index("{"))
			}
			return s
		}
	}
	return upTo(len(t), len(t))
}

// namesOperator reports whether the symbols after a word are a name.
func (r *bracesReader) namesOperator(word string) bool {
	switch r.language {
	case cpp, csharp, dart:
		return word == "operator"
	case swift:
		return word == "func"
	}
	return r.language == scala && word == "def"
}

// opensInitialiser tells the braces of `: items{1}` and `: items = {}` from a constructor's body.
func (r *bracesReader) opensInitialiser(t tokens, i int) bool {
	if r.language == dart {
		return isOneOf(t.at(i-1), "= const > ?")
	}
	return t.isWordAt(i-1) || t.at(i-1) == ">"
}

func (r *bracesReader) valueEnd(t tokens, start int) int {
	end := start
	for ; end < len(t) && t.at(end) != ";"; end = t.after(end) {
		// The commas of `<A, B = C>(a: A) => a` divide no variables.
		if r.language == javascript && t.at(end) == "<" && isOneOf(t.at(end-1), "= async function") {
			end = afterAngles(t, end) - 1
		}
		isFurtherVariable := r.language == javascript && t.at(end) == "," && t.isWordAt(end+1) && t.at(end+2) == "="
		// In JavaScript, a line indented by accident must not join the statement above.
		isIndented := t[end].indent > t[0].indent && (r.language != javascript || !t.isWordAt(end) || !t.isWordAt(end-1) && !isOneOf(t.at(end-1), ") ] } "+stringToken))
		if isFurtherVariable || r.endsAtLine(t, end, 0) && !isIndented && !isOneOf(t.at(end), "else catch finally >") {
			break
		}
	}
	return end
}

// opensIndentedBody finds the colon of Scala 3's `class Cart:`.
func opensIndentedBody(t tokens, colon int) bool {
	return colon+1 < len(t) && t[colon+1].startsLine && isOneOf(t.at(afterModifiers(t, keywordsOf(scala).modifiers)), keywordsOf(scala).types)
}

// indentedEnd passes the lines that are indented further than the first, and an `end Name` below them.
func indentedEnd(t tokens, i int) int {
	for i < len(t) && (!t[i].startsLine || t[i].indent > t[0].indent) {
		i = t.after(i)
	}
	if t.at(i) == "end" && t[i].indent == t[0].indent && t.isWordAt(i+1) {
		return i + 2
	}
	return i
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
	if !t[i].startsLine || r.language != javascript && r.language != kotlin && r.language != swift && r.language != scala {
		return false
	}
	previous, next := t.at(i-1), t.at(i)
	if isOneOf(previous, ", = => -> : . | & extends implements where") || angles > 0 && (previous == "<" || next == ">") {
		return false
	}
	if r.language == scala && (previous == "with" || isOneOf(next, "with derives") || next == "(" && t[i].indent > t[0].indent) {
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
	for next < i+reach && (isOneOf(t.at(next), "@ private internal protected public actual") || t.at(next-1) == "@") {
		next++
	}
	return t.at(next) == "constructor" && t[:min(i, reach)].has("class")
}
