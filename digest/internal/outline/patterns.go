package outline

// declarators divides `a = 1, b = f<A, B>()` at its own commas. There is always one, which may be empty.
func declarators(t tokens) (all []tokens) {
	start := 0
	for i := 0; i < len(t); i = t.after(i) {
		if t.at(i) == "," {
			all, start = append(all, t[start:i]), i+1
		} else if end := afterAngles(t, i); end > i && t.at(end-1) == ">" && (isOneOf(t.at(i-1), "= template") || !t[i:end].has("=")) {
			i = end - 1
		}
	}
	return append(all, t[start:])
}

// assignedNames reads the targets of Python's or Ruby's `a, (b, *c) = d = value`.
func assignedNames(line tokens) (names tokens) {
	for end := line.index("="); end < len(line) && isTargetList(line[:end]); end = line.index("=") {
		names, line = tupleNames(names, line[:end], 0), line[end+1:]
	}
	return names
}

// isTargetList is false of what comes before the "=" of `a += 1`, `a >= 1` and `lambda a=1: a`.
func isTargetList(t tokens) bool {
	for i := 0; i < len(t); i = t.after(i) {
		if t[i].isWord && t.isWordAt(i-1) || !t[i].isWord && !isOneOf(t.at(i), ", . ( [ *") {
			return false
		}
	}
	return t.at(len(t)-1) != "*"
}

// tupleNames adds the names that `a, (b, *c)` binds. Attributes and items bind none.
func tupleNames(names, t tokens, depth int) tokens {
	for _, target := range declarators(t) {
		target = target[afterModifiers(target, "*"):]
		switch target = target[:target.index(":")]; {
		case len(target) == 1 && target[0].isWord && !isDigit(target.at(0)[0]) && (target.at(0) != "_" || len(t) == 1):
			names = append(names, target[0])
		case isOneOf(target.at(0), "( [") && target.after(0) == len(target) && depth < maxNesting:
			names = tupleNames(names, target.inside(0), depth+1)
		}
	}
	return names
}

// destructuredNames adds those that JavaScript's `a`, `{a, b: c = 1, ...d}` or `[a, , b]` binds, at the start of t.
func destructuredNames(names, t tokens, depth int) tokens {
	if t.isWordAt(0) {
		return append(names, t[0])
	}
	if !isOneOf(t.at(0), "{ [") || depth >= maxNesting {
		return names
	}
	for _, entry := range declarators(t.inside(0)) {
		if t.at(0) == "{" && entry.at(entry.after(0)) == ":" {
			entry = entry[entry.after(0)+1:]
		}
		names = destructuredNames(names, entry[afterModifiers(entry, "."):], depth+1)
	}
	return names
}
