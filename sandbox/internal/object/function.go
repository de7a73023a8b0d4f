package object

import "fmt"

// The classes of functions written in Python.
var (
	FunctionClass = NewClass("function").Final().WithDict()
	MethodClass   = NewClass("method").Final()
)

// Function is a function written in Python.
type Function struct {
	Attributes
	Code           *Code
	Name, QualName string
	Closure        []*Cell
	// Defaults belong to the last positional parameters.
	Defaults []Value
	// KeywordDefaults and Annotations may be nil.
	KeywordDefaults, Annotations *Dict
}

func (*Function) Type() *Type { return FunctionClass.AsType() }

func (t *Thread) callFunction(function *Function, first Value, args []Value, names []string) Value {
	if t.hooks.isTracing {
		function = t.tracedFunction(function)
	}
	f := function.Code.newFrame()
	function.prepare(f.VM.LocalVars, first, args, names)
	if f.Code.Kind == PlainCode {
		return t.run(f)
	}
	result := newGenerator(f, function.Name, function.QualName)
	if t.Frame != nil {
		g := f.generator
		g.caller, g.callOffset, g.callNesting = t.Frame, t.Frame.VM.Lasti, int32(t.nesting)
	}
	if f.Code.Kind == CoroutineCode || f.Code.HasCleanup {
		t.watch(f.generator)
	}
	return result
}

// prepare fills the empty slots of a call with its arguments and cells.
func (f *Function) prepare(slots []Value, first Value, args []Value, names []string) {
	code, start := f.Code, 0
	if first != nil {
		start = 1
	}
	if count := start + len(args); count == code.Signature.Positional && count == len(code.Signature.Names) && len(names) == 0 {
		if first != nil {
			slots[0] = first
		}
		copyFew(slots[start:], args)
	} else {
		code.Signature.bind(f, slots, first, args, names)
		f.fillDefaults(slots)
	}
	if len(code.CellSlots)+len(code.FreeSlots) > 0 {
		code.makeCells(slots, f.Closure)
	}
}

func (f *Function) fillDefaults(slots []Value) {
	s := &f.Code.Signature
	isComplete := true
	for slot, name := range s.Names {
		if slots[slot] != nil {
			continue
		}
		if fromEnd := s.Positional - slot; fromEnd > 0 && fromEnd <= len(f.Defaults) {
			slots[slot] = f.Defaults[len(f.Defaults)-fromEnd]
		} else if fromEnd <= 0 && f.KeywordDefaults != nil {
			slots[slot] = f.KeywordDefaults.GetString(name)
		}
		isComplete = isComplete && slots[slot] != nil
	}
	if !isComplete {
		panic(s.missingArguments(f.QualName, func(slot int) bool { return slots[slot] == nil }))
	}
}

func (f *Function) callName() string { return f.QualName }

func (f *Function) tooManyPositional(given, keywordOnlyGiven int) *Exception {
	most := f.Code.Signature.Positional
	return surplusArguments(f.QualName, max(0, most-len(f.Defaults)), most, given, keywordOnlyGiven)
}

func (f *Function) repeatedArgument(name string, _ int) *Exception {
	return TypeError.Errorf("%s() got multiple values for argument '%s'", f.QualName, name)
}

func defineFunction(c *Class) {
	defineGet(c)
	defineCall(c)
	DictAttribute(c)
	Method(c, "__repr__()", func(t *Thread, f *Function, _ []Value) Value {
		return NewStr(fmt.Sprintf("<function %s at %s>", f.QualName, t.Address(f)))
	})
	textProperty(c, "__name__", func(f *Function) *string { return &f.Name })
	textProperty(c, "__qualname__", func(f *Function) *string { return &f.QualName })
	overridable(c, "__doc__", func(f *Function) Value { return f.Code.Docstring() })
	overridable(c, "__module__", func(f *Function) Value { return f.Code.Globals.GetString("__name__") })
	overridable(c, "__type_params__", func(*Function) Value { return EmptyTuple })
	Constructor(c, "function(code, globals, name=None, argdefs=None, closure=None, kwdefaults=None)", newFunction)
	Property(c, "__code__", func(_ *Thread, f *Function) Value { return f.Code }, setCode)
	Getter(c, "__builtins__", func(t *Thread, _ *Function) Value { return t.Env.Import("builtins").Dict() })
	Getter(c, "__globals__", func(_ *Thread, f *Function) Value { return f.Code.Globals })
	Getter(c, "__closure__", func(_ *Thread, f *Function) Value { return tupleOrNone(ValuesOf(f.cells())) })
	Property(c, "__defaults__", func(_ *Thread, f *Function) Value { return tupleOrNone(f.Defaults) },
		func(_ *Thread, f *Function, v Value) { f.Defaults = defaultsFrom(v) })
	Property(c, "__kwdefaults__", func(_ *Thread, f *Function) Value {
		if f.KeywordDefaults == nil {
			return None
		}
		return f.KeywordDefaults
	}, func(_ *Thread, f *Function, v Value) { f.KeywordDefaults = optionalDict("__kwdefaults__", v) })
	Property(c, "__annotations__", func(_ *Thread, f *Function) Value {
		if f.Annotations == nil {
			f.Annotations = NewDict()
		}
		return f.Annotations
	}, func(_ *Thread, f *Function, v Value) { f.Annotations = optionalDict("__annotations__", v) })
}

// cells leaves out a __class__ that a deferred body turns out not to need.
func (f *Function) cells() []*Cell {
	if len(f.Closure) == 0 {
		return nil
	}
	return f.Closure[:len(f.Code.Complete().FreeSlots)]
}

func newFunction(t *Thread, _ *Class, a []Value) Value {
	given, globals, name, defaults, closure, keywordDefaults := a[0], a[1], a[2], a[3], a[4], a[5]
	code, ok := given.(*Code)
	if !ok {
		panic(TypeError.Errorf("function() argument 'code' must be code, not %s", TypeName(given)))
	}
	variables, ok := As[*Dict](globals)
	if !ok {
		panic(TypeError.Errorf("function() argument 'globals' must be dict, not %s", TypeName(globals)))
	}
	f := &Function{
		Code: functionCode(code, variables), Name: code.Name, QualName: code.QualName,
		Defaults: defaultsFrom(defaults), KeywordDefaults: optionalDict("kwdefaults", keywordDefaults),
	}
	if !IsNone(name) {
		f.Name = Text(name, "function() argument 'name'")
	}
	if !IsNone(closure) {
		for item := range t.Each(closure) {
			cell, ok := item.(*Cell)
			if !ok {
				panic(TypeError.Errorf("arg 5 (closure) expected cell, found %s", TypeName(item)))
			}
			f.Closure = append(f.Closure, cell)
		}
	}
	if len(f.Closure) != len(f.Code.FreeSlots) {
		panic(ValueError.Errorf("%s requires closure of length %d, not %d", code.Name, len(f.Code.FreeSlots), len(f.Closure)))
	}
	return f
}

// functionCode refuses the code that only its own statement can run.
func functionCode(code *Code, globals *Dict) *Code {
	if !code.IsFunction && !code.IsTopLevel || code.IsComprehension {
		panic(Unsupported("a function made of the code of a class body or comprehension"))
	}
	return code.For(globals, false).Complete()
}

func setCode(t *Thread, f *Function, v Value) {
	code, ok := v.(*Code)
	if !ok {
		panic(TypeError.Errorf("__code__ must be set to a code object"))
	}
	code, f.Closure = functionCode(code, f.Code.Globals), f.cells()
	if len(code.FreeSlots) != len(f.Closure) {
		panic(ValueError.Errorf("%s() requires a code object with %d free vars, not %d", f.Name, len(f.Closure), len(code.FreeSlots)))
	}
	f.SetField("__doc__", t.GetAttr(f, "__doc__"))
	f.Code = code
}

// defaultsFrom reads what is assigned to __defaults__.
func defaultsFrom(v Value) []Value {
	if defaults, ok := As[*Tuple](v); ok {
		return defaults.Items
	}
	if !IsNone(v) {
		panic(TypeError.Errorf("__defaults__ must be set to a tuple object"))
	}
	return nil
}

func textProperty[T Value](c *Class, name string, field func(T) *string) {
	Property(c, name, func(_ *Thread, self T) Value { return NewStr(*field(self)) }, func(_ *Thread, self T, v Value) {
		text, ok := As[*Str](v)
		if !ok {
			panic(TypeError.Errorf("%s must be set to a string object", name))
		}
		*field(self) = text.text
	})
}

// overridable defines an attribute of functions that is computed until it is set.
func overridable(c *Class, name string, initial func(*Function) Value) {
	Property(c, name, func(_ *Thread, f *Function) Value {
		if v := f.Field(name); v != nil {
			return v
		}
		return OrNone(initial(f))
	}, func(_ *Thread, f *Function, v Value) { f.SetField(name, OrNone(v)) })
}

func tupleOrNone(items []Value) Value {
	if len(items) == 0 {
		return None
	}
	return TupleOf(items)
}

func optionalDict(name string, v Value) *Dict {
	dict, ok := As[*Dict](v)
	if !ok && !IsNone(v) {
		panic(TypeError.Errorf("%s must be set to a dict object", name))
	}
	return dict
}

// BoundMethod is a function with its first argument.
type BoundMethod struct{ Function, Self Value }

func (m *BoundMethod) Type() *Type {
	if native, ok := m.Function.(*Builtin); ok && native.owner != nil && !native.isPythonStyle {
		return BuiltinClass.AsType()
	}
	return MethodClass.AsType()
}

func defineMethod(c *Class) {
	defineCall(c)
	defineBoundIdentity(c)
	Constructor(c, "method(function, instance, /)", func(_ *Thread, _ *Class, a []Value) Value {
		if !IsCallable(a[0]) {
			panic(TypeError.Errorf("first argument must be callable"))
		}
		return &BoundMethod{Function: a[0], Self: a[1]}
	})
	Getter(c, "__func__", func(_ *Thread, m *BoundMethod) Value { return m.Function })
	Getter(c, "__doc__", func(t *Thread, m *BoundMethod) Value { return t.GetAttr(m.Function, "__doc__") })
	Method(c, "__getattr__(name, /)", func(t *Thread, m *BoundMethod, a []Value) Value {
		return t.GetAttr(m.Function, attributeName(a[0]))
	})
	Method(c, "__repr__()", func(t *Thread, m *BoundMethod, _ []Value) Value {
		name := "?"
		if qualified := t.LookupAttr(m.Function, "__qualname__"); qualified != nil {
			name = t.Str(qualified)
		} else if plain := t.LookupAttr(m.Function, "__name__"); plain != nil {
			name = t.Str(plain)
		}
		return NewStr("<bound method " + name + " of " + t.Repr(m.Self) + ">")
	})
}

// defineBoundIdentity makes two bindings of one function to one object equal.
func defineBoundIdentity(c *Class) {
	parts := func(v Value) (function, self Value) {
		if bound, ok := v.(*BoundMethod); ok {
			return bound.Function, bound.Self
		}
		return v, None
	}
	Getter(c, "__self__", func(_ *Thread, v Value) Value {
		_, self := parts(v)
		return self
	})
	Method(c, "__eq__(value, /)", func(_ *Thread, v Value, a []Value) Value {
		if ClassOf(a[0]) != c {
			return NotImplemented
		}
		function, self := parts(v)
		otherFunction, otherSelf := parts(a[0])
		return Bool(Is(function, otherFunction) && Is(self, otherSelf))
	})
	Method(c, "__hash__()", func(t *Thread, v Value, _ []Value) Value {
		function, self := parts(v)
		return Int(t.HashIdentity(function) ^ t.HashIdentity(self))
	})
}

func init() {
	FunctionClass.Define(defineFunction)
	MethodClass.Define(defineMethod)
}
