package itertools

import o "github.com/periscope/periscope/sandbox/internal/object"

// These iterators show their state, so they are more than a function.
var (
	countClass  = o.NewIteratorClass("itertools.count")
	repeatClass = o.NewIteratorClass("itertools.repeat")
	teeClass    = o.NewIteratorClass("itertools._tee").Final()
)

func init() {
	countClass.Define(defineCount)
	repeatClass.Define(defineRepeat)
	teeClass.Define(func(c *o.Class) {
		o.Constructor(c, "_tee(iterable, /)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return newBranch(t, a[0]) })
		o.Method(c, "__copy__()", func(t *o.Thread, self *branch, _ []o.Value) o.Value { return newBranch(t, self) })
	})
}

type counter struct{ next, step o.Value }

func (*counter) Type() *o.Type { return countClass.AsType() }

func (c *counter) Next(t *o.Thread) o.Value {
	current := c.next
	c.next = t.Binary(o.Add, current, c.step)
	return current
}

func defineCount(c *o.Class) {
	o.Constructor(c, "count(start=0, step=1)", func(_ *o.Thread, _ *o.Class, a []o.Value) o.Value {
		for _, v := range a {
			if class := o.ClassOf(v); !o.HasIndex(v) && class.Lookup("__float__") == nil && class.Lookup("__int__") == nil {
				panic(o.TypeError.Errorf("a number is required"))
			}
		}
		if start := o.AsInt(a[0]); start != nil && o.AsInt(a[1]) == o.Int(1) {
			return &counter{start, o.Int(1)}
		}
		return &counter{a[0], a[1]}
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		state := o.Unwrap(self).(*counter)
		text := o.ClassOf(self).Name + "(" + t.Repr(state.next)
		if o.AsInt(state.step) != o.Int(1) {
			text += ", " + t.Repr(state.step)
		}
		return o.NewStr(text + ")")
	})
}

// repeater never ends if remaining is negative.
type repeater struct {
	item      o.Value
	remaining int
}

func (*repeater) Type() *o.Type { return repeatClass.AsType() }

func (r *repeater) Next(*o.Thread) o.Value {
	if r.remaining == 0 {
		return nil
	}
	if r.remaining > 0 {
		r.remaining--
	}
	return r.item
}

func defineRepeat(c *o.Class) {
	o.Constructor(c, "repeat(object, times=?)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		if a[1] == nil {
			return &repeater{a[0], -1}
		}
		return &repeater{a[0], max(0, t.Index(a[1]))}
	})
	o.Method(c, "__length_hint__()", func(_ *o.Thread, r *repeater, _ []o.Value) o.Value {
		if r.remaining < 0 {
			panic(o.TypeError.Errorf("len() of unsized object"))
		}
		return o.Int(r.remaining)
	})
	o.Method(c, "__repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		r := o.Unwrap(self).(*repeater)
		text := o.ClassOf(self).Name + "(" + t.Repr(r.item)
		if r.remaining >= 0 {
			text += ", " + t.Repr(o.Int(r.remaining))
		}
		return o.NewStr(text + ")")
	})
}

// trunk is the source that the branches of a tee share.
type trunk struct {
	source    o.Iterator
	isRunning bool
}

// link holds one item until every branch has passed it. The last link is empty.
type link struct {
	item o.Value
	next *link
}

type branch struct {
	trunk *trunk
	at    *link
}

func (*branch) Type() *o.Type { return teeClass.AsType() }

func newBranch(t *o.Thread, iterable o.Value) *branch {
	source := t.Iter(iterable)
	if other, ok := source.(*branch); ok {
		return &branch{other.trunk, other.at}
	}
	return &branch{&trunk{source: source}, &link{}}
}

func (r *trunk) draw(t *o.Thread) o.Value {
	if r.isRunning {
		panic(o.RuntimeError.Errorf("cannot re-enter the tee iterator"))
	}
	r.isRunning = true
	defer func() { r.isRunning = false }()
	t.Enter("")
	item := r.source.Next(t)
	t.Leave()
	return item
}

func (b *branch) Next(t *o.Thread) o.Value {
	at := b.at
	if at.next == nil {
		if at.item = b.trunk.draw(t); at.item == nil {
			return nil
		}
		at.next = &link{}
	}
	b.at = at.next
	return at.item
}

func tee(t *o.Thread, a []o.Value) o.Value {
	count := t.Index(a[1])
	if count < 0 {
		panic(o.ValueError.Errorf("n must be >= 0"))
	}
	t.Reserve(count, 2*o.ValueSize)
	branches, source := o.MakeTuple(count), a[0]
	for i := range branches.Items {
		source = newBranch(t, source)
		branches.Items[i] = source
	}
	return branches
}
