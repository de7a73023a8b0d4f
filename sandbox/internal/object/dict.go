package object

import (
	"iter"
	"math"
)

// The classes of mappings.
var (
	DictClass         = NewClass("dict")
	MappingProxyClass = NewClass("mappingproxy").Final()
)

// Dict is a dict, in insertion order.
type Dict struct {
	// The entries are reached only through storage.
	table
	pending *Pending
}

// MappingProxy is a read-only view of a mapping.
type MappingProxy struct{ Mapping Value }

func (*Dict) Type() *Type         { return DictClass.AsType() }
func (*MappingProxy) Type() *Type { return MappingProxyClass.AsType() }

// storage waits for the content of a search's dict, so that no path can see it empty.
func (d *Dict) storage() *table {
	if d.pending != nil {
		d.pending.wait()
	}
	return &d.table
}

// NewDict returns an empty dict.
func NewDict() *Dict { return &Dict{} }

// NewDictSized returns an empty dict with room for some keys.
func NewDictSized(capacity int) *Dict {
	if capacity > 1 && capacity <= fewAttributes {
		return newSmallDict()
	}
	d := &Dict{}
	d.table.rebuild(capacity)
	return d
}

// newSmallDict takes one allocation for the dict and its first entries.
func newSmallDict() *Dict {
	block := new(struct {
		Dict
		first [fewAttributes]entry
	})
	block.entries = block.first[:0]
	return &block.Dict
}

// Len counts the keys.
func (d *Dict) Len() int { return int(d.storage().length) }

// Version changes whenever a key comes, goes or moves.
func (d *Dict) Version() uint32 { return d.storage().version }

// Get returns a key's value, or nil.
func (d *Dict) Get(t *Thread, key Value) Value {
	tb := d.storage()
	if i := tb.find(t, key, t.Hash(key)); i >= 0 {
		return tb.entries[i].value
	}
	return nil
}

// GetString is Get for a str key.
func (d *Dict) GetString(key string) Value {
	tb := d.storage()
	if i := tb.findText(key, hashText(key)); i >= 0 {
		return tb.entries[i].value
	}
	return nil
}

// Set sets a key's value.
func (d *Dict) Set(t *Thread, key, value Value) { d.store(t, entry{t.Hash(key), key, value}, true) }

// SetDefault sets a key's value unless it has one, and returns the value that it then has.
func (d *Dict) SetDefault(t *Thread, key, value Value) Value {
	return d.store(t, entry{t.Hash(key), key, value}, false)
}

func (d *Dict) store(t *Thread, e entry, isReplacing bool) Value {
	tb := d.storage()
	if i := tb.find(t, e.key, e.hash); i >= 0 {
		if isReplacing {
			tb.entries[i].value = e.value
		}
		return tb.entries[i].value
	}
	if tb.isFull() {
		t.ReserveGrowth(tb.grownCapacity(), entrySize+slotShare)
	}
	tb.add(e.key, e.value, e.hash)
	return e.value
}

// Increment adds 1 to a key's value, or makes that 1.
func (d *Dict) Increment(t *Thread, key Value) {
	tb := d.storage()
	i := tb.find(t, key, t.Hash(key))
	if i < 0 {
		d.Set(t, key, Int(1))
	} else if count, ok := tb.entries[i].value.(Int); ok && count < math.MaxInt64 {
		tb.entries[i].value = t.Int(int64(count + 1))
	} else {
		d.Set(t, key, t.Binary(Add, tb.entries[i].value, Int(1)))
	}
}

// SetString is Set for a str key.
func (d *Dict) SetString(key string, value Value) {
	tb, hash := d.storage(), hashText(key)
	if i := tb.findText(key, hash); i >= 0 {
		tb.entries[i].value = value
	} else {
		tb.add(NewStr(key), value, hash)
	}
}

// Delete removes a key, and returns its value, or nil if it wasn't there.
func (d *Dict) Delete(t *Thread, key Value) Value {
	tb := d.storage()
	i := tb.find(t, key, t.Hash(key))
	if i < 0 {
		return nil
	}
	value := tb.entries[i].value
	tb.remove(i)
	return value
}

// PopEnd removes and returns the last pair, or the first. The key is nil if the dict is empty.
func (d *Dict) PopEnd(isLast bool) (key, value Value) {
	tb := d.storage()
	if tb.length == 0 {
		return nil, nil
	}
	position := int(tb.first)
	if isLast {
		position = len(tb.entries) - 1
	}
	e := tb.entries[position]
	tb.remove(position)
	return e.key, e.value
}

// MoveToEnd makes a key the last, or the first, and returns its value, or nil if it isn't there.
func (d *Dict) MoveToEnd(t *Thread, key Value, isLast bool) Value {
	tb := d.storage()
	i := tb.find(t, key, t.Hash(key))
	if i < 0 {
		return nil
	}
	moved := tb.entries[i]
	if tb.remove(i); isLast {
		tb.add(moved.key, moved.value, moved.hash)
		return moved.value
	}
	if tb.first == 0 || int(tb.filled) >= cap(tb.entries) {
		// A gap in front makes the next moves cheap.
		tb.rebuild(int(tb.length))
		gap := len(tb.entries)/2 + 1
		tb.reindex(append(make([]entry, gap, 2*gap+len(tb.entries)), tb.entries...))
		tb.first = int32(gap)
	}
	tb.first--
	tb.entries[tb.first] = moved
	if tb.length++; tb.slots != nil {
		tb.place(int(tb.first))
	}
	return moved.value
}

// Clear removes every key.
func (d *Dict) Clear() {
	tb := d.storage()
	tb.reindex(nil)
	tb.length = 0
}

// Copy is dict.copy.
func (d *Dict) Copy() *Dict { return &Dict{table: d.storage().clone()} }

// Next returns the first pair at or after a position, and the position to go on from. Start at 0;
// the key is nil at the end. It is safe, but not meaningful, while keys come and go.
func (d *Dict) Next(position int) (key, value Value, next int) {
	tb := d.storage()
	for position = max(position, int(tb.first)); position < len(tb.entries); position++ {
		if e := &tb.entries[position]; e.key != nil {
			return e.key, e.value, position + 1
		}
	}
	return nil, nil, position
}

// Previous is Next from the end. Start at math.MaxInt.
func (d *Dict) Previous(position int) (key, value Value, next int) {
	tb := d.storage()
	for position = min(position, len(tb.entries)-1); position >= int(tb.first); position-- {
		if e := &tb.entries[position]; e.key != nil {
			return e.key, e.value, position - 1
		}
	}
	return nil, nil, -1
}

// All yields the pairs in order. Like a for loop, it raises if the size changes meanwhile.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		length := d.Len()
		for key, value, next := d.Next(0); key != nil && yield(key, value); key, value, next = d.Next(next) {
			if d.Len() != length {
				panic(RuntimeError.Errorf("dictionary changed size during iteration"))
			}
		}
	}
}

// Column returns the keys, or the values.
func (d *Dict) Column(t *Thread, isKeys bool) []Value {
	tb := d.storage()
	t.Reserve(int(tb.length), ValueSize)
	column := make([]Value, 0, tb.length)
	for i := range tb.entries {
		switch e := &tb.entries[i]; {
		case e.key == nil:
		case isKeys:
			column = append(column, e.key)
		default:
			column = append(column, e.value)
		}
	}
	return column
}

// Equals is dict's ==.
func (d *Dict) Equals(t *Thread, other *Dict) bool {
	tb, others := d.storage(), other.storage()
	if tb.length != others.length {
		return false
	}
	t.Enter(" in comparison")
	isEqual := true
	for i := int(tb.first); isEqual && i < len(tb.entries); i++ {
		if e := tb.entries[i]; e.key != nil {
			t.Tick()
			found := others.find(t, e.key, e.hash)
			isEqual = found >= 0 && t.Equal(e.value, others.entries[found].value)
		}
	}
	t.Leave()
	return isEqual
}

// StringKeys lists the keys that are strs.
func (d *Dict) StringKeys() (keys []string) {
	for key := range d.All() {
		if text, ok := As[*Str](key); ok {
			keys = append(keys, text.text)
		}
	}
	return keys
}

// EachPair yields the pairs of anything that ** accepts. It reports false if v is no mapping.
func (t *Thread) EachPair(v Value, visit func(key, value Value)) bool {
	if dict, ok := As[*Dict](v); ok && (dict == v || ownerOf(ClassOf(v).Lookup("__iter__")) == DictClass) {
		for key, value := range dict.All() {
			t.Tick()
			visit(key, value)
		}
		return true
	}
	keys := t.LookupAttr(v, "keys")
	if keys == nil {
		return false
	}
	for _, key := range t.Collect(t.Call(keys)) {
		t.Tick()
		visit(key, t.GetItem(v, key))
	}
	return true
}

// Merge adds the pairs of a mapping. It reports false if source is none.
func (d *Dict) Merge(t *Thread, source Value) bool {
	dict, isDict := source.(*Dict)
	if isDict && d.Len() == 0 && !d.table.isWatched {
		t.Reserve(dict.Len(), entrySize)
		tb := d.storage()
		version, isCallResult := tb.version, tb.IsCallResult
		*tb = dict.storage().clone()
		tb.version, tb.IsCallResult = version+1, isCallResult
		return true
	}
	if isDict && dict != d && !t.IsPlain {
		d.mergeDict(t, dict)
		return true
	}
	return t.EachPair(source, func(key, value Value) { d.Set(t, key, value) })
}

// mergeDict hashes no key again, and grows once.
func (d *Dict) mergeDict(t *Thread, source *Dict) {
	tb, from := d.storage(), source.storage()
	length := from.length
	if int(length) > cap(tb.entries) {
		t.Reserve(int(tb.length+length), entrySize)
		tb.rebuild(int(tb.length + length))
	}
	for i := int(from.first); i < len(from.entries); i++ {
		if e := from.entries[i]; e.key != nil {
			t.Tick()
			if d.store(t, e, true); from.length != length {
				panic(RuntimeError.Errorf("dictionary changed size during iteration"))
			}
		}
	}
}

// Update is dict.update(source), for a mapping or an iterable of pairs.
func (d *Dict) Update(t *Thread, source Value) {
	if d.Merge(t, source) {
		return
	}
	index := 0
	for item := range t.Each(source) {
		if !IsIterable(item) {
			panic(TypeError.Errorf("cannot convert dictionary update sequence element #%d to a sequence", index))
		}
		pair := t.Items(item)
		if len(pair) != 2 {
			panic(ValueError.Errorf("dictionary update sequence element #%d has length %d; 2 is required", index, len(pair)))
		}
		d.Set(t, pair[0], pair[1])
		index++
	}
}
