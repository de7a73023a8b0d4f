package excerpt

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A document lays out one parsed excerpt. An excerpt is a scrap of a page and often not Markdown at all,
// so nothing is hidden: line breaks stay, and HTML and link definitions show as written.
type document struct {
	*page
	source []byte
}

func (p *page) markdown(excerpt string) {
	source := []byte(Clean(excerpt))
	markdown := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)
	document{p, source}.blocks(markdown.Parse(text.NewReader(source)), true)
}

func (d document) blocks(parent ast.Node, isSpaced bool) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if isSpaced && node != parent.FirstChild() {
			d.gap()
		}
		d.block(node)
	}
}

func (d document) block(node ast.Node) {
	switch node := node.(type) {
	case *ast.Heading:
		var spans []span
		if !d.hasColor {
			spans = []span{{strings.Repeat("#", node.Level) + " ", plain}}
		}
		d.wrap(d.inlines(spans, node, heading))
	case *ast.List:
		d.list(node)
	case *ast.Blockquote:
		d.indented("│ ", "│ ", func() { d.blocks(node, true) })
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		d.indented("    ", "", func() { d.verbatim(node, code) })
	case *ast.HTMLBlock:
		lines := string(node.Lines().Value(d.source))
		if node.HasClosure() {
			lines += string(node.ClosureLine.Value(d.source))
		}
		d.wrap([]span{{lines, plain}})
	case *ast.ThematicBreak:
		d.line([]span{{strings.Repeat("─", min(d.room(), minWidth)), dim}})
	default:
		d.wrap(d.inlines(nil, node, plain))
	}
}

func (d document) list(list *ast.List) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if !list.IsTight && item != list.FirstChild() {
			d.gap()
		}
		marker := "• "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + ". "
			number++
		}
		d.indented(marker, "", func() {
			if !item.HasChildren() {
				d.line(nil)
			}
			d.blocks(item, !list.IsTight)
		})
	}
}

func (d document) verbatim(node ast.Node, look style) {
	for line := range strings.Lines(string(node.Lines().Value(d.source))) {
		d.line([]span{{expandTabs(strings.TrimSuffix(line, "\n")), look}})
	}
}

func (d document) inlines(spans []span, parent ast.Node, look style) []span {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		spans = d.inline(spans, node, look)
	}
	return spans
}

func (d document) inline(spans []span, node ast.Node, look style) []span {
	switch node := node.(type) {
	case *ast.Text:
		if node.IsRaw() {
			return append(spans, span{strings.ReplaceAll(string(node.Value(d.source)), "\n", " "), look})
		}
		spans = append(spans, span{unescape(node.Value(d.source)), look})
		if node.SoftLineBreak() || node.HardLineBreak() {
			spans = append(spans, span{"\n", look})
		}
		return spans
	case *ast.CodeSpan:
		if d.hasColor {
			return d.inlines(spans, node, look.and(code))
		}
		return d.between("`", spans, node, look)
	case *ast.Emphasis:
		return d.emphasis(spans, node, look)
	case *ast.Link:
		return appendTarget(d.inlines(spans, node, look), node.Destination)
	case *ast.Image:
		return appendTarget(d.inlines(spans, node, look), node.Destination)
	case *ast.AutoLink:
		return append(spans, span{string(node.Label(d.source)), link})
	case *ast.RawHTML:
		return append(spans, span{string(node.Segments.Value(d.source)), look})
	}
	return d.inlines(spans, node, look)
}

// emphasis keeps the marks where they are more likely code: __init__, or a*b*c.
func (d document) emphasis(spans []span, node *ast.Emphasis, look style) []span {
	if word, ok := node.FirstChild().(*ast.Text); ok && word.Segment.Start >= node.Level {
		before := d.source[:word.Segment.Start-node.Level]
		mark := string(d.source[len(before):word.Segment.Start])
		followsWord := len(before) > 0 && util.IsAlphaNumeric(before[len(before)-1])
		isName := mark == "__" && !strings.Contains(string(word.Value(d.source)), " ")
		if strings.Trim(mark, "*_") == "" && (followsWord || isName) {
			return d.between(mark, spans, node, look)
		}
	}
	if node.Level == 2 {
		return d.inlines(spans, node, look.and(bold))
	}
	return d.inlines(spans, node, look.and(italic))
}

func (d document) between(mark string, spans []span, node ast.Node, look style) []span {
	return append(d.inlines(append(spans, span{mark, look}), node, look), span{mark, look})
}

func appendTarget(spans []span, destination []byte) []span {
	target := unescape(destination)
	if target == "" || len(spans) > 0 && spans[len(spans)-1].text == target {
		return spans
	}
	return append(spans, span{" ", plain}, span{"(" + target + ")", dim})
}

// unescape cleans again, because an entity such as &#27; can spell a control character.
func unescape(source []byte) string {
	var unescaped strings.Builder
	start := 0
	flush := func(end int) {
		unescaped.Write(util.ResolveEntityNames(util.ResolveNumericReferences(source[start:end])))
	}
	for i := 0; i+1 < len(source); i++ {
		if source[i] == '\\' && util.IsPunct(source[i+1]) {
			flush(i)
			i++
			unescaped.WriteByte(source[i])
			start = i + 1
		}
	}
	flush(len(source))
	return Clean(unescaped.String())
}
