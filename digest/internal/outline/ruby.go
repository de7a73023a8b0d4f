package outline

// outlineRuby closes a block at the first `end` that is not indented past its opening. Pairing every
// `end` with its keyword would let one misread `if` or `do` spoil the rest of the file.
func outlineRuby(t tokens) []Declaration {
	var all []Declaration
	var open []block
	for start := 0; start < len(t); {
		line := logicalLine(t, start)
		for line[len(line)-1].text == "," && start+len(line) < len(t) {
			line = t[start : start+len(line)+len(logicalLine(t, start+len(line)))]
		}
		start += len(line)
		indent, first := line[0].indent, line.at(0)
		for len(open) > 0 && indent < open[len(open)-1].indent {
			open = open[:len(open)-1]
		}
		last := len(open) - 1
		keyword := 0
		if line.at(1) == "def" && line[0].isWord {
			keyword++
		}
		switch {
		case first == "end" && last >= 0 && indent == open[last].indent:
			open = open[:last]
		case isInFunction(open) || len(open) >= maxNesting || !line.isBalanced():
		case len(line) == 1 && last >= 0 && isOneOf(first, "private protected public"):
			open[last].hidesRest = first != "public"
		case isOneOf(first, "attr_reader attr_writer attr_accessor"):
			all = append(all, Declaration{line[:line.index(";")].String(), len(open), last >= 0 && open[last].hidesRest})
		case isOneOf(line.at(keyword), "def class module") && len(line) > keyword+1 && line.at(keyword+1) != ":":
			isFunction := line.at(keyword) == "def"
			end, isEndless := line.index(";"), false
			if isFunction {
				end, isEndless = rubySignatureEnd(line[:end], keyword+1)
			}
			isPrivate := isFunction && (isOneOf(first, "private protected") || last >= 0 && open[last].hidesRest)
			all = append(all, Declaration{line[:end].String(), len(open), isPrivate})
			if !isEndless && line.at(len(line)-1) != "end" {
				open = append(open, block{indent: indent, isFunction: isFunction})
			}
		}
	}
	return all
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
