package outline

// readJavaScriptWithin finds the functions within a statement: in its blocks, object literals and callbacks.
func (r *bracesReader) readJavaScriptWithin(s statement, found finding, in scope) {
	switch {
	case found.kind == Type || found.kind == "enum":
	case found.kind == Function || found.kind == Method:
		if s.hasBody {
			r.readScope(s.body, in.local())
		} else if head := functionHead(s.value); head != nil {
			r.readFunctionBody(s.value[len(head):], in)
		}
	case s.value != nil:
		if found.signature == "" {
			r.readExpression(s.header, in.local(), false)
		}
		if in.typeName != "" {
			in = in.local()
		}
		r.readExpression(s.value, in, s.value.at(0) == "(")
	case in.typeName == "" && found.signature == "" && !isOneOf(s.header.at(0), "import const let var"):
		if s.hasBody && !isOneOf(s.header.at(len(s.header)-1), "return default") && !s.header.has("function class") {
			r.readExpression(s.header, in, false)
			r.readScope(s.body, in.local())
		} else {
			r.readExpression(s.whole, in, isOneOf(s.header.at(0), "( ! + ~ void define $ jQuery"))
		}
	}
}

// readFunctionBody reads a block, or the expression that an arrow function returns.
func (r *bracesReader) readFunctionBody(body tokens, in scope) {
	if body.at(0) == "{" {
		r.readScope(body.inside(0), in.local())
	} else {
		r.readExpression(body, in.local(), false)
	}
}

// readExpression takes a function without a name for a callback, whose declarations are local, unless isWrapper
// says that it holds a module, as in `(function () {...})()`.
func (r *bracesReader) readExpression(t tokens, in scope, isWrapper bool) {
	if in.nesting > maxNesting {
		return
	}
	isConditional := false
	for i := 0; i < len(t); i = t.after(i) {
		switch text := t.at(i); text {
		case "?":
			isConditional = isConditional || !isOneOf(t.at(i+1), ": . ?") && t.at(i-1) != "?"
		case "(", "[":
			r.readExpression(t.inside(i), in.within(), isWrapper)
		case "function", "class":
			if t.at(i-1) != "." && t.at(i+1) != ":" {
				i += r.readFunctionExpression(t[i:], in, isWrapper) - 1
			}
		case "{":
			switch previous := t.at(i - 1); {
			case i == 0, isOneOf(previous, ", = ? . return default yield"), previous == ":" && isConditional,
				isOneOf(previous, "| &") && t.at(i-2) == previous:
				r.readObject(t.inside(i), in.within())
			case isWrapper:
				r.readScope(t.inside(i), in.within())
			default:
				r.readScope(t.inside(i), in.local())
			}
		}
	}
}

// readFunctionExpression reads the function or class at the start, and gives its length.
func (r *bracesReader) readFunctionExpression(t tokens, in scope, isWrapper bool) int {
	s := r.nextStatement(t)
	if !s.hasBody || !s.header.isBalanced() {
		return len(s.whole)
	}
	if isWrapper && t.at(0) == "function" {
		r.readScope(s.body, in.within())
		return len(s.whole)
	}
	found := finding{kind: t.at(0), name: ownName(s.header), isDetail: true}
	if found.name.text != "" {
		found.signature = s.header.String()
	}
	inner := r.add(found, s.whole, in).local()
	if t.at(0) == "class" {
		inner.typeName = "class"
	}
	r.readScope(s.body, inner)
	return len(s.whole)
}

// readObject reads the entries of an object literal. The methods of one within it count as its own.
func (r *bracesReader) readObject(t tokens, in scope) {
	for len(t) > 0 && in.nesting <= maxNesting {
		end := 0
		for end < len(t) && t.at(end) != "," {
			// A comma between type arguments ends no entry.
			if next := afterAngles(t, end); next > end && (!t[end].isSpaced || isOneOf(t.at(end-1), ": async")) && t.at(next-1) == ">" {
				end = next
			} else {
				end = t.after(end)
			}
		}
		r.readEntry(t[:end], in)
		t = t[min(end+1, len(t)):]
	}
}

func (r *bracesReader) readEntry(entry tokens, in scope) {
	key := afterModifiers(entry, "async get set *")
	if key > 0 && isOneOf(entry.at(key), "( < :") {
		key--
	}
	next := entry.after(key)
	found := finding{kind: Method, name: r.keyAt(entry, key)}
	if entry.at(next) == ":" {
		value := entry[next+1:]
		if head := functionHead(value); head != nil && value.at(0) != "class" && head.isBalanced() {
			found.signature = entry[:next+1+len(head)].String()
			r.readFunctionBody(value[len(head):], r.add(found, entry, in))
		} else {
			r.readExpression(value, in, false)
		}
	} else if s := r.nextStatement(entry); s.hasBody && entry.at(afterAngles(entry, next)) == "(" && s.header.isBalanced() {
		found.signature = s.header.String()
		r.readScope(s.body, r.add(found, entry, in).local())
	} else {
		r.readExpression(entry, in, false)
	}
}

// showIfMembersShow keeps a variable, added at an index, in the digest for the sake of the functions that it holds.
func (r *bracesReader) showIfMembersShow(at int) {
	for i := at + 1; i < len(r.all) && r.all[i].Depth > r.all[at].Depth; i++ {
		if !r.all[i].isDetail {
			r.all[at].isDetail = false
			return
		}
	}
}

// addFurtherNames declares the b of `a = b = function () {}`.
func (r *bracesReader) addFurtherNames(s statement, in scope) {
	head := functionHead(s.value)
	if head == nil {
		return
	}
	for chain := s.whole[len(s.header)+1 : len(s.whole)-len(s.value)]; len(chain) > 0; chain = chain[chain.index("=")+1:] {
		target := chain[:chain.index("=")]
		found := finding{signature: target.String() + " = " + head.String(), isDetail: true}
		found.name, found.parent, found.kind = assignedFunction(target, head)
		r.add(found, s.whole, in)
	}
}
