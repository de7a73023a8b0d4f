// Package traceback lays out the exception that ends a snippet, as CPython does. It runs no embedded Python,
// so that it works at any depth of calls. Python's traceback module is embedded, and has its native part here.
package traceback

import (
	"fmt"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// Bounds on what one report shows.
const (
	mostRepeats      = 3
	longestChain     = 50
	widestGroup      = 15
	deepestGroup     = 10
	longestLineShown = 400
)

const (
	causeLink   = "\nThe above exception was the direct cause of the following exception:\n\n"
	contextLink = "\nDuring handling of the above exception, another exception occurred:\n\n"
)

// Format returns the whole report of an exception. hint, unless nil, gives a line to follow a message.
func Format(t *o.Thread, e *o.Exception, hint func(*o.Exception) string) string {
	r := report{thread: t, hint: hint}
	return strings.Join(r.whole(e), "")
}

// Message is str(e). The snippet's own syntax error leaves out its place, which the result has.
func Message(t *o.Thread, e *o.Exception) string {
	if e.Traceback == nil {
		return bareMessage(t, e)
	}
	return safeText(t, e)
}

func bareMessage(t *o.Thread, e *o.Exception) string {
	if e.Is(o.SyntaxError) && e.Field("msg") != nil {
		return safeText(t, e.Field("msg"))
	}
	return safeText(t, e)
}

func safeText(t *o.Thread, v o.Value) (text string) {
	if t.Try(func() { text = t.Str(v) }) != nil {
		return "<exception str() failed>"
	}
	return text
}

type report struct {
	thread *o.Thread
	hint   func(*o.Exception) string
	seen   []*o.Exception
	depth  int
}

func (r *report) whole(e *o.Exception) (pieces []string) {
	r.seen = append(r.seen, e)
	earlier, link := e.Cause, causeLink
	if earlier == nil && !e.SuppressContext {
		earlier, link = e.Context, contextLink
	}
	if earlier != nil && len(r.seen) < longestChain && !slices.Contains(r.seen, earlier) {
		pieces = append(r.whole(earlier), r.indent(link, '|'))
	}
	if e.Members() != nil {
		return append(pieces, r.group(e)...)
	}
	if e.Traceback != nil {
		pieces = append(pieces, r.indent("Traceback (most recent call last):\n", '|'))
	}
	return append(pieces, r.body(e)...)
}

func className(e *o.Exception) string {
	return strings.TrimPrefix(o.ClassOf(e).FullName(), "__main__.")
}

func (r *report) body(e *o.Exception) []string {
	pieces := append(formatEntries(entriesOf(e.Traceback)), r.ending(e)...)
	for i, piece := range pieces {
		pieces[i] = r.indent(piece, '|')
	}
	return pieces
}

// indent puts text inside the margin of the groups around it.
func (r *report) indent(text string, margin rune) string {
	if r.depth == 0 {
		return text
	}
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(strings.Repeat("  ", r.depth) + string(margin) + " " + line)
	}
	return indented.String()
}

func (r *report) group(e *o.Exception) (pieces []string) {
	if r.depth > deepestGroup {
		return []string{r.indent(fmt.Sprintf("... (max_group_depth is %d)\n", deepestGroup), '|')}
	}
	outer, margin := r.depth, '|'
	if outer == 0 {
		r.depth, margin = 1, '+'
	}
	if e.Traceback != nil {
		pieces = append(pieces, r.indent("Exception Group Traceback (most recent call last):\n", margin))
	}
	pieces = append(pieces, r.body(e)...)
	members, left := e.Members(), strings.Repeat("  ", r.depth)
	r.depth++
	corner := "+-"
	for i, member := range members[:min(len(members), widestGroup)] {
		r.thread.Tick()
		pieces = append(pieces, fmt.Sprintf("%s%s+---------------- %d ----------------\n", left, corner, i+1))
		pieces, corner = append(pieces, r.whole(member)...), "  "
	}
	if more := len(members) - widestGroup; more > 0 {
		pieces = append(pieces, left+"  +---------------- ... ----------------\n", r.indent(fmt.Sprintf("and %d more\n", more), '|'))
	}
	if closing := "+------------------------------------\n"; !strings.HasSuffix(pieces[len(pieces)-1], closing) {
		pieces = append(pieces, left+"  "+closing)
	}
	r.depth = outer
	return pieces
}

// ending is the part after the frames: the type, the message, notes and the hint.
func (r *report) ending(e *o.Exception) (pieces []string) {
	t := r.thread
	if e.Is(o.SyntaxError) {
		pieces = syntaxPlace(e)
	}
	line := className(e)
	message := bareMessage(t, e)
	if r.hint != nil {
		message = Message(t, e) // A reader of the last line alone learns which file failed to parse.
	}
	if message != "" {
		line += ": " + message
	}
	pieces = append(pieces, line+"\n")
	t.Try(func() { // broken notes must not hide the exception
		if notes, ok := o.As[*o.List](t.LookupAttr(e, "__notes__")); ok {
			for note := range t.Each(notes) {
				pieces = append(pieces, t.Str(note)+"\n")
			}
		}
	})
	if r.hint != nil {
		if hint := r.hint(e); hint != "" {
			pieces = append(pieces, hint+"\n")
		}
	}
	return pieces
}

// syntaxPlace shows a syntax error's line, with carets under the fault.
func syntaxPlace(e *o.Exception) (pieces []string) {
	line, ok := e.Field("lineno").(o.Int)
	if !ok {
		return nil
	}
	filename := "<string>"
	if name, ok := e.Field("filename").(*o.Str); ok {
		filename = name.String()
	}
	pieces = append(pieces, fmt.Sprintf("  File \"%s\", line %d\n", filename, line))
	text, ok := e.Field("text").(*o.Str)
	if !ok {
		return pieces
	}
	whole := strings.TrimRight(text.String(), "\n")
	shown := wtf8.Runes(strings.TrimLeft(whole, " \t\f"))
	skipped := wtf8.Count(whole) - len(shown)
	offset, _ := e.Field("offset").(o.Int)
	endOffset, _ := e.Field("end_offset").(o.Int)
	start, end := min(int(offset)-1-skipped, len(shown)), int(endOffset)-1-skipped
	if endLine, ok := e.Field("end_lineno").(o.Int); ok && endLine != line {
		end = len(shown)
	}
	if cut := start - longestLineShown/2; cut > 0 && len(shown) > longestLineShown {
		shown, start, end = append([]rune("..."), shown[cut:]...), start-cut+3, end-cut+3
	}
	pieces = append(pieces, "    "+shortened(wtf8.String(shown...))+"\n")
	if start >= 0 {
		width := max(1, min(end, len(shown), longestLineShown)-start)
		pieces = append(pieces, "    "+strings.Repeat(" ", start)+strings.Repeat("^", width)+"\n")
	}
	return pieces
}

func shortened(line string) string {
	if len(line) > longestLineShown {
		if runes := wtf8.Runes(line); len(runes) > longestLineShown {
			return wtf8.String(runes[:longestLineShown]...) + "..."
		}
	}
	return line
}

// entry is one frame of a traceback.
type entry struct {
	filename, function, text string
	line                     int
}

func entriesOf(traceback *o.Traceback) (entries []entry) {
	for ; traceback != nil; traceback = traceback.Next {
		code, line := traceback.Code, int(traceback.Span().Line)
		entries = append(entries, entry{code.Source.Filename, code.Name, strings.TrimSpace(code.Source.Line(line)), line})
	}
	return entries
}

func formatEntries(entries []entry) (pieces []string) {
	for len(entries) > 0 {
		e, repeats := entries[0], 1
		for repeats < len(entries) && entries[repeats] == e {
			repeats++
		}
		piece := fmt.Sprintf("  File \"%s\", line %d, in %s\n", e.filename, e.line, e.function)
		if e.text != "" {
			piece += "    " + shortened(e.text) + "\n"
		}
		pieces = append(pieces, slices.Repeat([]string{piece}, min(repeats, mostRepeats))...)
		if more := repeats - mostRepeats; more == 1 {
			pieces = append(pieces, "  [Previous line repeated 1 more time]\n")
		} else if more > 1 {
			pieces = append(pieces, fmt.Sprintf("  [Previous line repeated %d more times]\n", more))
		}
		entries = entries[repeats:]
	}
	return pieces
}
