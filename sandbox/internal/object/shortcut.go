package object

// Shortcut does a call of up to three arguments, self included, without the general protocol. Those left out
// are nil. It must give what the general call would, or do nothing and return nil.
type Shortcut func(t *Thread, x, y, z Value) Value

// OfOne returns the shortcut for calls with one argument, self included.
func OfOne(run func(t *Thread, v Value) Value) Shortcut {
	return func(t *Thread, x, y, _ Value) Value {
		if x == nil || y != nil {
			return nil
		}
		return run(t, x)
	}
}

// WithShortcut sets the shortcut for calls with a count of arguments that the signature allows, or any count if that is open.
func (b *Builtin) WithShortcut(shortcut Shortcut) *Builtin {
	if b.shortcut = shortcut; b.kind == plainFunction && b.signature.HasVarArgs {
		b.fewCounts = anyFew
	}
	return b
}

// SetShortcut sets the shortcut for calls of this very class, which no snippet may be able to patch. Only a definer may call it.
func (c *Class) SetShortcut(shortcut Shortcut) { c.shortcut = shortcut }

// CallInPlace is Invoke for a call that is part of a step. It counts as native recursion, so that
// NoteUnshared doesn't take a generator that it makes for the result of the whole step.
func (t *Thread) CallInPlace(callee, first Value, args []Value, names []string) Value {
	t.nesting++
	result := t.Invoke(callee, first, args, names)
	t.nesting--
	return result
}

// CallFew is CallInPlace for up to three positional arguments. Those left out are nil.
func (t *Thread) CallFew(callee, x, y, z Value) Value {
	count := 0
	switch {
	case z != nil:
		count = 3
	case y != nil:
		count = 2
	case x != nil:
		count = 1
	}
	if b, ok := callee.(*Builtin); ok && b.fewCounts>>count&1 != 0 {
		if b.shortcut != nil {
			if result := b.shortcut(t, x, y, z); result != nil {
				return result
			}
		}
		switch {
		case b.run == nil || b.signature.HasVarArgs:
		case b.kind == plainFunction:
			return t.runFew(b, nil, count, x, y, z)
		case ClassOf(x) == b.owner:
			return t.runFew(b, x, count-1, y, z, nil)
		}
	} else if c, ok := callee.(*Class); ok && !c.isHeap {
		if c.makeReady(); c.shortcut != nil {
			if result := c.shortcut(t, x, y, z); result != nil {
				return result
			}
		}
	}
	args := [...]Value{x, y, z}
	return t.CallInPlace(callee, nil, args[:count], nil)
}

// isFewMethod reports whether runFew can call b on self, with a count of other arguments.
func (b *Builtin) isFewMethod(self Value, count int) bool {
	return b.kind == instanceMethod && b.fewCounts>>(count+1)&1 != 0 && ClassOf(self) == b.owner
}

// anyFew is the fewCounts of a variadic function.
const anyFew = 0b1111

// countFew sets fewCounts, for a builtin that has a signature.
func (b *Builtin) countFew() {
	if b.least < 0 || b.kind > instanceMethod {
		return
	}
	for count := b.least; count <= min(b.signature.Positional, 3); count++ {
		b.fewCounts |= 1 << count
	}
	if b.kind == instanceMethod {
		b.fewCounts <<= 1
	}
}

func (t *Thread) runFew(b *Builtin, self Value, count int, x, y, z Value) Value {
	t.Enter(whileCalling)
	slots := t.borrow(len(b.defaults))
	for slot := range slots {
		switch {
		case slot >= count:
			if fallback := b.defaults[slot]; !isLeftOut(fallback) {
				slots[slot] = fallback
			}
		case slot == 0:
			slots[0] = x
		case slot == 1:
			slots[1] = y
		default:
			slots[2] = z
		}
	}
	result := b.run(t, self, slots)
	t.giveBack(slots)
	t.Leave()
	return result
}

func isLeftOut(fallback Value) bool { return wordsOf(fallback) == wordsOf(leftOut) }
