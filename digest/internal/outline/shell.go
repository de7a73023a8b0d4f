package outline

import "strings"

func outlineShell(t tokens) []Declaration { return readShell(nil, t, 0) }

// readShell finds `name() {`, `function name {`, and the same with a subshell for a body.
func readShell(all []Declaration, t tokens, depth int) []Declaration {
	for i := 0; i < len(t); i++ {
		if depth == 0 && t[i].startsLine && t[i].indent == 0 {
			all = append(all, shellVariables(t[i:])...)
		}
		name := i
		if t.at(i) == "function" {
			name++
		}
		body := name + 1
		if t.at(body) == "(" && t.at(body+1) == ")" {
			body += 2
		}
		if !t.isWordAt(name) || body == i+1 || !isOneOf(t.at(body), "{ (") {
			continue
		}
		end := shellBodyEnd(t, i, body)
		found := declare(Function, t[name], t[i:body].String(), t[i:end])
		found.Depth, found.IsPrivate, found.isDetail = depth, strings.HasPrefix(found.Name, "_"), depth > 0
		if all = append(all, found); depth < maxNesting {
			all = readShell(all, t[body:end], depth+1)
		}
		i = end - 1
	}
	return all
}

// shellVariables reads `A=1 B=2` and `export A=1` at the start, but not `A=1 command`, which sets A for the command alone.
func shellVariables(t tokens) (all []Declaration) {
	i := 0
	if isOneOf(t.at(0), "export readonly declare typeset") {
		for i++; strings.HasPrefix(t.at(i), "-"); {
			i++
		}
	}
	keywords := t[:i]
	for start := i; i < len(t) && (i == 0 || !t[i].startsLine) && !isOneOf(t.at(i), "; & |"); start = i {
		for i = t.after(i); i < len(t) && !t[i].isSpaced && t.at(i) != ";"; {
			i = t.after(i)
		}
		if t[start].isWord && i > start+1 && t.at(start+1) == "=" {
			found := declare(kindOfValue(t.at(start)), t[start], strings.TrimSpace(keywords.String()+" "+t.at(start)), t[start:i])
			found.isDetail = true
			all = append(all, found)
		} else if len(keywords) == 0 {
			return nil
		}
	}
	return all
}

// shellBodyEnd ends a subshell by its indentation, because the patterns of a `case` close parentheses that nothing opened.
func shellBodyEnd(t tokens, start, body int) int {
	if t.at(body) == "{" || body+1 == len(t) || !t[body+1].startsLine {
		return t.after(body)
	}
	for i := body + 1; i < len(t); i++ {
		if t[i].startsLine && t[i].indent <= t[start].indent && t.at(i) == ")" {
			return i + 1
		}
	}
	return len(t)
}

func (l *lexer) skipShellLiteral(depth int) bool {
	switch {
	case l.sees(`\`):
		l.position += 2
		return true
	case l.sees("${") && depth < maxNesting:
		l.skipVariable("$")
		l.skipQuoted(quoting{opener: "{", closer: "}", hasEscapes: true, interpolation: "$(", sigil: "$"}, depth+1)
		return true
	case l.sees("$") && isLetter(l.peek(1)):
		l.skipVariable("$")
		return true
	case l.sees("(") && l.peek(-1) == '(' && l.findsUses:
		// In arithmetic, LIMIT-1 is not one word.
		const reach = 200
		l.arithmeticEnd = l.position + strings.Index(l.rest()[:min(reach, len(l.rest()))], "))")
		return false
	case l.sees("<<<"):
		l.position += 3
		return true
	case l.sees("$'"):
		l.position++
		return l.skipFrom("'", quoting{hasEscapes: true, isMultiline: true}, depth)
	}
	return l.startShellHeredoc() || l.skipFrom("'", quoting{isMultiline: true}, depth) ||
		l.skipFrom(`"`, interpolating(shell), depth)
}

func (l *lexer) startShellHeredoc() bool {
	if !l.sees("<<") {
		return false
	}
	start := l.position
	l.position += 2
	l.position += len(l.prefix("- \t\\'\"", 8))
	from := l.position
	for l.isWordByte(l.peek(0)) {
		l.position++
	}
	mark := l.source[from:l.position]
	// With no line that could end it, as in $((1 << n)), it is an operator.
	if mark == "" || !l.hasLine(mark) {
		l.position = start
		return false
	}
	opened := heredoc{mark: mark}
	switch quote := l.source[from-1]; {
	case (quote == '"' || quote == '\'') && l.peek(0) == quote:
		l.position++
	case quote != '\\':
		opened.text = interpolating(shell)
	}
	l.heredocs = append(l.heredocs, opened)
	return true
}
