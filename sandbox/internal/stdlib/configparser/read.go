package configparser

import (
	"fmt"
	"math"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// reader takes in the lines of one source.
type reader struct {
	*parser
	source, line o.Value
	number       int
	// options is the current section's, and value is that of its latest option. Either may be nil.
	sectionName string
	options     *o.Dict
	value       *o.Builder
	option      o.Value
	// indent is the latest option's or header's: a line that goes deeper continues a value.
	indent int
	seen   map[[2]string]bool
	// badLines holds the number and text of each line that is neither header nor option.
	badLines o.List
}

func (p *parser) read(lines, source o.Value) {
	r := reader{parser: p, source: source, seen: map[[2]string]bool{}}
	for line := range p.t.Each(lines) {
		r.line, r.number = line, r.number+1
		p.t.Reserve(len(r.seen), 64)
		r.readLine(o.Text(line, "each line"))
	}
	if r.finishOption(); len(r.badLines.Items) == 0 {
		return
	}
	t, e, message := p.t, fault(p.t, parsingError, source), p.t.NewBuilder()
	message.Add(t.Str(e))
	for _, bad := range r.badLines.Items {
		pair := t.Items(bad)
		message.Add(fmt.Sprintf("\n\t[line %2d]: %s", pair[0], t.Repr(pair[1])))
	}
	t.SetAttr(e, "message", message.Str())
	t.SetAttr(e, "errors", o.NewList(r.badLines.Items))
	panic(e)
}

func trim(text string) string { return strings.TrimFunc(text, chars.IsSpace) }

func (r *reader) withoutComment(line string) string {
	text := trim(line)
	if slices.ContainsFunc(r.comments, func(prefix string) bool { return strings.HasPrefix(text, prefix) }) {
		return ""
	}
	isAfterSpace := true
	for at, char := range wtf8.All(text) {
		if isAfterSpace && r.prefixAt(text[at:], r.inlineComments) >= 0 {
			return trim(text[:at])
		}
		isAfterSpace = chars.IsSpace(char)
	}
	return text
}

// prefixAt returns the length of the first prefix that the text has, or -1.
func (r *reader) prefixAt(text string, prefixes []string) int {
	for _, prefix := range prefixes {
		if r.t.Tick(); strings.HasPrefix(text, prefix) {
			return len(prefix)
		}
	}
	return -1
}

func (r *reader) readLine(line string) {
	text := r.withoutComment(line)
	if text == "" {
		if !r.allowsEmptyLines {
			r.indent = math.MaxInt
		} else if r.value != nil && trim(line) == "" {
			r.value.Add("\n")
		}
		return
	}
	indent := wtf8.Count(line[:strings.IndexFunc(line, func(char rune) bool { return !chars.IsSpace(char) })])
	if r.option != nil && indent > r.indent {
		if r.value == nil {
			panic(fault(r.t, badContinuation, r.source, o.Int(r.number), r.line))
		}
		r.value.Add("\n" + text)
		return
	}
	r.indent = indent
	if end := strings.LastIndexByte(text, ']'); text[0] == '[' && end > 1 {
		r.startSection(text[1:end])
	} else if r.options == nil {
		panic(fault(r.t, missingHeader, r.source, o.Int(r.number), r.line))
	} else {
		r.startOption(text)
	}
}

func (r *reader) isRepeated(option string) bool {
	place := [2]string{r.sectionName, option}
	wasSeen := r.seen[place]
	r.seen[place] = true
	return wasSeen && r.isStrict
}

func (r *reader) startSection(text string) {
	r.finishOption()
	name := o.NewStr(text)
	r.sectionName = text
	if r.isDefault(name) {
		r.options = r.defaults
	} else if r.isRepeated("\n") {
		panic(fault(r.t, duplicateSection, name, r.source, o.Int(r.number)))
	} else {
		r.options = r.sections.SetDefault(r.t, name, o.NewDict()).(*o.Dict)
	}
}

func (r *reader) startOption(text string) {
	name, value, hasValue := text, "", false
	for at := range wtf8.All(text) {
		if length := r.prefixAt(text[at:], r.delimiters); length >= 0 {
			name, value, hasValue = trim(text[:at]), trim(text[at+length:]), true
			break
		}
	}
	if name == "" || !hasValue && !r.allowsNoValue {
		r.badLines.Append(r.t, o.NewTuple(o.Int(r.number), r.line))
		return
	}
	r.finishOption()
	r.option = r.optionName(o.NewStr(name))
	if r.isRepeated(r.t.Str(r.option)) {
		panic(fault(r.t, duplicateOption, o.NewStr(r.sectionName), r.option, r.source, o.Int(r.number)))
	}
	if hasValue {
		r.value = r.t.NewBuilder()
		r.value.Add(value)
	}
}

func (r *reader) finishOption() {
	if r.option == nil {
		return
	}
	value := o.None
	if r.value != nil {
		value = o.NewStr(strings.TrimRightFunc(r.value.String(), chars.IsSpace))
	}
	r.options.Set(r.t, r.option, r.t.CallMethod(r.interpolation, "before_read", r.self, o.NewStr(r.sectionName), r.option, value))
	r.option, r.value = nil, nil
}
