package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

func el(tag, class string, children ...*html.Node) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: tag}
	if class != "" {
		with(node, "class", class)
	}
	return add(node, children...)
}

// add skips nil, which stands for a part that has nothing to show.
func add(parent *html.Node, children ...*html.Node) *html.Node {
	for _, child := range children {
		if child != nil {
			parent.AppendChild(child)
		}
	}
	return parent
}

// with sets attributes, given as names and values in turn.
func with(node *html.Node, attributes ...string) *html.Node {
	for pair := range slices.Chunk(attributes, 2) {
		node.Attr = append(node.Attr, html.Attribute{Key: pair[0], Val: pair[1]})
	}
	return node
}

// plain is for the page's own words. A journal's go through quoted.
func plain(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func say(tag, class, text string) *html.Node { return el(tag, class, plain(text)) }

func link(anchor, text string) *html.Node { return with(say("a", "", text), "href", "#"+anchor) }

// quoted is an element with a journal's text: its head and tail, if it has over most bytes.
func quoted(tag, class, text string, most int) *html.Node {
	node := el(tag, class)
	first, leftOut, last := clip(text, most)
	addVisible(node, first)
	if leftOut > 0 {
		addVisible(add(node, cutMark(leftOut)), last)
	}
	return node
}

func cutMark(bytes int) *html.Node { return say("span", "cut", count(bytes, "byte")+" left out") }

func clip(text string, most int) (first string, leftOut int, last string) {
	if len(text) <= most {
		return text, 0, ""
	}
	end, start := most*3/4, len(text)-most/4
	for i := 1; i < utf8.UTFMax && !utf8.RuneStart(text[end]); i++ {
		end--
	}
	for i := 1; i < utf8.UTFMax && !utf8.RuneStart(text[start]); i++ {
		start++
	}
	return text[:end], start - end, text[start:]
}

// addVisible marks the escapes that it makes, so that they can't be taken for a backslash in the text.
func addVisible(node *html.Node, text string) {
	for text != "" {
		var shown, escapes string
		shown, escapes, text = cutAtUnseen(text)
		if add(node, plain(shown)); escapes != "" {
			add(node, say("span", "escape", escapes))
		}
	}
}

// spelledOut is for the places that take no elements.
func spelledOut(text string) string {
	var out strings.Builder
	for text != "" {
		var shown, escapes string
		shown, escapes, text = cutAtUnseen(text)
		out.WriteString(shown + escapes)
	}
	return out.String()
}

// cutAtUnseen finds the first run of what a browser would drop, hide or obey, and gives it as escapes.
func cutAtUnseen(text string) (before, escapes, after string) {
	var spelled strings.Builder
	start, end := len(text), len(text)
	for i, size := 0, 0; i < len(text); i += size {
		var r rune
		if r, size = utf8.DecodeRuneInString(text[i:]); isUnseen(r) || r == utf8.RuneError && size == 1 {
			start = min(start, i)
			spelled.WriteString(strings.Trim(strconv.QuoteToASCII(text[i:i+size]), `"`))
		} else if spelled.Len() > 0 {
			end = i
			break
		}
	}
	return text[:start], spelled.String(), text[end:]
}

// isUnseen spares the joiners, which emoji and several scripts need.
func isUnseen(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && !unicode.Is(unicode.Join_Control, r)
}

func count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && n > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if n != 1 {
		noun += "s"
	}
	return digits + " " + noun
}

func duration(microseconds int64) string {
	switch exact := float64(microseconds); {
	case exact < 1e3:
		return fmt.Sprintf("%d µs", microseconds)
	case exact < 1e6:
		return fmt.Sprintf("%.1f ms", exact/1e3)
	default:
		return fmt.Sprintf("%.2f s", exact/1e6)
	}
}

// list shows at most most items, and says how many more there are.
func list[Item any](class string, items []Item, most int, show func(Item) *html.Node) *html.Node {
	if len(items) == 0 {
		return nil
	}
	node := el("ul", class)
	for _, item := range items[:min(len(items), most)] {
		add(node, show(item))
	}
	if more := len(items) - most; more > 0 {
		add(node, say("li", "more", count(more, "more row")+" in the journal"))
	}
	return node
}
