package warnings

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// A filter is a tuple of an action, a pattern for the message, a category, a pattern or a name for the module, and a line.
const filterSize = 5

func (s *state) loadFilters() {
	m := s.module
	filters := o.NewList([]o.Value{o.NewTuple(o.NewStr("default"), o.None, o.DeprecationWarning, o.NewStr("__main__"), o.Int(0))})
	for _, category := range []*o.Class{o.DeprecationWarning, o.PendingDeprecationWarning, o.ImportWarning, o.ResourceWarning} {
		filters.Append(s.thread, o.NewTuple(o.NewStr("ignore"), o.None, category, o.None, o.Int(0)))
	}
	m.Set("filters", filters)
	m.Set("defaultaction", o.NewStr("default"))
	m.Set("onceregistry", o.NewDict())
	m.Func("def simplefilter(action, category=?, lineno=0, append=False)", func(t *o.Thread, a []o.Value) o.Value {
		action, category, lineno, goesLast := a[0], a[1], a[2], a[3]
		s.add(action, o.None, category, o.None, lineno, t.Truth(goesLast))
		return o.None
	})
	m.Func("def filterwarnings(action, message='', category=?, module='', lineno=0, append=False)", func(t *o.Thread, a []o.Value) o.Value {
		action, message, category, module, lineno, goesLast := a[0], a[1], a[2], a[3], a[4], a[5]
		s.add(action, pattern(t, message, ignoreCase), category, pattern(t, module, 0), lineno, t.Truth(goesLast))
		return o.None
	})
	m.Func("def resetwarnings()", func(*o.Thread, []o.Value) o.Value {
		s.filters().Items = nil
		s.version++
		return o.None
	})
	m.Func("_filters_mutated()", func(*o.Thread, []o.Value) o.Value {
		s.version++
		return o.None
	})
}

func (s *state) filters() *o.List {
	filters, isList := o.As[*o.List](s.thread.GetAttr(s.module, "filters"))
	if !isList {
		panic(o.ValueError.Errorf("warnings.filters must be a list"))
	}
	return filters
}

func categoryOf(v o.Value) *o.Class {
	class, ok := v.(*o.Class)
	if !ok || !class.IsSubclass(o.Warning) {
		panic(o.TypeError.Errorf("category must be a Warning subclass, not '%s'", o.TypeName(v)))
	}
	return class
}

const ignoreCase = 2 // re.IGNORECASE

func pattern(t *o.Thread, v o.Value, flags o.Int) o.Value {
	if o.Text(v, "a filter's pattern") == "" {
		return o.None
	}
	return t.CallMethod(t.Env.Import("re"), "compile", v, flags)
}

func (s *state) add(action, message, category, module, line o.Value, isLast bool) {
	t := s.thread
	if !slices.Contains([]string{"error", "ignore", "always", "all", "default", "module", "once"}, t.Str(action)) {
		panic(o.ValueError.Errorf("invalid action: %s", t.Repr(action)))
	}
	if t.Index(line) < 0 {
		panic(o.ValueError.Errorf("lineno must be an int >= 0"))
	}
	if category == nil {
		category = o.Warning
	} else if !o.IsInstance(category, o.TupleClass) {
		categoryOf(category)
	}
	filter, filters := o.NewTuple(action, message, category, module, line), s.filters()
	isPresent := t.Contains(filters, filter)
	if s.version++; !isLast {
		if isPresent {
			t.CallMethod(filters, "remove", filter)
		}
		t.CallMethod(filters, "insert", o.Int(0), filter)
	} else if !isPresent {
		filters.Append(t, filter)
	}
}

func (s *state) matches(pattern, text o.Value) bool {
	if o.IsInstance(pattern, o.StrClass) {
		return s.thread.Equal(pattern, text)
	}
	return o.IsNone(pattern) || s.thread.Truth(s.thread.CallMethod(pattern, "match", text))
}

func (s *state) actionFor(category *o.Class, text o.Value, from origin) string {
	t := s.thread
	for filter := range t.Each(s.filters()) {
		parts := t.Unpack(filter, filterSize)
		if line := t.Index(parts[4]); (line == 0 || line == from.line) && t.IsSubclass(category, parts[2]) &&
			s.matches(parts[1], text) && s.matches(parts[3], o.NewStr(from.module)) {
			return t.Str(parts[0])
		}
	}
	return t.Str(t.GetAttr(s.module, "defaultaction"))
}
