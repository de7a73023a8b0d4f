package pickle

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/copyreg"
)

// batchSize bounds how many items a reader holds on its stack before adding them to their container.
const batchSize = 1000

type settings struct {
	t            *o.Thread
	write        o.Value
	protocol     int
	fixesImports bool
}

type pickler struct {
	o.Attributes
	settings
	output
	// memo numbers the objects written so far, by identity.
	memo map[o.Value]int
	// The hooks of a subclass, or nil.
	persistentID, reducerOverride, dispatchTable o.Value
}

func (*pickler) Type() *o.Type { return picklerClass.AsType() }

// newPickler takes protocol, fix_imports and buffer_callback, which has nothing to be called for. file may be nil.
func newPickler(t *o.Thread, file o.Value, options []o.Value) *pickler {
	protocol, fixesImports := options[0], options[1]
	p := &pickler{settings: settings{t: t, protocol: defaultProtocol, fixesImports: t.Truth(fixesImports)}, memo: map[o.Value]int{}}
	if protocol != o.None {
		p.protocol = t.Index(protocol)
	}
	if p.protocol < 0 {
		p.protocol = highestProtocol
	} else if p.protocol > highestProtocol {
		panic(o.ValueError.Errorf("pickle protocol must be <= %d", highestProtocol))
	}
	if file != nil {
		if p.write = t.LookupAttr(file, "write"); p.write == nil {
			panic(o.TypeError.Errorf("file must have a 'write' attribute"))
		}
	}
	return p
}

// dumps returns one pickle. self is the Pickler object, or nil.
func (p *pickler) dumps(v, self o.Value) o.Value {
	if t := p.t; self != nil {
		p.persistentID, p.reducerOverride = t.GetAttr(self, "persistent_id"), t.LookupAttr(self, "reducer_override")
		p.dispatchTable = t.LookupAttr(self, "dispatch_table")
	}
	p.output = output{done: p.t.NewBuilder(), isFramed: p.protocol >= 4}
	if p.protocol >= 2 {
		p.op(opProto, byte(p.protocol))
		p.endFrame(false)
	}
	p.save(v)
	p.op(opStop)
	p.endFrame(p.isFramed)
	return o.Bytes(p.done.String())
}

func (p *pickler) remember(v o.Value) {
	const bytesPerEntry = 64
	index := len(p.memo)
	p.t.Reserve(index, bytesPerEntry)
	if p.memo[v] = index; p.protocol >= 4 {
		p.op(opMemoize)
	} else {
		p.indexed(opPut, opBinPut, opLongBinPut, index)
	}
}

// recall writes a reference to an object, if it has been written.
func (p *pickler) recall(v o.Value) bool {
	index, ok := p.memo[v]
	if ok {
		p.indexed(opGet, opBinGet, opLongBinGet, index)
	}
	return ok
}

// settle ends an object whose parts come first. If a cycle has written it among them, that one takes its place.
func (p *pickler) settle(v o.Value) {
	if _, isWritten := p.memo[v]; isWritten {
		p.op(opPop)
		p.recall(v)
	} else {
		p.remember(v)
	}
}

func (p *pickler) save(v o.Value) {
	id := o.None
	if p.persistentID != nil {
		id = p.t.Call(p.persistentID, v)
	}
	switch {
	case id == o.None:
		p.saveValue(v)
	case p.protocol == 0:
		p.line(opPersistentID, codec.Encode(p.t, p.t.Str(id), "ascii", "strict"))
	default:
		p.saveValue(id)
		p.op(opBinPersistentID)
	}
}

func (p *pickler) saveValue(v o.Value) {
	if p.t.Tick(); len(p.frame) >= frameSize {
		p.endFrame(p.isFramed)
	}
	switch v := v.(type) {
	case o.Int, *o.BigInt:
		p.saveInt(v)
	case o.Float:
		p.saveFloat(v)
	case o.Bool:
		p.saveBool(v)
	default:
		if v == o.None {
			p.op(opNone)
		} else if !p.recall(v) {
			p.t.Enter(" while pickling an object")
			p.saveUnseen(v)
			p.t.Leave()
		}
	}
}

func (p *pickler) saveUnseen(v o.Value) {
	switch native := v.(type) {
	case *o.Str:
		p.saveStr(native.String())
		p.remember(v)
	case o.Bytes:
		p.saveBytes(string(native))
		p.remember(v)
	case *o.Tuple:
		p.saveTuple(native)
	case *o.List:
		p.open(v, opEmptyList, opList)
		p.addAll(p.t.Iter(v), opAppend, opAppends, p.save)
	case *o.Dict:
		p.open(v, opEmptyDict, opDict)
		p.addAll(p.t.Iter(p.t.CallMethod(v, "items")), opSetItem, opSetItems, p.savePair)
	case *o.Set:
		p.saveSet(native)
	case *o.ByteArray:
		if p.protocol >= 5 {
			p.counted(opByteArray8, 8, string(native.Data))
		} else {
			p.call(o.ByteArrayClass, o.NewTuple(o.Bytes(native.Data)))
		}
		p.remember(v)
	default:
		p.saveObject(v)
	}
}

func (p *pickler) open(v o.Value, empty, fromMark byte) {
	if p.protocol == 0 {
		p.op(opMark, fromMark)
	} else {
		p.op(empty)
	}
	p.remember(v)
}

// addAll adds items to the container on the stack. one adds a single item, or is 0 if no opcode does.
func (p *pickler) addAll(items o.Iterator, one, many byte, save func(o.Value)) {
	for item := items.Next(p.t); item != nil; {
		next := items.Next(p.t)
		if one != 0 && (next == nil || p.protocol == 0) {
			save(item)
			p.op(one)
			item = next
			continue
		}
		p.op(opMark)
		save(item)
		item = next
		for count := 1; item != nil && count < batchSize; item, count = items.Next(p.t), count+1 {
			save(item)
		}
		p.op(many)
	}
}

func (p *pickler) savePair(v o.Value) {
	pair, ok := o.As[*o.Tuple](v)
	if !ok || len(pair.Items) != 2 {
		panic(o.TypeError.Errorf("dict items iterator must return 2-tuples"))
	}
	p.save(pair.Items[0])
	p.save(pair.Items[1])
}

func (p *pickler) saveMarked(items []o.Value, code byte) {
	p.op(opMark)
	for _, item := range items {
		p.save(item)
	}
	p.op(code)
}

func (p *pickler) saveTuple(tuple *o.Tuple) {
	switch count := len(tuple.Items); {
	case count == 0 && p.protocol > 0:
		p.op(opEmptyTuple)
	case count > 3 || p.protocol < 2:
		p.saveMarked(tuple.Items, opTuple)
	default:
		for _, item := range tuple.Items {
			p.save(item)
		}
		p.op(opTuple1 + byte(count-1))
	}
	if len(tuple.Items) > 0 {
		p.settle(tuple)
	}
}

func (p *pickler) saveSet(set *o.Set) {
	switch {
	case p.protocol < 4:
		p.call(o.ClassOf(set), o.NewTuple(o.NewList(p.t.Collect(set))))
		p.settle(set)
	case set.IsFrozen:
		p.saveMarked(p.t.Collect(set), opFrozenSet)
		p.settle(set)
	default:
		p.open(set, opEmptySet, 0)
		p.addAll(p.t.Iter(set), 0, opAddItems, p.save)
	}
}

func (p *pickler) call(function o.Value, args *o.Tuple) {
	p.save(function)
	p.save(args)
	p.op(opReduce)
}

func (p *pickler) saveObject(v o.Value) {
	t, recipe := p.t, o.NotImplemented
	if p.reducerOverride != nil {
		recipe = t.Call(p.reducerOverride, v)
	}
	if recipe == o.NotImplemented {
		recipe = p.reduction(v)
	}
	if name, isName := o.As[*o.Str](recipe); isName {
		p.saveGlobal(v, name.String())
	} else if parts, ok := o.As[*o.Tuple](recipe); ok {
		p.saveReduced(v, parts.Items)
	} else {
		panic(picklingError.Errorf("__reduce__ must return a string or tuple"))
	}
}

// reduction is a recipe, or a global's name, where an empty one stands for the object's own.
func (p *pickler) reduction(v o.Value) o.Value {
	t := p.t
	for _, singleton := range [...]o.Value{o.None, o.Ellipsis, o.NotImplemented} {
		if v == o.Value(o.ClassOf(singleton)) {
			return o.NewTuple(o.TypeClass, o.NewTuple(singleton))
		}
	}
	reducer := copyreg.Reducer(t, v)
	if p.dispatchTable != nil {
		reducer = nil
		t.Catch(o.KeyError, func() { reducer = t.GetItem(p.dispatchTable, o.ClassOf(v)) })
	}
	switch {
	case reducer != nil:
		return t.Call(reducer, v)
	case o.IsInstance(v, o.TypeClass) || o.IsInstance(v, o.FunctionClass):
		return o.EmptyStr
	}
	return t.CallMethod(v, "__reduce_ex__", o.Int(p.protocol))
}

func (p *pickler) saveReduced(v o.Value, parts []o.Value) {
	const mostParts = 6
	if len(parts) < 2 || len(parts) > mostParts {
		panic(picklingError.Errorf("tuple returned by __reduce__ must contain 2 through 6 elements"))
	}
	parts = slices.Concat(parts, slices.Repeat([]o.Value{o.None}, mostParts))
	function, state, items, pairs, setter := parts[0], parts[2], parts[3], parts[4], parts[5]
	args, isTuple := o.As[*o.Tuple](parts[1])
	if !o.IsCallable(function) {
		panic(picklingError.Errorf("first item of the tuple returned by __reduce__ must be callable"))
	} else if !isTuple {
		panic(picklingError.Errorf("second item of the tuple returned by __reduce__ must be a tuple"))
	}
	p.saveCreation(function, args)
	if p.settle(v); items != o.None {
		p.addAll(p.t.Iter(items), opAppend, opAppends, p.save)
	}
	if pairs != o.None {
		p.addAll(p.t.Iter(pairs), opSetItem, opSetItems, p.savePair)
	}
	if state != o.None && setter != o.None {
		p.call(setter, o.NewTuple(v, state))
		p.op(opPop)
	} else if state != o.None {
		p.save(state)
		p.op(opBuild)
	}
}

// saveCreation has opcodes of their own for two of copyreg's functions, which it knows by name.
func (p *pickler) saveCreation(function o.Value, args *o.Tuple) {
	name := p.t.Str(o.OrNone(p.t.LookupAttr(function, "__name__")))
	switch {
	case name == "__newobj__" && p.protocol >= 2 && len(args.Items) > 0:
		p.save(args.Items[0])
		p.save(o.NewTuple(args.Items[1:]...))
		p.op(opNewObj)
	case name == "__newobj_ex__" && p.protocol >= 4 && len(args.Items) == 3:
		for _, part := range args.Items {
			p.save(part)
		}
		p.op(opNewObjEx)
	default:
		p.call(function, args)
	}
}
