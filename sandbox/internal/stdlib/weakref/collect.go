package weakref

import (
	"runtime"
	"slices"
	"time"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// CPython frees an object when its last reference goes. Here only a collection finds that out, so one is
// run wherever the user's own code could tell: at a del, and before it looks through a weak reference.
// Those collections may take a first allowance, and then a share of the time that passes.
const (
	allowance = 500 * time.Millisecond
	share     = 10
)

// tracker holds an interpreter's references.
type tracker struct {
	// byTarget has the live references to each object, oldest first.
	byTarget map[o.Weak][]o.Weak
	// targets is the keys of byTarget in order, so that callbacks are too.
	targets []o.Weak
	// sweepAt is the count of targets at which the dead ones are looked for, without a collection.
	sweepAt int
	// paidUntil is when the share of time will have made up for the collections so far.
	paidUntil    time.Time
	isCollecting bool
}

func (k *tracker) add(t *o.Thread, r *reference) {
	if len(k.targets) >= k.sweepAt {
		if t.IsTaped() && !k.isCollecting {
			k.collect(t) // What is dead without one differs from run to run.
		} else {
			k.sweep(t)
		}
		k.sweepAt = 2*len(k.targets) + 256
	}
	if k.byTarget == nil {
		k.byTarget = map[o.Weak][]o.Weak{}
	}
	others, isKnown := k.byTarget[r.target]
	if !isKnown {
		k.targets = append(k.targets, r.target)
	}
	if len(others) == cap(others) {
		others = slices.DeleteFunc(others, func(w o.Weak) bool { return w.Value() == nil })
		others = slices.Grow(others, len(others))
	}
	k.byTarget[r.target] = append(others, o.NewWeak(r))
	if r.callback != nil {
		t.OnDelete = func() { k.settle(t) }
	}
}

func (k *tracker) referencesTo(target o.Weak) (live []*reference) {
	for _, w := range k.byTarget[target] {
		if r, ok := w.Value().(*reference); ok {
			live = append(live, r)
		}
	}
	return live
}

// look gives the object, or nil, to code that will act on which it is.
func (r *reference) look(t *o.Thread) o.Value {
	target := r.target.Value()
	if target == nil {
		t.Env.Witness(0)
	} else {
		t.Env.Witness(1)
	}
	return target
}

// settle collects, if the user's code is running and there is time for it.
func (k *tracker) settle(t *o.Thread) {
	if caller := t.Caller(); caller == nil || caller.Source.Origin != o.FromUser || k.isCollecting || len(k.targets) == 0 {
		return
	}
	start := time.Now()
	if debt := k.paidUntil.Sub(start); time.Duration(t.Env.Observe(int64(max(debt, 0)))) > share*allowance {
		return
	}
	k.collect(t)
	if k.paidUntil.Before(start) {
		k.paidUntil = start
	}
	k.paidUntil = k.paidUntil.Add(share * time.Since(start))
}

// collect goes on while callbacks run, since those may let go of more.
func (k *tracker) collect(t *o.Thread) {
	for isWorthIt := true; isWorthIt; isWorthIt = k.sweep(t) {
		t.Tick()
		t.ClearDeadSlots()
		runtime.GC()
	}
}

// sweep calls the callbacks of the objects that are gone, and reports whether there were any.
func (k *tracker) sweep(t *o.Thread) bool {
	if k.isCollecting {
		return false
	}
	k.isCollecting = true
	defer func() { k.isCollecting = false }()
	var due []*reference
	k.targets = slices.DeleteFunc(k.targets, func(target o.Weak) bool {
		if target.Value() != nil {
			return false
		}
		for _, r := range slices.Backward(k.referencesTo(target)) {
			if r.callback != nil {
				due = append(due, r)
			}
		}
		delete(k.byTarget, target)
		return true
	})
	t.Env.Witness(int64(len(due)))
	for _, r := range due {
		callback := r.callback
		r.callback = nil
		if raised := t.Try(func() { t.Call(callback, r.self) }); raised != nil {
			t.Env.Warn(o.ClassOf(raised).Name + " was ignored in the callback of a weak reference")
		}
	}
	return len(due) > 0
}
