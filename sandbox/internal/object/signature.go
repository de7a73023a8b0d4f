package object

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Signature is a parameter list. Each parameter has a slot, in the order written:
// positional ones, *args, keyword-only ones, **kwargs.
type Signature struct {
	Names                      []string
	PositionalOnly, Positional int
	HasVarArgs, HasVarKeywords bool
	// slots finds a name in a list too long to search. No shared signature is that long.
	slots NameIndex
}

// KeywordOnly returns the range of the keyword-only slots.
func (s *Signature) KeywordOnly() (start, end int) {
	start, end = s.Positional, len(s.Names)
	if s.HasVarArgs {
		start++
	}
	if s.HasVarKeywords {
		end--
	}
	return start, end
}

// callee is what binding needs to know of a function, to word its errors.
type callee interface {
	callName() string
	tooManyPositional(given, keywordOnlyGiven int) *Exception
	repeatedArgument(name string, slot int) *Exception
}

// bind puts arguments into their slots, and leaves nil where none was given.
func (s *Signature) bind(function callee, slots []Value, first Value, args []Value, names []string) {
	positional := args[:len(args)-len(names)]
	filled := 0
	if first != nil && s.Positional > 0 {
		slots[0], first, filled = first, nil, 1
	}
	extra := positional[copy(slots[filled:s.Positional], positional):]
	extraCount := len(extra)
	if first != nil {
		extraCount++
	}
	if s.HasVarArgs {
		rest := MakeTuple(extraCount)
		if copy(rest.Items[extraCount-len(extra):], extra); first != nil {
			rest.Items[0] = first
		}
		slots[s.Positional] = rest
	}
	if s.HasVarKeywords {
		slots[len(s.Names)-1] = NewDict()
	}
	for i, name := range names {
		s.bindKeyword(function, slots, name, args[len(positional)+i], names)
	}
	if extraCount > 0 && !s.HasVarArgs {
		start, end := s.KeywordOnly()
		keywordOnlyGiven := 0
		for _, v := range slots[start:end] {
			if v != nil {
				keywordOnlyGiven++
			}
		}
		panic(function.tooManyPositional(s.Positional+extraCount, keywordOnlyGiven))
	}
}

// NameIndex finds names in one list, and keeps that linear for a long one, since a search can't be interrupted.
type NameIndex map[string]int

// Find returns a name's place, or -1.
func (index *NameIndex) Find(names []string, name string) int {
	const longestSearched = 64
	if len(names) <= longestSearched {
		return slices.Index(names, name)
	}
	if *index == nil {
		*index = make(NameIndex, len(names))
		for place, known := range names {
			(*index)[known] = place
		}
	}
	if place, isKnown := (*index)[name]; isKnown {
		return place
	}
	return -1
}

func (s *Signature) slotOf(name string) int { return s.slots.Find(s.Names, name) }

// keywordSlot returns the slot that a keyword fills, or -1.
func (s *Signature) keywordSlot(name string) int {
	start, end := s.KeywordOnly()
	if slot := s.slotOf(name); slot >= s.PositionalOnly && slot < s.Positional || slot >= start && slot < end {
		return slot
	}
	return -1
}

func (s *Signature) bindKeyword(function callee, slots []Value, name string, value Value, names []string) {
	switch slot := s.keywordSlot(name); {
	case slot >= 0 && slots[slot] != nil:
		panic(function.repeatedArgument(name, slot))
	case slot >= 0:
		slots[slot] = value
	case s.HasVarKeywords:
		slots[len(s.Names)-1].(*Dict).SetString(name, value)
	default:
		if native, ok := function.(*Builtin); ok && !native.isPythonStyle {
			names = nil // a native function's positional-only parameters have no names to speak of
		}
		panic(s.unexpectedKeyword(function.callName(), name, names))
	}
}

func (s *Signature) unexpectedKeyword(function, name string, names []string) *Exception {
	misplaced := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		slot := s.slotOf(name)
		return slot < 0 || slot >= s.PositionalOnly
	})
	slices.SortFunc(misplaced, func(a, b string) int { return s.slotOf(a) - s.slotOf(b) })
	if len(misplaced) > 0 {
		return TypeError.Errorf("%s() got some positional-only arguments passed as keyword arguments: '%s'",
			function, strings.Join(misplaced, ", "))
	}
	accepted := slices.DeleteFunc(slices.Clone(s.Names), func(parameter string) bool { return s.keywordSlot(parameter) < 0 })
	if near := NearestName(name, accepted); near != "" {
		return TypeError.Errorf("%s() got an unexpected keyword argument '%s'. Did you mean '%s'?", function, name, near)
	}
	return TypeError.Errorf("%s() got an unexpected keyword argument '%s'", function, name)
}

// missingArguments words the error of a function written in Python. isMissing is asked of each slot.
func (s *Signature) missingArguments(function string, isMissing func(slot int) bool) *Exception {
	quoted := func(start, end int) (names []string) {
		for slot := start; slot < end; slot++ {
			if isMissing(slot) {
				names = append(names, "'"+s.Names[slot]+"'")
			}
		}
		return names
	}
	kind, names := "positional", quoted(0, s.Positional)
	if names == nil {
		kind, names = "keyword-only", quoted(s.KeywordOnly())
	}
	list := strings.Join(names, " and ")
	if last := len(names) - 1; last > 1 {
		list = strings.Join(names[:last], ", ") + ", and " + names[last]
	}
	return TypeError.Errorf("%s() missing %d required %s argument%s: %s", function, len(names), kind, plural(len(names)), list)
}

// surplusArguments words the error of a function written in Python.
func surplusArguments(function string, least, most, given, keywordOnlyGiven int) *Exception {
	takes := fmt.Sprintf("%d positional argument%s", most, plural(most))
	if least < most {
		takes = fmt.Sprintf("from %d to %d positional arguments", least, most)
	}
	got, verb := strconv.Itoa(given), "were"
	if keywordOnlyGiven > 0 {
		got = fmt.Sprintf("%d positional argument%s (and %d keyword-only argument%s)",
			given, plural(given), keywordOnlyGiven, plural(keywordOnlyGiven))
	} else if given == 1 {
		verb = "was"
	}
	return TypeError.Errorf("%s() takes %s but %s %s given", function, takes, got, verb)
}

func plural(count int) string {
	if count == 1 {
		return ""
	}
	return "s"
}

// leftOut is the default of a parameter written "name=?": its slot stays nil.
var leftOut Value = &Cell{}

// parseParameters reads the text between the parentheses of a native signature.
func parseParameters(text string) (s Signature, defaults []Value) {
	isKeywordOnly := false
	for text != "" {
		var parameter string
		parameter, text = cutParameter(text)
		name, literal, hasDefault := strings.Cut(parameter, "=")
		switch {
		case name == "/":
			s.PositionalOnly = s.Positional
			continue
		case name == "*":
			isKeywordOnly = true
			continue
		case strings.HasPrefix(name, "**"):
			s.HasVarKeywords = true
		case strings.HasPrefix(name, "*"):
			s.HasVarArgs, isKeywordOnly = true, true
		case !isKeywordOnly:
			s.Positional++
		}
		s.Names, defaults = append(s.Names, strings.TrimLeft(name, "*")), append(defaults, nil)
		if hasDefault {
			defaults[len(defaults)-1] = parseDefault(literal)
		}
	}
	return s, defaults
}

func cutParameter(text string) (parameter, rest string) {
	var quote byte
	for i := range len(text) {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case quote == 0 && c == ',':
			return text[:i], strings.TrimLeft(text[i+1:], " ")
		}
	}
	return text, ""
}

func parseDefault(literal string) Value {
	switch literal {
	case "?":
		return leftOut
	case "None":
		return None
	case "True", "False":
		return Bool(literal == "True")
	case "()":
		return EmptyTuple
	}
	if literal[0] == '\'' || literal[0] == '"' {
		return NewStr(literal[1 : len(literal)-1])
	}
	if literal[0] == 'b' {
		return Bytes(literal[2 : len(literal)-1])
	}
	if n, err := strconv.ParseInt(literal, 10, 64); err == nil {
		return Int(n)
	}
	f, err := strconv.ParseFloat(literal, 64)
	if err != nil {
		panic("unreadable default in a native signature: " + literal)
	}
	return Float(f)
}
