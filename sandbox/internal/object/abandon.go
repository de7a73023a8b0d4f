package object

import "fmt"

// CPython closes a generator as soon as nothing refers to it, which runs its finally blocks. There are
// no reference counts here, but the commonest case can be proved: "for x in generate():" left early.

// stepSize is the length in bytes of the two instructions of a step.
const stepSize = 4

func generatorIn(v Value) *Generator {
	switch v := v.(type) {
	case *Generator:
		return v
	case *asyncGenerator:
		return &v.core
	}
	return nil
}

// NoteUnshared marks a generator that the step before this one made, so that only a loop holds it.
func (t *Thread) NoteUnshared(iterator Value) {
	if g := generatorIn(iterator); g != nil {
		g.isUnshared = g.caller == t.Frame && g.callOffset+stepSize == t.Frame.VM.Lasti && !g.isStarted
	}
}

// CloseIfUnshared closes such a generator, when its loop is left early.
func (t *Thread) CloseIfUnshared(iterator Value) {
	g := generatorIn(iterator)
	if g == nil || !g.isUnshared || g.frame == nil || !g.frame.Code.HasHandlers {
		return
	}
	if g.kind == AsyncGeneratorCode {
		loop := t.CallMethod(t.Env.Import("asyncio"), "get_event_loop")
		t.CallMethod(loop, "call_soon", t.GetAttr(loop, "create_task"), t.CallMethod(iterator, "aclose"))
	} else if ignored := t.Try(func() { t.Close(g) }); ignored != nil {
		t.Env.Warn(fmt.Sprintf("%s was ignored while closing the generator %s", ignored.class.Name, g.qualName))
	}
}
