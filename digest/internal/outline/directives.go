package outline

import "strings"

// skipDirective passes a preprocessor line. Every branch of an #if is read, unless it is dead, or the
// first one left a brace open: the others then open the same block again.
func (l *lexer) skipDirective() {
	name, argument := l.readDirective(true)
	switch last := len(l.conditions) - 1; {
	case strings.HasPrefix(name, "if"):
		if argument != "0" && argument != "false" || l.skipBranch("else elif elseif endif") != "endif" {
			l.conditions = append(l.conditions, l.braces)
		}
	case last < 0:
	case name == "endif":
		l.conditions = l.conditions[:last]
	case strings.HasPrefix(name, "el") && l.conditions[last] != l.braces && !l.findsUses:
		l.skipBranch("endif")
		l.conditions = l.conditions[:last]
	}
}

// readDirective notes the words of a live directive that holds code, and the macro that it defines.
func (l *lexer) readDirective(isLive bool) (name, argument string) {
	l.position++
	start, noted := l.position, len(l.embedded)
	for l.position < len(l.source) && l.peek(0) != '\n' {
		switch {
		case l.sees("\\\n"):
			l.position += 2
		case l.sees(`"`):
			l.skipPlain(`"`)
		case l.isWordByte(l.peek(0)):
			// An outline needs only the first two, as in `define NAME`.
			if l.findsUses || len(l.embedded) < noted+2 {
				l.noteWord()
			} else {
				l.skipWord()
			}
		case !l.skipLineAfter("//") && !l.skipBlockComment():
			l.position++
		}
	}
	words := append(strings.Fields(l.source[start:l.position]), "", "")
	switch name, argument = words[0], words[1]; {
	case !isLive || !isOneOf(name, "define undef if ifdef ifndef elif"):
		l.embedded = l.embedded[:noted]
	case name == "define" && l.language == cpp && len(l.embedded) > noted+1:
		l.addMacro(l.embedded[noted+1])
	}
	return name, argument
}

func (l *lexer) addMacro(name token) {
	signature := "#define " + name.text
	if rest := l.source[int(name.offset)+len(name.text) : l.position]; strings.HasPrefix(rest, "(") {
		parameters := lex(cpp, rest[:strings.IndexByte(rest, ')')+1])
		signature += parameters.String()
	}
	macro := declare(Macro, name, signature, tokens{name})
	macro.EndLine, macro.isDetail = int(l.lineAt(l.position)), true
	l.macros = append(l.macros, macro)
}

// skipBranch passes lines up to one of the given directives of the current #if, and returns it.
func (l *lexer) skipBranch(ends string) string {
	for depth := 0; l.position < len(l.source); {
		l.skipPast("\n")
		l.position = len(l.source) - len(strings.TrimLeft(l.rest(), " \t"))
		if !l.sees("#") {
			continue
		}
		switch name, _ := l.readDirective(false); {
		case depth == 0 && isOneOf(name, ends):
			return name
		case strings.HasPrefix(name, "if"):
			depth++
		case name == "endif":
			depth--
		}
	}
	return ""
}
