package codegen

import (
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// captures holds a case's names in temporaries, since they are bound only once the whole pattern matches.
type captures struct {
	names []string
	slots map[string]int
}

func (u *unit) match(s *syntax.Match) {
	u.expr(s.Subject)
	subject, end := u.stash(), u.newLabel()
	for _, c := range s.Cases {
		next, captured := u.newLabel(), &captures{slots: map[string]int{}}
		u.pattern(c.Pattern, subject, next, captured)
		for _, name := range captured.names {
			u.emitArg(vm.LOAD_FAST, captured.slots[name])
			u.storeName(name)
		}
		if c.Guard != nil {
			u.jumpIf(c.Guard, false, next)
		}
		u.statements(c.Body)
		u.jump(end)
		u.mark(next)
	}
	u.mark(end)
}

func (u *unit) capture(name string, slot int, captured *captures) {
	if name == "" {
		return
	}
	if _, isKnown := captured.slots[name]; !isKnown {
		captured.names, captured.slots[name] = append(captured.names, name), u.newSlot("")
	}
	u.emitArg(vm.LOAD_FAST, slot)
	u.emitArg(vm.STORE_FAST, captured.slots[name])
}

// pattern jumps to failed unless the value in the subject slot matches.
func (u *unit) pattern(p syntax.Pattern, subject int, failed label, captured *captures) {
	t := u.thread
	u.span = p.Position()
	// destructure matches patterns against the parts that split finds, given the values of inputs.
	destructure := func(inputs []syntax.Expr, patterns []syntax.Pattern, split func(v o.Value, in []o.Value) ([]o.Value, bool)) {
		u.exprs(inputs)
		u.span = p.Position()
		first, count := len(u.code.VM.Varnames), len(inputs)
		for range patterns {
			u.newSlot("")
		}
		u.branch(count, false, failed, func(f *o.Frame) bool {
			parts, isMatch := split(f.VM.LocalVars[subject], f.Top(count))
			if isMatch {
				copy(f.VM.LocalVars[first:], parts)
			}
			return isMatch
		})
		for i, part := range patterns {
			u.pattern(part, first+i, failed, captured)
		}
	}
	switch p := p.(type) {
	case *syntax.MatchValue:
		destructure([]syntax.Expr{p.Value}, nil, func(v o.Value, in []o.Value) ([]o.Value, bool) { return nil, t.Test(o.Eq, v, in[0]) })
	case *syntax.MatchSingleton:
		destructure([]syntax.Expr{p.Value}, nil, func(v o.Value, in []o.Value) ([]o.Value, bool) { return nil, o.Is(v, in[0]) })
	case *syntax.MatchStar:
		u.capture(p.Name, subject, captured)
	case *syntax.MatchAs:
		if p.Pattern != nil {
			u.pattern(p.Pattern, subject, failed, captured)
		}
		u.capture(p.Name, subject, captured)
	case *syntax.MatchOr:
		matched := u.newLabel()
		for _, alternative := range p.Patterns {
			next := u.newLabel()
			u.pattern(alternative, subject, next, captured)
			u.jump(matched)
			u.mark(next)
		}
		u.jump(failed)
		u.mark(matched)
	case *syntax.MatchSequence:
		shape := shapeOf(p.Patterns)
		destructure(nil, p.Patterns, func(v o.Value, _ []o.Value) ([]o.Value, bool) { return shape.split(t, v) })
	case *syntax.MatchMapping:
		patterns, hasRest := p.Patterns, p.Rest != ""
		if hasRest {
			patterns = append(slices.Clone(patterns), &syntax.MatchStar{PatternSpan: p.PatternSpan, Name: p.Rest})
		}
		destructure(p.Keys, patterns, func(v o.Value, keys []o.Value) ([]o.Value, bool) { return splitMapping(t, v, keys, hasRest) })
	case *syntax.MatchClass:
		positional, keywords := len(p.Patterns), p.KeywordNames
		destructure([]syntax.Expr{p.Class}, slices.Concat(p.Patterns, p.KeywordPatterns), func(v o.Value, in []o.Value) ([]o.Value, bool) {
			return splitInstance(t, v, in[0], positional, keywords)
		})
	}
}

// sequenceShape is what a sequence pattern needs of its subject.
type sequenceShape struct {
	// star is the position of the starred pattern, or -1. isWanted is false for each wildcard.
	star     int
	isWanted []bool
}

func shapeOf(patterns []syntax.Pattern) sequenceShape {
	shape := sequenceShape{star: -1}
	for i, p := range patterns {
		isWanted := true
		switch p := p.(type) {
		case *syntax.MatchStar:
			shape.star, isWanted = i, p.Name != ""
		case *syntax.MatchAs:
			isWanted = p.Name != "" || p.Pattern != nil
		}
		shape.isWanted = append(shape.isWanted, isWanted)
	}
	return shape
}

func isAbstract(t *o.Thread, v o.Value, name string) bool {
	return t.IsInstance(v, t.GetAttr(t.Env.Import("collections.abc"), name))
}

func isSequence(t *o.Thread, v o.Value) bool {
	switch o.Unwrap(v).(type) {
	case *o.List, *o.Tuple:
		return true
	case *o.Str, o.Bytes, *o.ByteArray, *o.Dict, o.Int, o.Float, o.Bool:
		return false
	}
	return !o.IsNone(v) && isAbstract(t, v, "Sequence")
}

func (s sequenceShape) split(t *o.Thread, v o.Value) ([]o.Value, bool) {
	count := len(s.isWanted)
	if !isSequence(t, v) {
		return nil, false
	}
	if s.star < 0 && t.Len(v) != count || s.star >= 0 && count > 1 && t.Len(v) < count-1 {
		return nil, false
	}
	switch {
	case !slices.Contains(s.isWanted, true):
		return nil, true
	case s.star < 0:
		return t.Unpack(v, count), true
	case s.isWanted[s.star]:
		return unpackAround(t, v, s.star, count-s.star-1), true
	}
	// With *_, a long sequence is never copied.
	parts := make([]o.Value, count)
	for i, isWanted := range s.isWanted {
		if isWanted && i < s.star {
			parts[i] = t.GetItem(v, o.Int(i))
		} else if isWanted {
			parts[i] = t.GetItem(v, o.Int(t.Len(v)-count+i))
		}
	}
	return parts, true
}

func isMapping(t *o.Thread, v o.Value) bool {
	switch o.Unwrap(v).(type) {
	case *o.Dict, *o.MappingProxy:
		return true
	case *o.List, *o.Tuple, *o.Str, o.Int, o.Float, o.Bool:
		return false
	}
	return !o.IsNone(v) && isAbstract(t, v, "Mapping")
}

func splitMapping(t *o.Thread, v o.Value, keys []o.Value, hasRest bool) (parts []o.Value, isMatch bool) {
	if !isMapping(t, v) || len(keys) > 0 && t.Len(v) < len(keys) {
		return nil, false
	}
	seen, missing := o.NewSet(), o.NewInstance(o.ObjectClass, nil)
	for _, key := range keys {
		if seen.Contains(t, key) {
			panic(o.ValueError.Errorf("mapping pattern checks duplicate key (%s)", t.Repr(key)))
		}
		seen.Add(t, key)
		part := t.CallMethod(v, "get", key, missing)
		if o.Is(part, missing) {
			return nil, false
		}
		parts = append(parts, part)
	}
	if hasRest {
		rest := o.NewDict()
		rest.Update(t, v)
		for _, key := range keys {
			rest.Delete(t, key)
		}
		parts = append(parts, rest)
	}
	return parts, true
}

// matchesItself reports whether the class's one positional pattern takes the whole subject, as in str(name).
func matchesItself(class *o.Class) bool {
	return slices.ContainsFunc([]*o.Class{
		o.IntClass, o.FloatClass, o.StrClass, o.BytesClass, o.ByteArrayClass,
		o.ListClass, o.TupleClass, o.DictClass, o.SetClass, o.FrozenSetClass,
	}, class.IsSubclass)
}

func splitInstance(t *o.Thread, v, called o.Value, positional int, keywords []string) (parts []o.Value, isMatch bool) {
	class, ok := called.(*o.Class)
	if !ok {
		panic(o.TypeError.Errorf("called match pattern must be a class"))
	}
	if !t.IsInstance(v, class) {
		return nil, false
	}
	var names []string
	if positional > 0 {
		declared := t.LookupAttr(class, "__match_args__")
		if declared == nil && matchesItself(class) {
			checkPatternCount(class, 1, positional)
			parts = append(parts, v)
		} else {
			names = positionalNames(class, declared, positional)
		}
	}
	names = append(names, keywords...)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			panic(o.TypeError.Errorf("%s() got multiple sub-patterns for attribute '%s'", class.Name, name))
		}
		part := t.LookupAttr(v, name)
		if part == nil {
			return nil, false
		}
		parts = append(parts, part)
	}
	return parts, true
}

func positionalNames(class *o.Class, declared o.Value, count int) (names []string) {
	if declared == nil {
		declared = o.EmptyTuple
	}
	tuple, ok := declared.(*o.Tuple)
	if !ok {
		panic(o.TypeError.Errorf("%s.__match_args__ must be a tuple (got %s)", class.Name, o.TypeName(declared)))
	}
	checkPatternCount(class, len(tuple.Items), count)
	for _, item := range tuple.Items[:count] {
		name, ok := item.(*o.Str)
		if !ok {
			panic(o.TypeError.Errorf("__match_args__ elements must be strings (got %s)", o.TypeName(item)))
		}
		names = append(names, name.String())
	}
	return names
}

func checkPatternCount(class *o.Class, allowed, given int) {
	noun := "sub-patterns"
	if allowed == 1 {
		noun = "sub-pattern"
	}
	if given > allowed {
		panic(o.TypeError.Errorf("%s() accepts %d positional %s (%d given)", class.Name, allowed, noun, given))
	}
}
