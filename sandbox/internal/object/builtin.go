package object

import (
	"fmt"
	"strings"
)

// The classes of native functions.
var (
	BuiltinClass          = NewClass("builtin_function_or_method").Final()
	MethodDescriptorClass = NewClass("method_descriptor").Final()
)

type builtinKind uint8

const (
	plainFunction builtinKind = iota
	instanceMethod
	classMethod
	// constructor is __new__: it takes the class first, but nothing binds it.
	constructor
)

// Builtin is a function written in Go.
//
// It is declared by a signature in Python's form, such as "split(sep=None, /, *rest, limit=-1, **options)",
// and receives one slot for each parameter, in the order written: a *Tuple for *rest, a *Dict for **options,
// and nil for a parameter whose default is "?". A method's self is not written. Defaults are None, booleans,
// numbers, (), and quoted text without escapes. With "def " in front, wrong calls get the messages of a
// function written in Python. "async def " also says that it returns a coroutine.
//
// The slice of slots is only lent: a closure must capture its values, never the slice.
type Builtin struct {
	Name, Doc, Module string
	// QualName, if set, names a function that is made for a heap class.
	QualName string
	// Traits holds those of functionTraits that it has, like a function written in Python.
	Traits map[string]Value
	// SetDefaults, if set, lets a snippet assign __defaults__ of a function that is its own.
	SetDefaults   func(defaults []Value)
	declaration   string
	owner         *Class
	kind          builtinKind
	isPythonStyle bool
	isAsync       bool
	signature     Signature
	defaults      []Value
	// least is the fewest positional arguments that make a whole call, or -1 if every call needs binding.
	least int
	// Bit n of fewCounts is set if n positional arguments, self included, make a whole call.
	fewCounts uint8
	shortcut  Shortcut
	run       func(t *Thread, self Value, a []Value) Value
	variadic  func(t *Thread, self Value, args []Value, names []string) Value
}

func newBuiltin(declaration string, kind builtinKind, run func(*Thread, Value, []Value) Value) *Builtin {
	b := &Builtin{kind: kind, run: run}
	declaration, b.isAsync = strings.CutPrefix(declaration, "async ")
	b.declaration, b.isPythonStyle = strings.CutPrefix(declaration, "def ")
	name, parameters, _ := strings.Cut(b.declaration, "(")
	b.Name = name
	b.signature, b.defaults = parseParameters(strings.TrimSuffix(parameters, ")"))
	for slot, fallback := range b.defaults {
		if fallback == nil {
			b.least = slot + 1
		}
	}
	if b.least > b.signature.Positional {
		b.least = -1
	}
	b.countFew()
	return b
}

// NewFunc returns a native function.
func NewFunc(signature string, run func(t *Thread, a []Value) Value) *Builtin {
	return newBuiltin(signature, plainFunction, func(t *Thread, _ Value, a []Value) Value { return run(t, a) })
}

// NewVariadicFunc returns a native function that takes its arguments as Invoke does, only lent.
func NewVariadicFunc(name string, run func(t *Thread, args []Value, names []string) Value) *Builtin {
	return &Builtin{Name: name, fewCounts: anyFew, variadic: func(t *Thread, _ Value, args []Value, names []string) Value {
		return run(t, args, names)
	}}
}

// NewMethod returns a native method that takes a self of any class, for a heap class or a decorator.
func NewMethod(signature string, run func(t *Thread, self Value, a []Value) Value) *Builtin {
	return newBuiltin(signature, instanceMethod, run)
}

func (c *Class) add(b *Builtin) *Builtin {
	b.owner = c
	c.Set(b.Name, b)
	return b
}

// receiver gives a method its self: the object itself if T is Value, else the T that it is or wraps.
func receiver[T Value](owner *Class, name string, self Value) T {
	native, ok := self.(T)
	if !ok {
		if native, ok = As[T](self); !ok {
			panic(wrongReceiver(owner, name, self))
		}
	}
	return native
}

// Method defines a method. T is the native type, which for an instance of a subclass is its payload;
// make it Value to get the object itself.
func Method[T Value](c *Class, signature string, run func(t *Thread, self T, a []Value) Value) *Builtin {
	if direct, ok := any(run).(func(*Thread, Value, []Value) Value); ok {
		return c.add(newBuiltin(signature, instanceMethod, direct))
	}
	var b *Builtin
	b = newBuiltin(signature, instanceMethod, func(t *Thread, self Value, a []Value) Value {
		return run(t, receiver[T](c, b.Name, self), a)
	})
	return c.add(b)
}

// VariadicMethod defines a method that takes its arguments as Invoke does, only lent.
func VariadicMethod[T Value](c *Class, name string, run func(t *Thread, self T, args []Value, names []string) Value) *Builtin {
	return c.add(&Builtin{Name: name, kind: instanceMethod, variadic: func(t *Thread, self Value, args []Value, names []string) Value {
		return run(t, receiver[T](c, name, self), args, names)
	}})
}

// ClassMethod defines a class method.
func ClassMethod(c *Class, signature string, run func(t *Thread, class *Class, a []Value) Value) *Builtin {
	return c.add(newBuiltin(signature, classMethod, func(t *Thread, self Value, a []Value) Value {
		return run(t, self.(*Class), a)
	}))
}

// StaticMethod defines a static method.
func StaticMethod(c *Class, signature string, run func(t *Thread, a []Value) Value) *Builtin {
	return c.add(NewFunc(signature, run))
}

// Constructor defines __new__, by a signature that bears the class's name. run returns the native
// value; for a subclass, that is then wrapped in an Instance.
func Constructor(c *Class, signature string, run func(t *Thread, class *Class, a []Value) Value) {
	b := newBuiltin(signature, constructor, func(t *Thread, self Value, a []Value) Value {
		return wrapFor(self.(*Class), c, run(t, self.(*Class), a))
	})
	b.owner = c
	c.Set("__new__", b)
}

// VariadicConstructor is Constructor for any arguments, as a class with its own __init__ needs.
func VariadicConstructor(c *Class, run func(t *Thread, class *Class, args []Value, names []string) Value) {
	c.add(&Builtin{Name: "__new__", kind: constructor, variadic: func(t *Thread, self Value, args []Value, names []string) Value {
		return wrapFor(self.(*Class), c, run(t, self.(*Class), args, names))
	}})
}

// wrapFor makes a new native value an instance of class.
func wrapFor(class, owner *Class, native Value) Value {
	if made := ClassOf(native); made == class || !owner.IsSubclass(made) || owner == TypeClass {
		return native
	}
	return &Instance{class: class, Payload: Unwrap(native)}
}

func (b *Builtin) Type() *Type {
	if b.kind == instanceMethod {
		return MethodDescriptorClass.AsType()
	}
	return BuiltinClass.AsType()
}

// Declaration is the signature as it was written, or "" for a variadic function.
func (b *Builtin) Declaration() string { return b.declaration }

// IsAsync reports whether it stands for an async function.
func (b *Builtin) IsAsync() bool { return b.isAsync }

// Parameters returns the declared parameters, less self, and their defaults: nil for none, or for "?".
func (b *Builtin) Parameters() (Signature, []Value) {
	defaults := make([]Value, len(b.defaults))
	for slot, fallback := range b.defaults {
		if fallback != leftOut {
			defaults[slot] = fallback
		}
	}
	return b.signature, defaults
}

// Owner is the class that a method belongs to, or nil.
func (b *Builtin) Owner() *Class { return b.owner }

// IsPythonStyle reports whether it stands for a function that CPython has in Python.
func (b *Builtin) IsPythonStyle() bool { return b.isPythonStyle }

// takesSelf is also true of a function that CPython has in Python, which becomes a method in any class.
func (b *Builtin) takesSelf() bool {
	return b.kind == instanceMethod || b.kind == plainFunction && b.isPythonStyle && b.owner == nil
}

func (b *Builtin) bind(instance Value, owner *Class) Value {
	switch {
	case b.kind == classMethod:
		return &BoundMethod{Function: b, Self: owner}
	case b.takesSelf() && instance != nil:
		return &BoundMethod{Function: b, Self: instance}
	}
	return b
}

func (t *Thread) callBuiltin(b *Builtin, self Value, args []Value, names []string) Value {
	if b.kind == plainFunction {
		if self != nil {
			all := t.prepend(self, args)
			result := t.callBuiltin(b, nil, all, names)
			t.giveBack(all)
			return result
		}
	} else {
		if self == nil {
			if len(args) == len(names) {
				panic(TypeError.Errorf("unbound method %s() needs an argument", b.qualName()))
			}
			self, args = args[0], args[1:]
		}
		if b.kind != instanceMethod || ClassOf(self) != b.owner {
			b.checkSelf(self)
		}
	}
	t.Enter(whileCalling)
	var slots []Value
	var result Value
	if b.variadic != nil {
		slots = t.borrow(len(args))
		copy(slots, args)
		result = b.variadic(t, self, slots, names)
	} else {
		slots = t.borrow(len(b.defaults))
		b.fill(slots, args, names)
		result = b.run(t, self, slots)
	}
	t.giveBack(slots)
	t.Leave()
	return result
}

func (b *Builtin) checkSelf(self Value) {
	if b.kind == instanceMethod {
		if b.owner != nil {
			checkReceiver(b.owner, b.Name, self)
		}
		return
	}
	class, ok := self.(*Class)
	if class == b.owner {
		return
	}
	switch owner := b.owner.MessageName; {
	case !ok:
		panic(TypeError.Errorf("%s.__new__(X): X is not a type object (%s)", owner(), TypeName(self)))
	case !class.IsSubclass(b.owner):
		panic(TypeError.Errorf("%s.__new__(%s): %s is not a subtype of %s", owner(), class.Name, class.Name, owner()))
	case b.kind == constructor && class == BoolClass && b.owner == IntClass:
		panic(TypeError.Errorf("int.__new__(bool) is not safe, use bool.__new__()"))
	}
}

func (b *Builtin) fill(slots, args []Value, names []string) {
	s := &b.signature
	if len(names) == 0 && b.least >= 0 && len(args) >= b.least && len(args) <= s.Positional {
		for slot := range slots {
			if slot < len(args) {
				slots[slot] = args[slot]
			} else if fallback := b.defaults[slot]; !isLeftOut(fallback) {
				slots[slot] = fallback
			}
		}
		return
	}
	if len(names) > 0 && b.isPositionalOnly() {
		panic(TypeError.Errorf("%s() takes no keyword arguments", b.fullName()))
	}
	if given := len(args) - len(names); given < min(b.requiredPositional(), s.PositionalOnly) && !b.isPythonStyle {
		panic(b.missingArgument(slots, given, given))
	}
	s.bind(b, slots, nil, args, names)
	for slot, given := range slots {
		if given == nil && b.defaults[slot] == nil {
			panic(b.missingArgument(slots, slot, len(args)-len(names)))
		}
	}
	for slot, given := range slots {
		if given == nil && b.defaults[slot] != leftOut {
			slots[slot] = b.defaults[slot]
		}
	}
}

func defineBuiltin(c *Class) {
	defineCall(c)
	forBuiltin := func(name string, get func(*Builtin) Value) {
		Getter(c, name, func(t *Thread, self Value) Value {
			if bound, ok := self.(*BoundMethod); ok {
				self = bound.Function
			}
			return get(self.(*Builtin))
		})
	}
	for _, name := range functionTraits {
		forBuiltin(name, func(b *Builtin) Value { return b.Traits[name] })
	}
	c.members["__defaults__"].(*nativeProperty).setter = setBuiltinDefaults
	forBuiltin("__name__", func(b *Builtin) Value { return NewStr(b.Name) })
	forBuiltin("__qualname__", func(b *Builtin) Value { return NewStr(b.qualName()) })
	forBuiltin("__doc__", func(b *Builtin) Value { return strOrNone(b.doc()) })
	forBuiltin("__module__", func(b *Builtin) Value { return strOrNone(b.Module) })
	Method(c, "__repr__()", func(t *Thread, self Value, _ []Value) Value {
		if bound, ok := self.(*BoundMethod); ok {
			return NewStr(fmt.Sprintf("<built-in method %s of %s object at %s>",
				bound.Function.(*Builtin).Name, TypeName(bound.Self), t.Address(bound.Self)))
		}
		b := self.(*Builtin)
		switch {
		case b.isPythonStyle || b.kind == instanceMethod && b.owner == nil:
			return NewStr(fmt.Sprintf("<function %s at %s>", b.qualName(), t.Address(b)))
		case b.kind == instanceMethod:
			return NewStr(fmt.Sprintf("<method '%s' of '%s' objects>", b.Name, b.owner.MessageName()))
		}
		return NewStr("<built-in function " + b.Name + ">")
	})
	if c == MethodDescriptorClass {
		defineGet(c)
	} else {
		defineBoundIdentity(c)
	}
}

func setBuiltinDefaults(_ *Thread, self, v Value) {
	b, ok := self.(*Builtin)
	if !ok || b.SetDefaults == nil {
		panic(Unsupported("setting __defaults__ of a native function"))
	}
	b.SetDefaults(defaultsFrom(v))
}

func strOrNone(text string) Value {
	if text == "" {
		return None
	}
	return NewStr(text)
}

// defineCall gives __call__ to a class whose instances Invoke knows.
func defineCall(c *Class) {
	VariadicMethod(c, "__call__", func(t *Thread, self Value, args []Value, names []string) Value {
		return t.Invoke(self, nil, args, names)
	})
}

func init() {
	BuiltinClass.Define(defineBuiltin)
	MethodDescriptorClass.Define(defineBuiltin)
}
