package object

// Call is function(args...).
func (t *Thread) Call(function Value, args ...Value) Value { return t.Invoke(function, nil, args, nil) }

// CallWith is function(*args, **keywords). keywords may be nil.
func (t *Thread) CallWith(function Value, args []Value, keywords *Dict) Value {
	if keywords == nil || keywords.Len() == 0 {
		return t.Invoke(function, nil, args, nil)
	}
	all := append(make([]Value, 0, len(args)+keywords.Len()), args...)
	names := make([]string, 0, keywords.Len())
	for key, value := range keywords.All() {
		name, ok := As[*Str](key)
		if !ok {
			panic(TypeError.Errorf("keywords must be strings"))
		}
		all, names = append(all, value), append(names, name.text)
	}
	return t.Invoke(function, nil, all, names)
}

// CallMethod is v.name(args...).
func (t *Thread) CallMethod(v Value, name string, args ...Value) Value {
	return t.Invoke(t.GetAttr(v, name), nil, args, nil)
}

// CallSpecial calls a method as operators do, from the class alone. It returns nil if there is none.
func (t *Thread) CallSpecial(v Value, name string, args ...Value) Value {
	member := ClassOf(v).Lookup(name)
	if member == nil {
		return nil
	}
	return t.InvokeMember(member, v, args, nil)
}

// InvokeMember calls a member of self's class, without making a bound method where it can.
func (t *Thread) InvokeMember(member, self Value, args []Value, names []string) Value {
	if b, ok := member.(*Builtin); ok && len(names) == 0 && len(args) < 3 && b.isFewMethod(self, len(args)) {
		var few [2]Value
		copyFew(few[:], args)
		return t.runFew(b, self, len(args), few[0], few[1], nil)
	}
	if takesSelf(member) {
		return t.Invoke(member, self, args, names)
	}
	t.Enter(whileCalling)
	result := t.Invoke(t.Bind(member, self, ClassOf(self)), nil, args, names)
	t.Leave()
	return result
}

func takesSelf(member Value) bool {
	switch member := member.(type) {
	case *Function:
		return true
	case *Builtin:
		return member.takesSelf()
	}
	return false
}

const whileCalling = " while calling a Python object"

// Invoke is the general call. first, unless nil, goes before args; the last len(names) of args
// are keyword arguments. Nothing keeps or changes args.
func (t *Thread) Invoke(function, first Value, args []Value, names []string) Value {
	switch function := function.(type) {
	case *Function:
		return t.callFunction(function, first, args, names)
	case *Builtin:
		return t.callBuiltin(function, first, args, names)
	case *BoundMethod:
		if written, ok := function.Function.(*Function); ok && first == nil {
			return t.callFunction(written, function.Self, args, names)
		}
	}
	t.Enter(whileCalling)
	var result Value
	if first == nil {
		result = t.callObject(function, args, names)
	} else {
		all := t.prepend(first, args)
		result = t.callObject(function, all, names)
		t.giveBack(all)
	}
	t.Leave()
	return result
}

func (t *Thread) prepend(first Value, args []Value) []Value {
	all := t.borrow(len(args) + 1)
	all[0] = first
	copy(all[1:], args)
	return all
}

func (t *Thread) callObject(callable Value, args []Value, names []string) Value {
	switch callable := callable.(type) {
	case *BoundMethod:
		return t.Invoke(callable.Function, callable.Self, args, names)
	case *Class:
		if ClassOf(callable) == TypeClass {
			return t.instantiate(callable, args, names)
		}
	}
	call := ClassOf(callable).Lookup("__call__")
	if call == nil {
		e := TypeError.Errorf("'%s' object is not callable", TypeName(callable))
		e.Subject = callable
		panic(e)
	}
	return t.InvokeMember(call, callable, args, names)
}

// IsCallable is callable(v).
func IsCallable(v Value) bool { return ClassOf(v).Lookup("__call__") != nil }

// SplitKeywords parts the arguments of a variadic function. keywords is nil when there are none.
func SplitKeywords(args []Value, names []string) (positional []Value, keywords *Dict) {
	positional = args[:len(args)-len(names)]
	if len(names) > 0 {
		keywords = NewDict()
		for i, name := range names {
			keywords.SetString(name, args[len(positional)+i])
		}
	}
	return positional, keywords
}
