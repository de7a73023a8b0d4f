// Package yamlparser is the native part of the yaml module: text to trees, with every scalar still a string.
package yamlparser

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	// faultClass has the arguments stage, context, its line and column, problem, and its line and column.
	faultClass    = o.NewClass("_yamlparser.Fault", o.ExceptionClass)
	iteratorClass = o.NewIteratorClass("_yamlparser.documents")
)

func init() {
	o.RegisterModule("_yamlparser", func(_ *o.Thread, m *o.Module) {
		m.Classes(faultClass)
		m.Func("documents(text, make_node, /)", documents)
	})
}

// source lets a limit stop the library, which reads a few kilobytes at a time.
type source struct {
	t *o.Thread
	*strings.Reader
}

func (s source) Read(out []byte) (int, error) {
	s.t.Tick()
	return s.Reader.Read(out)
}

// documents yields the root of each document. make_node gets a node's kind, tag or None, value, style, line and column.
// The value of a collection is a list that is filled afterwards, so that an alias inside it can be the node itself.
func documents(t *o.Thread, a []o.Value) o.Value {
	text, makeNode := o.Text(a[0], "documents() argument 1"), a[1]
	loader, err := yaml.NewLoader(source{t, strings.NewReader(text)})
	if err != nil {
		panic(fault(err))
	}
	return o.NewIterator(iteratorClass, func() o.Value {
		// A loader that has failed or been stopped is not used again.
		current := loader
		if loader = nil; current == nil {
			return nil
		}
		var document yaml.Node
		if err := current.Load(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			panic(fault(err))
		}
		loader = current
		return (&tree{t, makeNode, map[*yaml.Node]o.Value{}}).build(document.Content[0])
	})
}

func fault(err error) *o.Exception {
	known := &yaml.LoadError{Stage: yaml.ParserStage, Message: err.Error()}
	errors.As(err, &known)
	return faultClass.New(o.NewStr(string(known.Stage)),
		o.NewStr(known.ContextMsg), o.Int(known.ContextMark.Line-1), o.Int(known.ContextMark.Column-1),
		o.NewStr(known.Message), o.Int(known.Mark.Line-1), o.Int(known.Mark.Column-1))
}

type tree struct {
	t        *o.Thread
	makeNode o.Value
	anchored map[*yaml.Node]o.Value
}

// build shares the node that an alias names, so a tree is never larger than its text.
func (b *tree) build(node *yaml.Node) o.Value {
	t := b.t
	if node.Kind == yaml.AliasNode {
		if b.anchored[node.Alias] == nil {
			panic(fault(yaml.NewLoadError(yaml.ComposerStage, "unknown anchor '"+node.Value+"' referenced", yaml.Mark{Line: node.Line, Column: node.Column}, nil)))
		}
		return b.anchored[node.Alias]
	}
	tag, children := o.None, o.NewList(nil)
	if node.Style&yaml.TaggedStyle != 0 {
		tag = o.NewStr(node.LongTag())
	}
	kind, value, style := "sequence", o.Value(children), o.Value(o.Bool(node.Style&yaml.FlowStyle != 0))
	switch node.Kind {
	case yaml.ScalarNode:
		kind, value, style = "scalar", o.NewStr(node.Value), scalarStyle(node.Style)
	case yaml.MappingNode:
		kind = "mapping"
	}
	built := t.Call(b.makeNode, t.Intern(kind), tag, value, style, t.Int(int64(node.Line-1)), t.Int(int64(node.Column-1)))
	if node.Anchor != "" {
		b.anchored[node] = built
	}
	t.Enter(" while reading YAML")
	for i := 0; i < len(node.Content); i++ {
		child := b.build(node.Content[i])
		if node.Kind == yaml.MappingNode {
			i++
			child = o.NewTuple(child, b.build(node.Content[i]))
		}
		children.Append(t, child)
	}
	t.Leave()
	return built
}

func scalarStyle(style yaml.Style) o.Value {
	switch {
	case style&yaml.SingleQuotedStyle != 0:
		return o.RuneStr('\'')
	case style&yaml.DoubleQuotedStyle != 0:
		return o.RuneStr('"')
	case style&yaml.LiteralStyle != 0:
		return o.RuneStr('|')
	case style&yaml.FoldedStyle != 0:
		return o.RuneStr('>')
	}
	return o.None
}
