package outline

import "strings"

// stringToken stands for every string, character and regular expression.
const stringToken = `"…"`

type token struct {
	text   string
	isWord bool
	// isSpaced says that white space or a comment comes before it.
	isSpaced   bool
	startsLine bool
	// indent is that of its line.
	indent                int32
	offset, line, endLine int32
	// span is the distance from an opening bracket to its partner, or to the end if it has none.
	span int32
}

type tokens []token

// at is the text of a token, or nothing beyond either end.
func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].text
}

func (t tokens) isWordAt(i int) bool { return i >= 0 && i < len(t) && t[i].isWord }

// word is the token at i if that is a word, or else the zero token.
func (t tokens) word(i int) token {
	if !t.isWordAt(i) {
		return token{}
	}
	return t[i]
}

// joined makes one name of several tokens, such as those of `operator ==`.
func (t tokens) joined() token {
	if len(t) == 0 {
		return token{}
	}
	name := t[0]
	for i := 1; i < len(t); i++ {
		if t[i].isWord && t[i-1].isWord {
			name.text += " "
		}
		name.text += t[i].text
	}
	return name
}

// qualifier is the Cart of `Cart.add`, `Cart:add` and `Cart<T>::add`, given the place of add.
func (t tokens) qualifier(name int) string {
	if !isOneOf(t.at(name-1), ". : ::") {
		return ""
	}
	owner := name - 2
	if t.at(owner) == ">" {
		owner = t[:owner+1].lastAngle() - 1
	}
	return t.word(owner).text
}

func (t tokens) endLine() int { return int(t[len(t)-1].endLine) }

// after is the index that follows a token, or the whole group that it opens.
func (t tokens) after(i int) int {
	if i >= len(t) {
		return len(t)
	}
	return min(i+int(t[i].span)+1, len(t))
}

// inside is the content of the group that opens at i.
func (t tokens) inside(i int) tokens {
	return t[i+1 : max(i+1, min(i+int(t[i].span), len(t)))]
}

// index finds the first token outside brackets that is in the list, or gives the length.
func (t tokens) index(list string) int {
	i := 0
	for i < len(t) && !isOneOf(t[i].text, list) {
		i = t.after(i)
	}
	return i
}

// lastAngle finds the "<" whose ">" ends the tokens, or gives -1.
func (t tokens) lastAngle() int {
	depth := 0
	for i := len(t) - 1; i >= 0; i-- {
		switch t[i].text {
		case ">":
			depth++
		case "<":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (t tokens) has(list string) bool { return t.index(list) < len(t) }

// isBalanced is false for a signature that the end of the text has cut.
func (t tokens) isBalanced() bool {
	for i := 0; i < len(t); i = t.after(i) {
		if !t.isClosedAt(i) {
			return false
		}
	}
	return true
}

func (t tokens) isClosedAt(i int) bool { return i+int(t[i].span) < len(t) }

// pairKeywords makes groups of the blocks of a language that closes them with `end`.
func (t tokens) pairKeywords(opens, closes func(i int) bool) {
	var open []int
	for i := range t {
		if last := len(open) - 1; opens(i) {
			open, t[i].span = append(open, i), int32(len(t)-i)
		} else if last >= 0 && closes(i) {
			open, t[open[last]].span = open[:last], int32(i-open[last])
		}
	}
}

// pairBrackets trusts braces over the other brackets, so that a stray parenthesis spoils one block at most.
func (t tokens) pairBrackets() {
	var open []int
	braces := 0
	closeLast := func(i int) string {
		last := open[len(open)-1]
		open, t[last].span = open[:len(open)-1], int32(i-last)
		return t[last].text
	}
	for i := range t {
		switch text := t[i].text; text {
		case "(", "[":
			open = append(open, i)
		case "{":
			open, braces = append(open, i), braces+1
		case ")", "]":
			if len(open) > 0 && t[open[len(open)-1]].text != "{" {
				closeLast(i)
			}
		case "}":
			for braces > 0 && closeLast(i) != "{" {
			}
			braces = max(braces-1, 0)
		}
	}
	for len(open) > 0 {
		closeLast(len(t))
	}
}

// String puts a signature on one line. A block within it, such as a default callback's, is left out.
func (t tokens) String() string {
	var line strings.Builder
	for i := 0; i < len(t); i++ {
		text, previous := t[i].text, t.at(i-1)
		if text == "," && (i == len(t)-1 || t[i+1].startsLine && isOneOf(t[i+1].text, ") ] } >")) {
			continue
		}
		isTight := previous == "(" || previous == "[" || text == ")" || text == "]" || text == "," ||
			t[i].startsLine && (previous == "<" || text == ">")
		if i > 0 && t[i].isSpaced && !isTight {
			line.WriteByte(' ')
		}
		if text == "{" && t[i].span > 1 && isOneOf(previous, "= => -> ) ]") {
			text, i = "{…}", t.after(i)-1
		}
		line.WriteString(text)
	}
	return line.String()
}
