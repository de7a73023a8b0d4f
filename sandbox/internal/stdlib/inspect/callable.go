package inspect

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/enum"
)

// DescribeCall returns the parameters of a callable as its signature shows them, or "" if they are unknown.
func DescribeCall(t *o.Thread, callable o.Value) (text string) {
	t.Catch(o.ValueError, func() {
		text = (&signature{parameters: finder{thread: t, followsWrapped: true}.find(callable).parameters, returns: empty}).format(t, o.None)
	})
	return text
}

// finder works out how a callable is called.
type finder struct {
	thread         *o.Thread
	followsWrapped bool
	// keepsBound keeps the parameter that a method's or a class's first argument fills.
	keepsBound bool
	// scope has the globals and the locals for annotations that are text, or is nil to leave them so.
	scope []o.Value
}

const signatureOptions = ", *, follow_wrapped=True, globals=None, locals=None, eval_str=False)"

func fromCallable(t *o.Thread, a []o.Value) *signature {
	obj, followWrapped, globals, locals, evalStr := a[0], a[1], a[2], a[3], a[4]
	f := finder{thread: t, followsWrapped: t.Truth(followWrapped)}
	if t.Truth(evalStr) {
		f.scope = []o.Value{globals, locals}
	}
	return f.find(obj)
}

func (f finder) find(v o.Value) *signature {
	if !o.IsCallable(v) {
		panic(o.TypeError.Errorf("%s is not a callable object", f.thread.Repr(v)))
	}
	f.thread.Enter("")
	s := f.findCallable(v)
	f.thread.Leave()
	return s
}

func (f finder) findCallable(v o.Value) *signature {
	t := f.thread
	if bound, ok := v.(*o.BoundMethod); ok {
		return f.bound(bound.Function)
	}
	if given, ok := o.As[*signature](o.OrNone(t.LookupAttr(v, "__signature__"))); ok {
		return given
	}
	if inner := t.LookupAttr(v, "__wrapped__"); f.followsWrapped && inner != nil && !o.IsInstance(v, o.TypeClass) {
		return f.find(inner)
	}
	switch v := v.(type) {
	case *o.Function:
		return f.describe(v, v.Code.Signature, make([]o.Value, len(v.Code.Signature.Names)))
	case *o.Builtin:
		if partial := v.Traits[PartialMethodTrait]; partial != nil {
			return f.partialMethod(partial)
		}
		return f.builtin(Shown(v))
	case *o.Class:
		return f.class(v)
	}
	if isPartial(v) {
		return partialSignature(t, v, f.find(t.GetAttr(v, "func")))
	}
	return f.find(t.Bind(o.ClassOf(v).Lookup("__call__"), v, o.ClassOf(v)))
}

// bound drops the parameter that binding a function fills.
func (f finder) bound(function o.Value) *signature {
	s := f.find(function)
	if f.keepsBound || hidesFirstParameter(function) || len(s.parameters) > 0 && s.parameters[0].kind == varPositional {
		return s
	}
	if len(s.parameters) == 0 || s.parameters[0].kind > varPositional {
		panic(o.ValueError.Errorf("invalid method signature"))
	}
	return &signature{parameters: s.parameters[1:], returns: s.returns}
}

// hidesFirstParameter is true of a native constructor or class method, which doesn't declare its class.
func hidesFirstParameter(function o.Value) bool {
	native, isNative := function.(*o.Builtin)
	if !isNative || o.ClassOf(function) != o.BuiltinClass {
		return false
	}
	// A function of a module is bound only by hand, and one that is made for a class declares it.
	declared, _ := native.Parameters()
	return native.Module == "" && (len(declared.Names) == 0 || !slices.Contains([]string{"cls", "_cls", "self"}, declared.Names[0]))
}

// describe completes declared parameters with a function's defaults and annotations.
func (f finder) describe(function o.Value, declared o.Signature, defaults []o.Value) *signature {
	t, evaluate := f.thread, func(annotation o.Value) o.Value { return annotation }
	if f.scope != nil {
		evaluate = evaluator(t, function, f.scope[0], f.scope[1])
	}
	lookUp := func(attribute, name string) o.Value {
		if values, ok := t.LookupAttr(function, attribute).(*o.Dict); ok {
			return values.GetString(name)
		}
		return nil
	}
	if last, ok := t.LookupAttr(function, "__defaults__").(*o.Tuple); ok {
		count := min(len(last.Items), declared.Positional)
		copy(defaults[declared.Positional-count:], last.Items[len(last.Items)-count:])
	}
	s := &signature{returns: evaluate(or(lookUp("__annotations__", "return"), empty))}
	start, end := declared.KeywordOnly()
	for slot, name := range declared.Names {
		p := &parameter{name, varKeyword, or(defaults[slot], empty), evaluate(or(lookUp("__annotations__", name), empty))}
		switch {
		case slot < declared.PositionalOnly:
			p.kind = positionalOnly
		case slot < declared.Positional:
			p.kind = positionalOrKeyword
		case slot < start:
			p.kind = varPositional
		case slot < end:
			p.kind, p.fallback = keywordOnly, or(lookUp("__kwdefaults__", name), p.fallback)
		}
		s.parameters = append(s.parameters, p)
	}
	return s
}

// unrepresentable stands for a native function's default that is no value.
type unrepresentable struct{}

var unrepresentableClass = o.NewClass("inspect._unrepresentable").Final()

func (unrepresentable) Type() *o.Type { return unrepresentableClass.AsType() }

func init() {
	unrepresentableClass.Define(func(c *o.Class) {
		o.Method(c, "__repr__()", func(*o.Thread, o.Value, []o.Value) o.Value { return o.NewStr("<unrepresentable>") })
	})
}

func (f finder) builtin(b *o.Builtin) *signature {
	t := f.thread
	hasUnknownDefault := strings.Contains(b.Declaration(), "=?") && b.Traits["__annotations__"] == nil && b.Traits["__defaults__"] == nil
	if b.Declaration() == "" || hasUnknownDefault && !b.IsPythonStyle() {
		panic(o.ValueError.Errorf("no signature found for builtin %s", t.Repr(b)))
	}
	declared, defaults := b.Parameters()
	for slot, name := range declared.Names {
		if hasUnknownDefault && (strings.Contains(b.Declaration(), " "+name+"=?") || strings.Contains(b.Declaration(), "("+name+"=?")) {
			defaults[slot] = unrepresentable{}
		}
	}
	s := f.describe(b, declared, defaults)
	if o.ClassOf(b) == o.MethodDescriptorClass {
		self := &parameter{"self", positionalOnly, empty, empty}
		if b.IsPythonStyle() && declared.PositionalOnly == 0 {
			self.kind = positionalOrKeyword
		}
		s.parameters = slices.Insert(s.parameters, 0, self)
	}
	return s
}

func (f finder) class(class *o.Class) *signature {
	if o.IsInstance(class, enum.Meta) {
		return f.enumeration(class)
	}
	if call, ok := o.ClassOf(class).Lookup("__call__").(*o.Function); ok {
		return f.bound(call)
	}
	for _, base := range class.MRO[:len(class.MRO)-1] {
		for _, name := range []string{"__new__", "__init__"} {
			// A native class that takes any arguments says nothing by that: its __init__, or a later class's, may.
			if native, isNative := base.Own(name).(*o.Builtin); base.Own(name) == nil || isNative && native.Declaration() == "" {
				continue
			}
			if !base.IsHeap() && base.ModuleName() == "builtins" && !hasPlainSignature(base) {
				return f.noSignature(class)
			}
			return f.bound(f.thread.GetAttr(base, name))
		}
	}
	if !class.Inherits("__new__", o.ObjectClass) || !class.Inherits("__init__", o.ObjectClass) {
		return f.noSignature(class)
	}
	return &signature{returns: empty}
}

// enumeration is called to find a member, or if it has none, to make a new enumeration.
func (f finder) enumeration(class *o.Class) *signature {
	declaration := "def Enum(*values)"
	if !f.thread.Truth(f.thread.GetAttr(class, "__members__")) {
		declaration = "def Enum(new_class_name, /, names, *, module=None, qualname=None, type=None, start=1, boundary=None)"
	}
	return f.builtin(o.NewFunc(declaration, nil))
}

// hasPlainSignature is false of the builtin classes that are called in several ways.
func hasPlainSignature(class *o.Class) bool {
	return slices.Contains(strings.Fields("complex list memoryview property reversed tuple classmethod staticmethod"), class.Name)
}

func (f finder) noSignature(class *o.Class) *signature {
	panic(o.ValueError.Errorf("no signature found for builtin type %s", f.thread.Repr(class)))
}

// PartialMethodTrait holds the functools.partialmethod that a native method was made from.
const PartialMethodTrait = "partialmethod"

// partialMethod keeps the first parameter, since the arguments that it holds come after the instance.
func (f finder) partialMethod(partial o.Value) *signature {
	whole := f.find(f.thread.GetAttr(partial, "func"))
	if len(whole.parameters) == 0 || whole.parameters[0].kind >= varPositional {
		return partialSignature(f.thread, partial, whole)
	}
	s := partialSignature(f.thread, partial, &signature{parameters: whole.parameters[1:], returns: whole.returns})
	s.parameters = slices.Insert(s.parameters, 0, whole.parameters[0])
	return s
}

func partialSignature(t *o.Thread, partial o.Value, whole *signature) *signature {
	keywords := o.NewDict()
	keywords.Update(t, t.GetAttr(partial, "keywords"))
	var given *o.Dict
	if failure := t.Catch(o.TypeError, func() { given = whole.bind(t, t.Collect(t.GetAttr(partial, "args")), keywords.Copy(), true) }); failure != nil {
		panic(o.ValueError.Errorf("partial object %s has incorrect arguments", t.Repr(partial)).CausedBy(failure))
	}
	s, isPastKeyword := &signature{returns: whole.returns}, false
	for _, old := range whole.parameters {
		p := *old
		if value := keywords.GetString(p.name); value != nil && (p.kind == positionalOrKeyword || p.kind == keywordOnly) {
			p.fallback, isPastKeyword = value, isPastKeyword || p.kind == positionalOrKeyword
		} else if given.GetString(p.name) != nil && p.kind < varPositional || isPastKeyword && p.kind == varPositional {
			continue
		}
		if isPastKeyword && p.kind == positionalOrKeyword {
			p.kind = keywordOnly
		}
		s.parameters = append(s.parameters, &p)
	}
	return s
}
