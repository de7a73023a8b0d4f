package object

import "fmt"

// Members returns the exceptions of a group, or nil if e is no group.
func (e *Exception) Members() []*Exception {
	tuple, ok := e.Field("exceptions").(*Tuple)
	if !ok || !e.Is(BaseExceptionGroup) {
		return nil
	}
	members := make([]*Exception, len(tuple.Items))
	for i, item := range tuple.Items {
		members[i] = item.(*Exception)
	}
	return members
}

// NewGroup is BaseExceptionGroup(message, members).
func (t *Thread) NewGroup(message string, members []*Exception) *Exception {
	return t.ExceptionFrom(t.Call(BaseExceptionGroup, NewStr(message), NewList(ValuesOf(members))))
}

func newGroup(t *Thread, class *Class, a []Value) Value {
	stringMember("BaseExceptionGroup.__new__() argument 1 must be str, not %s", a[0])
	if _, isDict := As[*Dict](a[1]); isDict || ClassOf(a[1]).Lookup("__getitem__") == nil {
		panic(TypeError.Errorf("second argument (exceptions) must be a sequence"))
	}
	members := t.Collect(a[1])
	if len(members) == 0 {
		panic(ValueError.Errorf("second argument (exceptions) must be a non-empty sequence"))
	}
	hasBase := false
	for i, member := range members {
		if _, ok := member.(*Exception); !ok {
			panic(ValueError.Errorf("Item %d of second argument (exceptions) is not an exception", i))
		}
		hasBase = hasBase || !IsInstance(member, ExceptionClass)
	}
	switch {
	case hasBase && class == ExceptionGroup:
		panic(TypeError.Errorf("Cannot nest BaseExceptions in an ExceptionGroup"))
	case hasBase && class.IsSubclass(ExceptionClass):
		panic(TypeError.Errorf("Cannot nest BaseExceptions in '%s'", class.Name))
	case !hasBase && class == BaseExceptionGroup:
		class = ExceptionGroup
	}
	group := class.New(a...)
	group.setFields([]Value{a[0], TupleOf(members)}, "message", "exceptions")
	return group
}

// Split parts an exception into what matches and the rest, keeping the shape of groups. Either may be nil.
func (t *Thread) Split(e *Exception, matches func(*Exception) bool) (matched, rest *Exception) {
	if matches(e) {
		return e, nil
	}
	members := e.Members()
	if members == nil {
		return nil, e
	}
	var matching, others []Value
	t.Enter(" in exceptiongroup_split_recursive")
	for _, member := range members {
		in, out := t.Split(member, matches)
		if in != nil {
			matching = append(matching, in)
		}
		if out != nil {
			others = append(others, out)
		}
	}
	t.Leave()
	return t.derive(e, matching), t.derive(e, others)
}

func (t *Thread) derive(group *Exception, members []Value) *Exception {
	if len(members) == 0 {
		return nil
	}
	part, ok := t.CallMethod(group, "derive", NewList(members)).(*Exception)
	if !ok || !part.Is(BaseExceptionGroup) {
		panic(TypeError.Errorf("derive must return an instance of BaseExceptionGroup"))
	}
	part.Traceback, part.Context, part.Cause = group.Traceback, group.Context, group.Cause
	part.SuppressContext = true // as whenever a cause is set
	if notes := t.LookupAttr(group, "__notes__"); notes != nil {
		t.SetAttr(part, "__notes__", NewList(t.Collect(notes)))
	}
	return part
}

func (t *Thread) splitCondition(condition Value) func(*Exception) bool {
	if _, isClass := condition.(*Class); !isClass && IsCallable(condition) {
		return func(e *Exception) bool { return t.Truth(t.Call(condition, e)) }
	}
	if t.Try(func() { BaseException.New().Matches(condition) }) != nil {
		panic(TypeError.Errorf("expected an exception type, a tuple of exception types, or a callable (other than a class)"))
	}
	return func(e *Exception) bool { return e.Matches(condition) }
}

func init() {
	BaseExceptionGroup.Define(func(c *Class) {
		Constructor(c, "BaseExceptionGroup(message, exceptions, /)", newGroup)
		for _, name := range []string{"message", "exceptions"} {
			Getter(c, name, func(_ *Thread, e *Exception) Value { return e.Field(name) })
		}
		Method(c, "__str__()", func(t *Thread, e *Exception, _ []Value) Value {
			count := len(e.Members())
			return NewStr(fmt.Sprintf("%s (%d sub-exception%s)", t.Str(OrNone(e.Field("message"))), count, plural(count)))
		})
		Method(c, "derive(exceptions, /)", func(t *Thread, e *Exception, a []Value) Value {
			return t.Call(BaseExceptionGroup, OrNone(e.Field("message")), a[0])
		})
		Method(c, "split(condition, /)", func(t *Thread, e *Exception, a []Value) Value {
			matched, rest := t.Split(e, t.splitCondition(a[0]))
			return NewTuple(ExceptionOrNone(matched), ExceptionOrNone(rest))
		})
		Method(c, "subgroup(condition, /)", func(t *Thread, e *Exception, a []Value) Value {
			matched, _ := t.Split(e, t.splitCondition(a[0]))
			return ExceptionOrNone(matched)
		})
	})
}
