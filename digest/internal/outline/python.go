package outline

import "strings"

// block is a class, module or function that indentation keeps open.
type block struct {
	// declaration is its index in the outline.
	declaration int
	indent      int32
	isFunction  bool
	// hidesRest is set once Ruby's bare `private` has been seen.
	hidesRest bool
}

// blocks is an outline whose declarations grow with each line until they are closed.
type blocks struct {
	all  []Declaration
	open []block
}

func (b *blocks) innermost() *block {
	if len(b.open) == 0 {
		return &block{indent: -1}
	}
	return &b.open[len(b.open)-1]
}

func (b *blocks) add(declaration Declaration) {
	declaration.Depth, declaration.isDetail = len(b.open), declaration.isDetail || b.innermost().isFunction
	if declaration.Kind == Function && len(b.open) > 0 && !b.innermost().isFunction {
		declaration.Kind = Method
	}
	b.all = append(b.all, declaration)
}

// enter opens the declaration that was added last.
func (b *blocks) enter(indent int32) {
	last := len(b.all) - 1
	b.open = append(b.open, block{declaration: last, indent: indent, isFunction: b.all[last].Kind == Function || b.all[last].Kind == Method})
}

func (b *blocks) leave() { b.open = b.open[:len(b.open)-1] }

func (b *blocks) extendOver(line tokens) {
	for _, open := range b.open {
		b.all[open.declaration].EndLine = line.endLine()
	}
}

// logicalLine is the tokens from start to the next line end outside brackets.
func logicalLine(t tokens, start int) tokens {
	end := t.after(start)
	for end < len(t) && !t[end].startsLine {
		end = t.after(end)
	}
	return t[start:end]
}

func outlinePython(t tokens) []Declaration {
	var b blocks
	for start := 0; start < len(t); {
		line := logicalLine(t, start)
		start += len(line)
		for line[0].indent <= b.innermost().indent {
			b.leave()
		}
		b.extendOver(line)
		keyword := 0
		if line.at(0) == "async" {
			keyword++
		}
		if !isOneOf(line.at(keyword), "def class") {
			if line[0].indent == 0 {
				b.addPythonAssignment(line)
			}
			continue
		}
		if len(b.open) >= maxNesting || !line.has(":") {
			continue
		}
		found := declare(Function, line.word(keyword+1), line[:line.index(":")].String(), line)
		if line.at(keyword) == "class" {
			found.Kind = "class"
		}
		found.IsPrivate = strings.HasPrefix(found.Name, "_") && found.Name != "__init__" && found.Name != "__call__"
		b.add(found)
		b.enter(line[0].indent)
	}
	return b.all
}

func (b *blocks) addPythonAssignment(line tokens) {
	kind, name := kindOfValue(line.at(0)), 0
	switch {
	case line.at(0) == "type" && line.isWordAt(1):
		kind, name = Type, 1
	case !isOneOf(line.at(1), "= :") || isOneOf(line.at(0), "else try except finally lambda"):
		return
	}
	found := declare(kind, line.word(name), line[:line.index("=")].String(), line)
	found.isDetail = true
	b.add(found)
}

// kindOfValue goes by convention, for a language that has no constants.
func kindOfValue(name string) string {
	if isMacroName(name) {
		return Constant
	}
	return Variable
}
