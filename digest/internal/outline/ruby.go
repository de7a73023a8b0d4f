package outline

// outlineRuby closes a block at the first `end` that is not indented past its opening. Pairing every
// `end` with its keyword would let one misread `if` or `do` spoil the rest of the file.
func outlineRuby(t tokens) []Declaration {
	var b blocks
	unpairAroundDefinitions(t)
	for start := 0; start < len(t); {
		line := rubyLine(t, start)
		start += len(line)
		indent, first := line[0].indent, line.at(0)
		// Other lines, such as the start of a here-document, may stand at the margin.
		for indent < b.innermost().indent && isOneOf(first, "end def class module") {
			b.leave()
		}
		b.extendOver(line)
		keyword := 0
		if line.at(1) == "def" && line[0].isWord {
			keyword++
		}
		switch in := b.innermost(); {
		case first == "end" && indent == in.indent:
			b.leave()
		case len(b.open) >= maxNesting:
		case isOneOf(line.at(keyword), "def class module") && len(line) > keyword+1 && line.at(keyword+1) != ":":
			if line.isBalanced() {
				b.addRubyDefinition(line, keyword)
			}
		case in.isFunction:
		case len(line) == 1 && isOneOf(first, "private protected public"):
			in.hidesRest = first != "public"
		case isOneOf(first, "attr_reader attr_writer attr_accessor") && line.isBalanced():
			b.addRubyAttributes(line[:line.index(";")])
		case line.at(1) == "=" && 'A' <= first[0] && first[0] <= 'Z':
			found := declare(Constant, line[0], first, line)
			found.isDetail = !line.has("do")
			// As in `Line = Struct.new(:price) do`, whose block holds methods.
			if b.add(found); !found.isDetail && line.at(len(line)-1) != "end" {
				b.enter(indent)
			} else {
				b.addRubyConstants(assignedNames(line[2:]), line)
			}
		case line.at(1) == "|" && line.at(2) == "|" && line.at(3) == "=":
			b.addRubyConstants(line[:1], line)
		case line.at(1) == "," || first == "*" || first == "(":
			b.addRubyConstants(assignedNames(line), line)
		}
	}
	return b.all
}

// unpairAroundDefinitions lets the lines be read one by one within brackets that hold a method, as `Class.new { ... }` can.
func unpairAroundDefinitions(t tokens) {
	var open []int
	for i := range t {
		for len(open) > 0 && t.after(open[len(open)-1]) <= i {
			open = open[:len(open)-1]
		}
		if t[i].span > 0 {
			open = append(open, i)
		} else if t.at(i) == "def" && t.at(i+1) != ":" && (t[i].startsLine || t.at(i-1) == "{") {
			for _, bracket := range open {
				t[bracket].span = 0
			}
			open, t[i].startsLine = open[:0], true
		}
	}
}

func rubyLine(t tokens, start int) tokens {
	line := logicalLine(t, start)
	for line.at(len(line)-1) == "," && start+len(line) < len(t) {
		line = t[start : start+len(line)+len(logicalLine(t, start+len(line)))]
	}
	return line
}

func (b *blocks) addRubyDefinition(line tokens, keyword int) {
	end, isEndless := line.index(";"), false
	var found Declaration
	if line.at(keyword) == "def" {
		end, isEndless = rubySignatureEnd(line[:end], keyword+1)
		name := keyword + 1
		if dot := name + afterModifiers(line[name:], "@") + 1; line.at(dot) == "." {
			name = dot + 1
		}
		// A setter's or an operator's name is several tokens.
		nameEnd := line.after(name)
		for nameEnd < end && !line[nameEnd].isSpaced && line.at(nameEnd) != "(" {
			nameEnd = line.after(nameEnd)
		}
		found = declare(Function, line[min(name, nameEnd):nameEnd].joined(), line[:end].String(), line)
		found.IsPrivate = isOneOf(line.at(0), "private protected") || b.innermost().hidesRest
	} else {
		name := keyword + 1
		for line.at(name+1) == "::" {
			name += 2
		}
		found = declare(line.at(keyword), line.word(name), line[:end].String(), line)
		found.Parent = line.qualifier(name)
	}
	if b.add(found); !isEndless && !line.has("end") {
		b.enter(line[0].indent)
	}
}

// addRubyConstants declares the constants among the names that a line assigns.
func (b *blocks) addRubyConstants(names, line tokens) {
	for _, name := range names {
		if 'A' <= name.text[0] && name.text[0] <= 'Z' {
			found := declare(Constant, name, name.text, line)
			found.isDetail = true
			b.add(found)
		}
	}
}

func (b *blocks) addRubyAttributes(line tokens) {
	summary := declare(Property, token{}, line.String(), line)
	summary.IsPrivate = b.innermost().hidesRest
	b.add(summary)
	for i, name := range line {
		if name.isWord && line.at(i-1) == ":" {
			found := declare(Property, name, line.at(0)+" :"+name.text, line[i:i+1])
			found.isDetail = true
			b.add(found)
		}
	}
}

// rubySignatureEnd also says whether the method is of the form `def area = width * height`.
func rubySignatureEnd(line tokens, name int) (end int, isEndless bool) {
	end = line.after(name)
	for end < len(line) && !line[end].isSpaced && line.at(end) != "(" {
		end = line.after(end)
	}
	switch line.at(end) {
	case "(":
		end = line.after(end)
	case "=", "end":
	default:
		end = len(line)
	}
	return end, line.at(end) == "="
}
