package outline

import "strings"

// block is a class, module or function that indentation keeps open.
type block struct {
	indent     int32
	isFunction bool
	// hidesRest is set once Ruby's bare `private` has been seen.
	hidesRest bool
}

func isInFunction(open []block) bool { return len(open) > 0 && open[len(open)-1].isFunction }

// logicalLine is the tokens from start to the next line end outside brackets.
func logicalLine(t tokens, start int) tokens {
	end := t.after(start)
	for end < len(t) && !t[end].startsLine {
		end = t.after(end)
	}
	return t[start:end]
}

func outlinePython(t tokens) []Declaration {
	var all []Declaration
	var open []block
	for start := 0; start < len(t); {
		line := logicalLine(t, start)
		start += len(line)
		for len(open) > 0 && line[0].indent <= open[len(open)-1].indent {
			open = open[:len(open)-1]
		}
		keyword := 0
		if line.at(0) == "async" {
			keyword++
		}
		if isInFunction(open) || len(open) >= maxNesting || !isOneOf(line.at(keyword), "def class") || !line.has(":") {
			continue
		}
		name := line.at(keyword + 1)
		isPrivate := strings.HasPrefix(name, "_") && name != "__init__" && name != "__call__"
		all = append(all, Declaration{line[:line.index(":")].String(), len(open), isPrivate})
		open = append(open, block{indent: line[0].indent, isFunction: line.at(keyword) == "def"})
	}
	return all
}
