package etree

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// receiver passes what the parser finds to its target, and queues the events that were asked for.
type receiver struct {
	t      *o.Thread
	target o.Value
	// builder is the target if that is a plain TreeBuilder, which is then called directly.
	builder *treeBuilder
	wanted  map[string]bool
	events  o.List
	// isLiteral is set for a target that resolves prefixes itself, and is told of all markup.
	isLiteral bool
}

func newReceiver(t *o.Thread, target o.Value) *receiver {
	if o.IsNone(target) {
		target = &treeBuilder{}
	}
	builder, _ := target.(*treeBuilder)
	return &receiver{t: t, target: target, builder: builder}
}

func (r *receiver) method(name string) o.Value {
	if r.builder != nil {
		return nil
	}
	return r.t.LookupAttr(r.target, name)
}

// tell calls the target's method, or returns fallback if it has none.
func (r *receiver) tell(name string, fallback o.Value, args ...o.Value) o.Value {
	if method := r.method(name); method != nil {
		return r.t.Call(method, args...)
	}
	return fallback
}

func (r *receiver) report(event string, subject o.Value) {
	if r.wanted[event] {
		r.events.Append(r.t, o.NewTuple(o.NewStr(event), subject))
	}
}

func (r *receiver) start(tag *o.Str, attributes *o.Dict) {
	if r.builder != nil {
		r.report("start", r.builder.start(r.t, tag, attributes))
	} else {
		r.report("start", r.tell("start", o.None, tag, attributes))
	}
}

func (r *receiver) end(tag *o.Str) {
	if r.builder != nil {
		r.report("end", r.builder.end(r.t))
	} else {
		r.report("end", r.tell("end", o.None, tag))
	}
}

func (r *receiver) characters(text string) {
	if r.builder != nil {
		r.builder.data(r.t, text)
	} else if text != "" {
		r.tell("data", o.None, o.NewStr(text))
	}
}

// lines gives a target each line and each line end apart, as Expat does.
func (r *receiver) lines(text string) {
	if r.builder != nil {
		r.characters(text)
		return
	}
	for line := range strings.Lines(text) {
		r.t.Tick()
		content := strings.TrimSuffix(line, "\n")
		r.characters(content)
		r.characters(line[len(content):])
	}
}

func (r *receiver) note(kind string, parts ...o.Value) {
	if r.builder != nil {
		r.report(kind, r.builder.note(r.t, kind, parts))
	} else {
		r.report(kind, r.tell(kind, o.None, parts...))
	}
}

// markup reports what only a literal target is told of.
func (r *receiver) markup(kind string, detail o.Value) {
	if r.isLiteral {
		r.tell(kind, o.None, detail)
	}
}

func (r *receiver) startNamespace(prefix, uri string) {
	binding := o.NewTuple(o.NewStr(prefix), o.NewStr(uri))
	r.report("start-ns", r.tell("start_ns", binding, binding.Items[0], binding.Items[1]))
}

func (r *receiver) endNamespace(prefix string) {
	r.report("end-ns", r.tell("end_ns", o.None, o.NewStr(prefix)))
}

func (r *receiver) close() o.Value {
	if r.builder != nil {
		return o.OrNone(r.builder.root)
	}
	return r.tell("close", o.None)
}
