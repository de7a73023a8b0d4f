package codegen

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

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
	if dict, ok := v.(*o.Dict); ok && !hasRest && areDistinctTexts(keys) && !t.IsPlain {
		return valuesUnder(t, dict, keys)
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

func areDistinctTexts(keys []o.Value) bool {
	const mostCompared = 8
	for i, key := range keys {
		text, ok := key.(*o.Str)
		if !ok || i == mostCompared || slices.ContainsFunc(keys[:i], func(other o.Value) bool { return other.(*o.Str).String() == text.String() }) {
			return false
		}
	}
	return true
}

func valuesUnder(t *o.Thread, dict *o.Dict, keys []o.Value) (values []o.Value, hasAll bool) {
	values = make([]o.Value, len(keys))
	for i, key := range keys {
		if values[i] = dict.Get(t, key); values[i] == nil {
			return nil, false
		}
	}
	return values, true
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
