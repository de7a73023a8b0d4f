package codegen

import (
	"slices"

	"github.com/go-python/gpython/vm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/syntax"
)

// variable is where a name lives.
type variable struct {
	kind   variableKind
	slot   int
	global *o.GlobalCache
	name   *o.Str
	// isInNamespace means that a read tries the class body's or exec's namespace first.
	isInNamespace bool
}

type variableKind uint8

const (
	inLocal variableKind = iota
	inCell
	inGlobal
)

// variableOperand reads a variable, past any namespace.
func (u *unit) variableOperand(v variable) operand {
	t, slot, global := u.thread, v.slot, v.global
	switch v.kind {
	case inLocal:
		return operand{slot: uint(slot), read: func(f *o.Frame) o.Value { panic(f.Unbound(slot)) }}
	case inCell:
		return readOperand(func(f *o.Frame) o.Value {
			value := f.VM.LocalVars[slot].(*o.Cell).Value
			if value == nil {
				panic(f.Unbound(slot))
			}
			return value
		})
	}
	return readOperand(global.Reader(t))
}

func (u *unit) mangle(name string) string { return syntax.Mangle(u.scope.ClassName, name) }

// newSlot adds a slot to the frame; a temporary has no name. None is ever reused, since a
// finally body runs while the statements that it interrupted still need theirs.
func (u *unit) newSlot(name string) int {
	u.code.VM.Varnames = append(u.code.VM.Varnames, name)
	return len(u.code.VM.Varnames) - 1
}

// stash moves the top of the stack to a new temporary.
func (u *unit) stash() int {
	slot := u.newSlot("")
	u.storeSlot(slot)
	return slot
}

// storeSlot moves the top of the stack to a slot.
func (u *unit) storeSlot(slot int) {
	taken := u.takeBack()
	if taken == nil {
		u.emitArg(vm.STORE_FAST, slot)
		return
	}
	run := taken.run
	u.effect(taken.consumed, func(f *o.Frame) bool {
		v := run(f)
		f.VM.LocalVars[slot] = v
		return false
	})
}

// declare gives slots to the scope's variables, parameters first.
func (u *unit) declare(parameters []string) {
	u.slots = map[string]int{}
	names := parameters
	if u.code.IsFunction {
		names = slices.Concat(parameters, u.scope.Names)
	}
	for _, name := range slices.Concat(names, u.scope.FreeNames) {
		if _, isDeclared := u.slots[name]; isDeclared {
			continue
		}
		u.slots[name] = u.newSlot(name)
		if u.code.IsFunction && u.scope.Bindings[name] == syntax.Cell {
			u.code.CellSlots = append(u.code.CellSlots, u.slots[name])
		}
	}
	for _, name := range u.scope.FreeNames {
		u.code.FreeSlots = append(u.code.FreeSlots, u.slots[name])
	}
	if u.scope.SeesClass {
		u.classNamespace = u.newSlot("")
		u.code.FreeSlots = append(u.code.FreeSlots, u.classNamespace)
	}
	if u.scope.NeedsClassCell {
		u.classCell = u.newSlot("")
		u.code.CellSlots = append(u.code.CellSlots, u.classCell)
	}
}

// closureFor returns what gathers, in u's running frame, the cells that an inner scope carries.
func (u *unit) closureFor(inner *syntax.Scope) func(f *o.Frame) []*o.Cell {
	var slots []int
	for _, name := range inner.FreeNames {
		if inlined, ok := u.inlinedVariable(name); ok {
			slots = append(slots, inlined.slot)
		} else if name == "__class__" && u.scope.NeedsClassCell {
			slots = append(slots, u.classCell)
		} else {
			slots = append(slots, u.slots[name])
		}
	}
	seesThisClass := inner.SeesClass && !u.scope.SeesClass
	if inner.SeesClass && u.scope.SeesClass {
		slots = append(slots, u.classNamespace)
	}
	return func(f *o.Frame) []*o.Cell {
		cells := make([]*o.Cell, len(slots))
		for i, slot := range slots {
			cells[i] = f.VM.LocalVars[slot].(*o.Cell)
		}
		if seesThisClass {
			cells = append(cells, &o.Cell{Value: f.Namespace})
		}
		return cells
	}
}

func (u *unit) inlinedVariable(name string) (variable, bool) {
	for _, variables := range slices.Backward(u.inlined) {
		if variable, ok := variables[name]; ok {
			return variable, true
		}
	}
	return variable{}, false
}

func (u *unit) resolve(written string) variable {
	name := u.mangle(written)
	if inlined, ok := u.inlinedVariable(name); ok {
		return inlined
	}
	binding, isClass := u.scope.Bindings[name], u.scope.Kind == syntax.ClassScope
	switch {
	case binding == syntax.Local && u.code.IsFunction:
		return variable{kind: inLocal, slot: u.slots[name]}
	case binding == syntax.Cell && u.code.IsFunction:
		return variable{kind: inCell, slot: u.slots[name]}
	case binding == syntax.Free:
		return variable{kind: inCell, slot: u.slots[name], name: u.thread.Intern(name), isInNamespace: isClass || u.scope.SeesClass}
	}
	v := variable{kind: inGlobal, name: u.thread.Intern(name)}
	if u.caches[name] == nil {
		if u.caches == nil {
			u.caches = map[string]*o.GlobalCache{}
		}
		u.caches[name] = o.NewGlobalCache(u.globals, v.name)
	}
	v.global = u.caches[name]
	v.isInNamespace = binding != syntax.DeclaredGlobal &&
		(isClass || u.scope.SeesClass || u.hasLocals && u.scope.Kind == syntax.ModuleScope)
	return v
}

func (u *unit) loadName(name string) {
	t, v := u.thread, u.resolve(name)
	source := u.variableOperand(v)
	switch {
	case v.isInNamespace:
		seesClass, classNamespace := u.scope.SeesClass, u.classNamespace
		u.value(0, func(f *o.Frame) o.Value {
			namespace := f.Namespace
			if seesClass {
				namespace = f.Local(classNamespace)
			}
			if found := lookUp(t, namespace, v.name); found != nil {
				return found
			}
			return source.get(f)
		})
	case v.kind == inLocal && v.slot < shortArgLimit:
		u.emitArg(vm.LOAD_FAST, v.slot)
	case v.kind == inLocal:
		u.value(0, source.get)
	default:
		u.value(0, source.read)
	}
}

// lookUp reads a namespace, which may be any mapping. It returns nil for a missing name.
func lookUp(t *o.Thread, namespace, name o.Value) (found o.Value) {
	if dict, ok := namespace.(*o.Dict); ok {
		return dict.Get(t, name)
	}
	t.Catch(o.KeyError, func() { found = t.GetItem(namespace, name) })
	return found
}

// setter assigns to a target.
type setter func(f *o.Frame, value o.Value)

func (u *unit) setter(name string) setter {
	t, v := u.thread, u.resolve(name)
	slot, global := v.slot, v.global
	switch {
	case v.kind == inLocal:
		return func(f *o.Frame, value o.Value) { f.VM.LocalVars[slot] = value }
	case v.kind == inCell:
		return func(f *o.Frame, value o.Value) { f.VM.LocalVars[slot].(*o.Cell).Value = value }
	case v.isInNamespace:
		return func(f *o.Frame, value o.Value) { t.SetItem(f.Namespace, v.name, value) }
	}
	return func(_ *o.Frame, value o.Value) { global.Set(t, value) }
}

func (u *unit) storeName(name string) {
	v := u.resolve(name)
	if v.kind == inLocal {
		u.storeSlot(v.slot)
		return
	}
	source, consumed := u.destination()
	if t, global := u.thread, v.global; v.kind == inGlobal && !v.isInNamespace {
		u.effect(consumed, func(f *o.Frame) bool {
			global.Set(t, source.get(f))
			return false
		})
		return
	}
	set := u.setter(name)
	u.effect(consumed, func(f *o.Frame) bool {
		set(f, source.get(f))
		return false
	})
}

func (u *unit) deleteName(name string) {
	t, v, set := u.thread, u.resolve(name), u.setter(name)
	source := u.variableOperand(v)
	u.perform(0, func(f *o.Frame, _ []o.Value) {
		switch {
		case v.kind != inGlobal:
			source.get(f) // raises if it is unbound
			set(f, nil)
		case !v.isInNamespace:
			v.global.Delete(t)
		case t.Catch(o.KeyError, func() { t.DelItem(f.Namespace, v.name) }) != nil:
			panic(o.UndefinedName(v.name.String()))
		}
		t.ClearDeadSlots()
	})
}
