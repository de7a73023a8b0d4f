package etree

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	parserClass    = o.NewClass(moduleName + ".XMLParser")
	pullClass      = o.NewClass(moduleName + ".XMLPullParser")
	iterparseClass = o.NewClass(moduleName + ".IterParseIterator").Final()
	eventsClass    = o.NewIteratorClass("generator")
)

// How much parse and iterparse read at once.
const parseChunk, iterparseChunk = 64 << 10, 16 << 10

func init() {
	builderClass.Define(defineBuilder)
	parserClass.Define(defineParser)
	pullClass.Define(definePull)
	iterparseClass.Define(defineIterparse)
}

func (*parser) Type() *o.Type { return parserClass.AsType() }

func doNothing(*o.Thread, o.Value, []o.Value) o.Value { return o.None }

func defineParser(c *o.Class) {
	o.VariadicConstructor(c, func(t *o.Thread, _ *o.Class, _ []o.Value, _ []string) o.Value { return newParser(t, o.None) })
	o.Method(c, "__init__(*, target=None, encoding=None)", func(t *o.Thread, p *parser, a []o.Value) o.Value {
		*p.out, p.encoding = *newReceiver(t, a[0]), textOr(t, a[1], "XMLParser() argument 'encoding'", "")
		return o.None
	})
	o.Method(c, "feed(data, /)", func(_ *o.Thread, p *parser, a []o.Value) o.Value {
		p.feed(a[0])
		return o.None
	})
	o.Method(c, "close()", func(_ *o.Thread, p *parser, _ []o.Value) o.Value { return p.close() })
	o.Method(c, "flush()", doNothing) // feed defers nothing
	o.Getter(c, "target", func(_ *o.Thread, p *parser) o.Value { return p.out.target })
	o.Getter(c, "parser", func(t *o.Thread, p *parser) o.Value {
		if p.doctypeHandlers == nil {
			p.doctypeHandlers = t.CallMethod(t.Env.Import("xml.parsers.expat"), "_DoctypeHandlers")
		}
		return p.doctypeHandlers
	})
	o.Getter(c, "entity", func(_ *o.Thread, p *parser) o.Value { return p.fallbacks })
}

func parserOr(t *o.Thread, given o.Value) o.Value {
	if t.Truth(given) {
		return given
	}
	return newParser(t, o.None)
}

func parsePieces(t *o.Thread, given, pieces o.Value) o.Value {
	p := parserOr(t, given)
	for piece := range t.Each(pieces) {
		t.CallMethod(p, "feed", piece)
	}
	return t.CallMethod(p, "close")
}

func parseStream(t *o.Thread, a []o.Value) o.Value {
	read := readMethod(t, a[0])
	return parsePieces(t, a[1], o.NewIterator(eventsClass, func() o.Value {
		if piece := t.Call(read, o.Int(parseChunk)); t.Truth(piece) {
			return piece
		}
		return nil
	}))
}

// puller is an XMLPullParser.
type puller struct {
	// parser is nil once closed.
	parser o.Value
	events *o.List
}

func (*puller) Type() *o.Type { return pullClass.AsType() }

func (p *puller) setUp(t *o.Thread, events, given o.Value) {
	source := parserOr(t, given)
	native, ok := o.As[*parser](source)
	if !ok {
		panic(o.AttributeError.Errorf("'%s' object has no attribute '_setevents'", o.TypeName(source)))
	} else if o.IsNone(events) {
		events = o.NewTuple(o.NewStr("end"))
	}
	wanted := map[string]bool{}
	for event := range t.Each(events) {
		name := t.Str(event)
		if wanted[name] = true; !slices.Contains([]string{"start", "end", "comment", "pi", "start-ns", "end-ns"}, name) {
			panic(o.ValueError.Errorf("unknown event '%s'", name))
		}
	}
	native.out.wanted, p.parser, p.events = wanted, source, &native.out.events
}

// feed queues a syntax error behind the events that came before it.
func (p *puller) feed(t *o.Thread, piece o.Value) {
	if p.parser == nil {
		panic(o.ValueError.Errorf("feed() called after end of stream"))
	} else if !t.Truth(piece) {
		return
	}
	if failure := t.Catch(o.SyntaxError, func() { t.CallMethod(p.parser, "feed", piece) }); failure != nil {
		p.events.Append(t, failure)
	}
}

func (p *puller) close(t *o.Thread) o.Value {
	root := t.CallMethod(o.OrNone(p.parser), "close")
	p.parser = nil
	return root
}

func (p *puller) nextEvent() o.Value {
	if len(p.events.Items) == 0 {
		return nil
	}
	event := p.events.Items[0]
	p.events.Items = p.events.Items[1:]
	if failure, ok := event.(*o.Exception); ok {
		panic(failure)
	}
	return event
}

func definePull(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &puller{events: o.NewList(nil)} })
	o.Method(c, "def __init__(events=None, *, _parser=None)", func(t *o.Thread, p *puller, a []o.Value) o.Value {
		p.setUp(t, a[0], a[1])
		return o.None
	})
	o.Method(c, "def feed(data)", func(t *o.Thread, p *puller, a []o.Value) o.Value {
		p.feed(t, a[0])
		return o.None
	})
	o.Method(c, "def close()", func(t *o.Thread, p *puller, _ []o.Value) o.Value {
		p.close(t)
		return o.None
	})
	o.Method(c, "def flush()", doNothing)
	o.Method(c, "def read_events()", func(_ *o.Thread, p *puller, _ []o.Value) o.Value { return o.NewIterator(eventsClass, p.nextEvent) })
}

// streamEvents is what iterparse returns.
type streamEvents struct {
	puller     puller
	read, root o.Value
	isOver     bool
}

func (*streamEvents) Type() *o.Type { return iterparseClass.AsType() }

func (s *streamEvents) Next(t *o.Thread) o.Value {
	if s.isOver {
		return nil
	}
	s.isOver = true // unless an event comes, and no error
	for {
		if event := s.puller.nextEvent(); event != nil || s.puller.parser == nil {
			s.isOver = event == nil
			return event
		}
		t.Tick()
		if piece := t.Call(s.read, o.Int(iterparseChunk)); t.Truth(piece) {
			s.puller.feed(t, piece)
		} else {
			s.root = s.puller.close(t)
		}
	}
}

func defineIterparse(c *o.Class) {
	o.Method(c, "__iter__()", o.ReturnSelf)
	o.Method(c, "__next__()", func(t *o.Thread, s *streamEvents, _ []o.Value) o.Value {
		if event := s.Next(t); event != nil {
			return event
		}
		panic(o.StopIteration.New())
	})
	o.Method(c, "close()", func(_ *o.Thread, s *streamEvents, _ []o.Value) o.Value {
		s.isOver = true
		return o.None
	})
	o.Getter(c, "root", func(_ *o.Thread, s *streamEvents) o.Value { return o.OrNone(s.root) })
}

func addReading(m *o.Module) {
	m.Classes(parserClass, pullClass, builderClass)
	m.Set("fromstring", m.Func("def XML(text, parser=None)", func(t *o.Thread, a []o.Value) o.Value {
		return parsePieces(t, a[1], o.NewTuple(a[0]))
	}))
	m.Func("def fromstringlist(sequence, parser=None)", func(t *o.Thread, a []o.Value) o.Value { return parsePieces(t, a[1], a[0]) })
	m.Func("def parse(source, parser=None)", func(t *o.Thread, a []o.Value) o.Value { return t.Call(treeClass, parseStream(t, a)) })
	m.Func("def iterparse(source, events=None, parser=None)", func(t *o.Thread, a []o.Value) o.Value {
		s := &streamEvents{}
		s.puller.setUp(t, a[1], a[2])
		s.read = readMethod(t, a[0])
		return s
	})
}
