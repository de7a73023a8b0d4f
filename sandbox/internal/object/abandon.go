package object

import (
	"fmt"
	"slices"
)

// CPython closes a generator as soon as nothing refers to it, which runs its finally blocks. There are
// no reference counts here, but the commonest case can be proved: "for x in generate():" left early,
// by a jump or an exception. The others get a warning.

// The two instructions of a step take 4 or 6 bytes, so only one step fits in this many.
const longestStep = 6

func generatorIn(v Value) *Generator {
	switch v := v.(type) {
	case *Generator:
		return v
	case *asyncGenerator:
		return &v.core
	}
	return nil
}

// IsFinishedGenerator reports whether a generator of either kind has ended.
func IsFinishedGenerator(v Value) bool { return generatorIn(v).frame == nil }

// NoteUnshared marks a generator that the step before this one made, so that only a loop holds it.
// One that came by way of native code, such as a cache, may be held there too.
func (t *Thread) NoteUnshared(iterator Value) {
	if g := generatorIn(iterator); g != nil {
		distance := t.Frame.VM.Lasti - g.callOffset
		g.isUnshared = g.caller == t.Frame && distance > 0 && distance <= longestStep && int(g.callNesting) == t.nesting && !g.isStarted
	}
}

// mustClose reports whether a slot has a generator that only a loop of this frame holds, with cleanup to run.
func (f *Frame) mustClose(slot Value) bool {
	g := generatorIn(slot)
	return g != nil && g.isUnshared && g.caller == f && g.needsClosing()
}

func (g *Generator) needsClosing() bool {
	f := g.frame
	if f == nil || !g.isStarted || g.isRunning {
		return false
	}
	if delegate, ok := g.delegate.(*Generator); f.Code.HasHandlers || ok && delegate.needsClosing() {
		return true
	}
	return slices.ContainsFunc(f.VM.LocalVars, f.mustClose)
}

// AbandonSlots empties the slots of the loops and comprehensions that an exception has left, innermost first.
func (t *Thread) AbandonSlots(f *Frame, first, end int) {
	for slot := end - 1; slot >= first; slot-- {
		abandoned := f.VM.LocalVars[slot]
		if f.VM.LocalVars[slot] = nil; slices.Contains(f.Code.CellSlots, slot) {
			f.VM.LocalVars[slot] = &Cell{}
		} else {
			t.CloseIfUnshared(f, abandoned)
		}
	}
}

// CloseIfUnshared closes such a generator, when its loop is left early.
func (t *Thread) CloseIfUnshared(f *Frame, iterator Value) {
	if f.mustClose(iterator) {
		t.closeAbandoned(iterator)
	}
}

func (t *Thread) closeAbandoned(iterator Value) {
	g := generatorIn(iterator)
	if g.kind == AsyncGeneratorCode {
		loop := t.CallMethod(t.Env.Import("asyncio"), "get_event_loop")
		t.CallMethod(loop, "call_soon", t.GetAttr(loop, "create_task"), t.CallMethod(iterator, "aclose"))
	} else if ignored := t.Try(func() { t.Close(g) }); ignored != nil {
		t.Env.Warn(fmt.Sprintf("%s was ignored while closing the generator %s", ignored.class.Name, g.qualName))
	}
}

// mostWatched bounds the generators that are remembered for Abandoned.
const mostWatched = 16

func (t *Thread) watch(g *Generator) {
	if len(t.watched) == mostWatched {
		t.watched = slices.DeleteFunc(t.watched, func(g *Generator) bool {
			return g.frame == nil || g.kind == CoroutineCode && g.isStarted
		})
	}
	if len(t.watched) < mostWatched {
		t.watched = append(t.watched, g)
	}
}

// Abandoned describes what has been made since it was last called, and has work left that nothing will run.
func (t *Thread) Abandoned() (warnings []string) {
	for _, g := range t.watched {
		switch {
		case g.frame == nil:
		case g.kind == CoroutineCode && !g.isStarted:
			warnings = append(warnings, fmt.Sprintf("coroutine '%s' was never awaited", g.qualName))
		case g.kind != CoroutineCode && g.isStarted && g.frame.Code.regionAt(g.frame.VM.Lasti).Handler != NoHandler:
			warnings = append(warnings, fmt.Sprintf("%s '%s' was left unfinished, so its finally or with cleanup has not run; "+
				"close it to run that", g.noun(), g.qualName))
		}
	}
	t.watched = nil
	return warnings
}
