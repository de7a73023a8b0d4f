package object

// Context returns the running code's context: a cell with the values of context variables, in a dict
// that is replaced and never changed.
func (t *Thread) Context() *Cell {
	if t.context == nil {
		t.context = NewContext()
	}
	return t.context
}

// NewContext returns a context in which nothing is set.
func NewContext() *Cell { return &Cell{Value: NewDict()} }

// CopyContext returns another context with the running code's values.
func (t *Thread) CopyContext() *Cell { return &Cell{Value: t.Context().Value} }

// RunIn runs body in a context.
func (t *Thread) RunIn(context *Cell, body func()) {
	outer := t.context
	t.context = context
	defer func() { t.context = outer }()
	body()
}
