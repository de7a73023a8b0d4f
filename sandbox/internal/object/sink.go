package object

// Sink is native code that draws on an iterator to its end, as sum does. A generator hands it items
// without being suspended, which spares a new run of the VM for each.
type Sink interface {
	// Take deals with an item and reports true, or leaves it to the caller of Pour. The generator
	// is still running, so it must neither run Python nor raise.
	Take(item Value) bool
}

// Pour is Next, but for the items that the sink takes: it returns the first that is left, or nil at the end.
func (g *Generator) Pour(t *Thread, sink Sink) Value {
	if t.IsPlain {
		sink = nil
	}
	if value, isDone := g.resume(t, None, nil, sink); !isDone {
		return value
	}
	return nil
}

// Hand offers the running generator's next item to its sink. If that takes it, the frame must not yield.
func (f *Frame) Hand(item Value) bool {
	sink := f.generator.sink
	return sink != nil && sink.Take(item)
}

// drive resumes a delegate, whose items go straight to the sink however deep the "yield from" is.
// There is only a sink when None is sent.
func (g *Generator) drive(t *Thread, delegate Resumer, sent Value, thrown *Exception) (value Value, isDone bool) {
	if inner, ok := delegate.(*Generator); ok {
		return inner.resume(t, sent, thrown, g.sink)
	}
	for {
		if value, isDone = delegate.Resume(t, sent, thrown); isDone || g.sink == nil || !g.sink.Take(value) {
			return value, isDone
		}
		t.Tick()
	}
}

// listSink appends for as long as that allocates nothing.
type listSink List

func (l *listSink) Take(item Value) bool {
	hasRoom := len(l.Items) < cap(l.Items)
	if hasRoom {
		l.Items = append(l.Items, item)
	}
	return hasRoom
}

// AppendYielded appends all that a generator yields.
func (l *List) AppendYielded(t *Thread, g *Generator) {
	for item := g.Pour(t, (*listSink)(l)); item != nil; item = g.Pour(t, (*listSink)(l)) {
		l.Append(t, item)
	}
}
