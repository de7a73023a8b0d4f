package pickle

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/codec"
	"github.com/periscope/periscope/sandbox/internal/stdlib/copyreg"
)

type unpickler struct {
	o.Attributes
	input
	memo     memo
	protocol int
}

func (*unpickler) Type() *o.Type { return unpicklerClass.AsType() }

// newUnpickler takes fix_imports, encoding, errors and buffers. file may be nil.
func newUnpickler(t *o.Thread, file o.Value, options []o.Value) *unpickler {
	fixesImports, encoding, errors := options[0], options[1], options[2]
	u := &unpickler{input: input{t: t, fixesImports: t.Truth(fixesImports)}}
	u.encoding, u.errors = codec.Arguments("load", encoding, errors)
	if file != nil {
		if u.read, u.readLine = t.LookupAttr(file, "read"), t.LookupAttr(file, "readline"); u.read == nil || u.readLine == nil {
			panic(o.TypeError.Errorf("file must have 'read' and 'readline' attributes"))
		}
	}
	return u
}

// memo keeps the usual indices, which count up from 0, in a slice.
type memo struct {
	inOrder []o.Value
	others  map[int]o.Value
}

func (m *memo) put(index int, v o.Value) {
	switch {
	case uint(index) < uint(len(m.inOrder)):
		m.inOrder[index] = v
	case index == len(m.inOrder) && m.others == nil:
		m.inOrder = append(m.inOrder, v)
	case m.others == nil:
		m.others = map[int]o.Value{index: v}
	default:
		m.others[index] = v
	}
}

func (m *memo) get(index int) o.Value {
	if uint(index) < uint(len(m.inOrder)) {
		return m.inOrder[index]
	}
	return m.others[index]
}

// machine runs one pickle.
type machine struct {
	*unpickler
	// self is the Unpickler object, whose methods may be overridden, or nil.
	self  o.Value
	stack o.List
	// marks holds the height of the stack at each MARK. Nothing below the last is in reach.
	marks []int
}

func (u *unpickler) load(self o.Value) o.Value {
	m := machine{unpickler: u, self: self}
	for u.protocol = 0; ; {
		if u.t.Tick(); !u.has(1) {
			panic(o.EOFError.Errorf("Ran out of input"))
		}
		code := u.take(1)[0]
		if code == opStop {
			return m.pop()
		}
		if v := u.constant(code); v != nil {
			m.push(v)
		} else if !m.moveItems(code) && !m.useMemo(code) && !m.makeObject(code) {
			m.control(code)
		}
	}
}

func (m *machine) push(v o.Value) { m.stack.Append(m.t, v) }

func (m *machine) height() int {
	if len(m.marks) == 0 {
		return len(m.stack.Items)
	}
	return len(m.stack.Items) - m.marks[len(m.marks)-1]
}

func (m *machine) require(count int) {
	if m.height() < count {
		panic(unpicklingError.Errorf("unpickling stack underflow"))
	}
}

func (m *machine) top() o.Value {
	m.require(1)
	return m.stack.Items[len(m.stack.Items)-1]
}

func (m *machine) pop() o.Value {
	v := m.top()
	m.stack.Items = m.stack.Items[:len(m.stack.Items)-1]
	return v
}

func (m *machine) popMany(count int) []o.Value {
	m.require(count)
	rest := len(m.stack.Items) - count
	items := slices.Clone(m.stack.Items[rest:])
	m.stack.Items = m.stack.Items[:rest]
	return items
}

func (m *machine) popToMark() []o.Value {
	if len(m.marks) == 0 {
		panic(unpicklingError.Errorf("could not find MARK"))
	}
	items := m.popMany(m.height())
	m.marks = m.marks[:len(m.marks)-1]
	return items
}

func (m *machine) control(code byte) {
	switch code {
	case opProto:
		if m.protocol = m.number(1); m.protocol > highestProtocol {
			panic(o.ValueError.Errorf("unsupported pickle protocol: %d", m.protocol))
		}
	case opFrame:
		if !m.has(m.number(8)) {
			panic(truncated())
		}
	case opMark:
		m.t.Reserve(len(m.marks), 8)
		m.marks = append(m.marks, len(m.stack.Items))
	case opPop:
		if m.height() == 0 && len(m.marks) > 0 {
			m.popToMark()
		} else {
			m.pop()
		}
	case opPopMark:
		m.popToMark()
	case opDup:
		m.push(m.top())
	case opExt1, opExt2, opExt4:
		panic(o.Unsupported("a pickle with copyreg's extension codes"))
	case opNextBuffer, opReadOnlyBuffer:
		panic(o.Unsupported("a pickle with out-of-band buffers"))
	default:
		panic(unpicklingError.Errorf("invalid load key, %s.", m.t.Repr(o.Bytes([]byte{code}))[1:]))
	}
}

// moveItems runs the opcodes that make or fill a container, and reports whether code is one.
func (m *machine) moveItems(code byte) bool {
	switch code {
	case opTuple:
		m.push(o.TupleOf(m.popToMark()))
	case opTuple1, opTuple2, opTuple3:
		m.push(o.TupleOf(m.popMany(int(code-opTuple1) + 1)))
	case opList:
		m.push(o.NewList(m.popToMark()))
	case opFrozenSet:
		m.push(m.t.Call(o.FrozenSetClass, o.TupleOf(m.popToMark())))
	case opDict:
		items := m.popToMark()
		m.push(o.NewDict())
		m.setItems(items)
	case opAppend:
		m.extend(m.popMany(1))
	case opAppends:
		m.extend(m.popToMark())
	case opSetItem:
		m.setItems(m.popMany(2))
	case opSetItems:
		m.setItems(m.popToMark())
	case opAddItems:
		for _, item := range m.popToMark() {
			m.t.CallMethod(m.top(), "add", item)
		}
	default:
		return false
	}
	return true
}

func (m *machine) extend(items []o.Value) {
	if list, ok := m.top().(*o.List); ok {
		m.t.Reserve(len(list.Items)+len(items), o.ValueSize)
		list.Items = append(list.Items, items...)
		return
	}
	if extend := m.t.LookupAttr(m.top(), "extend"); extend != nil {
		m.t.Call(extend, o.NewList(items))
		return
	}
	for _, item := range items {
		m.t.CallMethod(m.top(), "append", item)
	}
}

func (m *machine) setItems(items []o.Value) {
	if len(items)%2 == 1 {
		panic(unpicklingError.Errorf("odd number of items for SETITEMS"))
	}
	for pair := range slices.Chunk(items, 2) {
		m.t.SetItem(m.top(), pair[0], pair[1])
	}
}

func (m *machine) useMemo(code byte) bool {
	index := len(m.memo.inOrder) + len(m.memo.others)
	switch code {
	case opGet, opPut:
		index = m.t.Index(m.decimal())
	case opBinGet, opBinPut:
		index = m.number(1)
	case opLongBinGet, opLongBinPut:
		index = m.number(4)
	case opMemoize:
	default:
		return false
	}
	if code != opGet && code != opBinGet && code != opLongBinGet {
		m.memo.put(index, m.top())
	} else if v := m.memo.get(index); v != nil {
		m.push(v)
	} else {
		panic(unpicklingError.Errorf("Memo value not found at index %d", index))
	}
	return true
}

func (m *machine) makeObject(code byte) bool {
	switch t := m.t; code {
	case opGlobal:
		m.push(m.namedInLines())
	case opStackGlobal:
		names := m.popMany(2)
		if !o.IsInstance(names[0], o.StrClass) || !o.IsInstance(names[1], o.StrClass) {
			panic(unpicklingError.Errorf("STACK_GLOBAL requires str"))
		}
		m.push(m.global(names[0], names[1]))
	case opReduce:
		args := m.arguments()
		m.push(t.Call(m.pop(), args...))
	case opNewObj:
		args := m.arguments()
		m.push(copyreg.New(t, m.pop(), args, o.NewDict()))
	case opNewObjEx:
		keywords, args := m.pop(), m.arguments()
		m.push(copyreg.New(t, m.pop(), args, keywords))
	case opInst:
		m.instantiate(append([]o.Value{m.namedInLines()}, m.popToMark()...))
	case opObj:
		m.instantiate(m.popToMark())
	case opBuild:
		state := m.pop()
		copyreg.SetState(t, m.top(), state)
	case opPersistentID:
		m.loadPersistent(m.str(m.line(), "ascii", "strict"))
	case opBinPersistentID:
		m.loadPersistent(m.pop())
	default:
		return false
	}
	return true
}

func (m *machine) arguments() []o.Value {
	args, ok := o.As[*o.Tuple](m.pop())
	if !ok {
		panic(o.TypeError.Errorf("argument list must be a tuple"))
	}
	return args.Items
}

func (m *machine) namedInLines() o.Value {
	return m.global(m.str(m.line(), "utf-8", "strict"), m.str(m.line(), "utf-8", "strict"))
}

func (m *machine) global(module, name o.Value) o.Value {
	if m.self != nil {
		return m.t.CallMethod(m.self, "find_class", module, name)
	}
	return m.findClass(m.t, m.t.Str(module), m.t.Str(name))
}

// instantiate makes an instance of Python 2's old kind of class, from that class and its arguments.
func (m *machine) instantiate(parts []o.Value) {
	switch {
	case len(parts) == 0:
		panic(unpicklingError.Errorf("unpickling stack underflow"))
	case len(parts) == 1 && o.IsInstance(parts[0], o.TypeClass) && m.t.LookupAttr(parts[0], "__getinitargs__") == nil:
		m.push(copyreg.New(m.t, parts[0], nil, o.NewDict()))
	default:
		m.push(m.t.Call(parts[0], parts[1:]...))
	}
}

func (m *machine) loadPersistent(id o.Value) {
	if m.self == nil {
		panic(noPersistentLoad())
	}
	m.push(m.t.CallMethod(m.self, "persistent_load", id))
}
