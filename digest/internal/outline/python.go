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
			for len(b.open) == 0 && len(line) > 0 {
				end := line.index(";")
				b.addPythonAssignment(line[:end])
				if isOneOf(line.at(0), pythonBlockWords) {
					break
				}
				line = line[min(end+1, len(line)):]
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

const pythonBlockWords = "if elif else for while with try except finally lambda"

func (b *blocks) addPythonAssignment(line tokens) {
	add := func(kind string, name token, signature string) {
		// Under a module's `if`, `try` or `for`, most variables are a script's scratch.
		if line[0].indent == 0 || kind != Variable {
			found := declare(kind, name, signature, line)
			found.isDetail = true
			b.add(found)
		}
	}
	switch {
	case isOneOf(line.at(0), pythonBlockWords):
	case line.at(0) == "type" && line.isWordAt(1):
		add(Type, line[1], line[:line.index("=")].String())
	case line.at(1) == ":":
		if line[0].indent == 0 || line.has("=") {
			add(kindOfValue(line.at(0)), line.word(0), line[:line.index("=")].String())
		}
	default:
		for _, name := range assignedNames(line) {
			add(kindOfValue(name.text), name, name.text)
		}
	}
}

// kindOfValue goes by convention, for a language that has no constants.
func kindOfValue(name string) string {
	if isMacroName(name) {
		return Constant
	}
	return Variable
}
