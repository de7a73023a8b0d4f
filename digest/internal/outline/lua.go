package outline

func outlineLua(t tokens) []Declaration {
	t.pairKeywords(func(i int) bool { return isOneOf(t.at(i), "function if do repeat") },
		func(i int) bool { return isOneOf(t.at(i), "end until") })
	return readLua(nil, t, 0, 0)
}

// luaVariables reads `local a, b = 1, 2` or `a = 1` at the start, unless it is a function or an import.
func luaVariables(t tokens) (all []Declaration) {
	var names tokens
	i, keyword := 0, ""
	if t.at(0) == "local" {
		i, keyword = 1, "local "
	}
	for t.isWordAt(i) {
		// An attribute may follow, as in `a <const>`.
		if names, i = append(names, t[i]), afterAngles(t, i+1); t.at(i) != "," {
			break
		}
		i++
	}
	if len(names) == 0 || names.at(0) == "function" || t.at(i) != "=" && keyword == "" || t.at(i) == "=" && isOneOf(t.at(i+1), "function require") {
		return nil
	}
	whole := t[:i-1+len(logicalLine(t, i-1))]
	for _, name := range names {
		found := declare(kindOfValue(name.text), name, keyword+name.text, whole)
		found.isDetail = true
		all = append(all, found)
	}
	return all
}

func readLua(all []Declaration, t tokens, depth, nesting int) []Declaration {
	// outside is the next token that is in no table or block.
	outside := 0
	for i := 0; i < len(t); i++ {
		if nesting == 0 && i >= outside {
			if outside = t.after(i); t[i].startsLine && t.at(i-1) != "," {
				all = append(all, luaVariables(t[i:])...)
			}
		}
		if t.at(i) != "function" {
			continue
		}
		end := t.after(i)
		parameters := i + 1
		for t.isWordAt(parameters) || isOneOf(t.at(parameters), ". :") {
			parameters++
		}
		if parameters >= end || t.at(parameters) != "(" || !t[parameters:end].isClosedAt(0) {
			continue
		}
		start, name := i, parameters-1
		// As in `M.add = function(item)`, and a field of a table.
		if name == i && t.at(i-1) == "=" && t.isWordAt(i-2) {
			for start, name = i-2, i-2; t.at(start-1) == "." && t.isWordAt(start-2); {
				start -= 2
			}
		}
		if t.at(start-1) == "local" {
			start--
		}
		inner := depth
		if name != i {
			found := declare(Function, t.word(name), t[start:t.after(parameters)].String(), t[start:end])
			if t.at(name-1) == ":" {
				found.Kind = Method
			}
			found.Parent, found.Depth, found.IsPrivate, found.isDetail = t.qualifier(name), depth, t.at(start) == "local", nesting > 0
			all, inner = append(all, found), depth+1
		}
		if nesting < maxNesting {
			all = readLua(all, t[parameters:end], inner, nesting+1)
		}
		i = end - 1
	}
	return all
}
