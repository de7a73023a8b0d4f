package codegen

import (
	"slices"

	"github.com/go-python/gpython/py"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// In a short "try" with "except KeyError", a missing key is an everyday outcome. So a subscript there is a step of its
// own, which can jump to the handler where any other would panic.

// longestGuardedLookup is in lines. A longer body has mostly subscripts that succeed, and gain more from being read in place.
const longestGuardedLookup = 3

func expectsMissingKey(s *syntax.Try) bool {
	isKeyError := func(e syntax.Expr) bool {
		name, ok := e.(*syntax.Name)
		return ok && name.ID == "KeyError"
	}
	return s.Body[len(s.Body)-1].Position().EndLine-s.Body[0].Position().Line < longestGuardedLookup &&
		slices.ContainsFunc(s.Handlers, func(h syntax.Handler) bool {
			several, isTuple := h.Type.(*syntax.Tuple)
			return isKeyError(h.Type) || isTuple && slices.ContainsFunc(several.Items, isKeyError)
		})
}

type lookupStep struct {
	step
	container, key *operand
	next           o.Lookahead
}

func (s *lookupStep) M__iter__() (py.Object, error) {
	t, f := s.thread, s.thread.Frame
	f.Drop(1)
	container, key := s.container.get(f), s.key.get(f)
	dict, isDict := container.(*o.Dict)
	if !isDict {
		return leave(f, s.consumed, t.GetItem(container, key), &s.next), nil
	}
	if found := dict.Get(t, key); found != nil {
		return leave(f, s.consumed, found, &s.next), nil
	}
	t.Raise(f, o.MissingKey(dict, key))
	return f.Top(1)[0], nil
}

func (u *unit) guardedLookup(e *syntax.Subscript) {
	in, consumed := u.operands(e.Span, e.Value, e.Index)
	u.poke(&lookupStep{step: step{u.thread, consumed}, container: &in[0], key: &in[1]})
}
