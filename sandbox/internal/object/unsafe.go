package object

import (
	"cmp"
	"reflect"
	"unsafe"
	"weak"
)

// This file holds all that the object model assumes about memory, which unsafe_test.go checks:
//   - An interface value is two words: a table for its dynamic type, and a pointer to its data. Both are zero in nil.
//   - A Class starts with the py.Type that the VM sees, so one's address is the other's.
//   - The program's constants lie between its code and its variables, and the heap lies elsewhere.
//   - A string's bytes may be read as a slice, and bytes past its end are not its own.

// ClassOf returns type(v).
func ClassOf(v Value) *Class { return (*Class)(unsafe.Pointer(v.Type())) }

// words is the layout of an interface value.
type words struct {
	table valueTable
	data  unsafe.Pointer
}

// valueTable stands for a Value's dynamic type.
type valueTable unsafe.Pointer

func wordsOf(v Value) words { return *(*words)(unsafe.Pointer(&v)) }

// valueAt returns the Value of table's type whose data is at a place.
func valueAt[T any](table valueTable, data *T) Value {
	boxed := words{table, unsafe.Pointer(data)}
	return *(*Value)(unsafe.Pointer(&boxed))
}

// weakAddress is where a value's data is, for as long as something else keeps it alive.
type weakAddress struct {
	onHeap weak.Pointer[byte]
	// static is set instead for the program's constants, which Go refuses to point at weakly.
	static *byte
}

func weakAddressOf(v Value) weakAddress {
	data := (*byte)(wordsOf(v).data)
	if isStatic(data) {
		return weakAddress{static: data}
	}
	return weakAddress{onHeap: weak.Make(data)}
}

func (a weakAddress) Value() *byte { return cmp.Or(a.static, a.onHeap.Value()) }

// aVariable lies after all constants.
var aVariable byte

func isStatic(data *byte) bool {
	at := uintptr(unsafe.Pointer(data))
	return reflect.ValueOf(ClassOf).Pointer() < at && at < uintptr(unsafe.Pointer(&aVariable))
}

// HasAddress reports whether v is a pointer, and so stays one object wherever it is copied to.
func HasAddress(v Value) bool { return reflect.TypeOf(v).Kind() == reflect.Pointer }

// Weak refers to a value without keeping it alive. Two are equal if they were made of one object.
type Weak struct {
	table   valueTable
	address weakAddress
}

// NewWeak returns a weak reference to v.
func NewWeak(v Value) Weak { return Weak{wordsOf(v).table, weakAddressOf(v)} }

// Value returns the value, or nil once it has been collected.
func (w Weak) Value() Value {
	data := w.address.Value()
	if data == nil {
		return nil
	}
	return valueAt(w.table, data)
}

// BytesOf returns the bytes of text, which must not be changed, with room for spare more after them.
// That room must have been allocated with text, and be nobody else's.
func BytesOf(text string, spare int) []byte {
	return unsafe.Slice(unsafe.StringData(text), len(text)+spare)[:len(text)]
}

// TextOf returns data as a string. No byte of it may change once somebody has read it through the string.
func TextOf(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// SameBytes reports whether two strings are the very same bytes, not merely equal ones.
func SameBytes(a, b string) bool {
	return len(a) == len(b) && unsafe.StringData(a) == unsafe.StringData(b)
}

// IsWithin reports whether part starts among the very bytes of whole.
func IsWithin(part, whole string) bool {
	return uintptr(unsafe.Pointer(unsafe.StringData(part)))-uintptr(unsafe.Pointer(unsafe.StringData(whole))) < uintptr(len(whole))
}

// MakeValues is make for a slice that may be large, and will soon be filled. It writes a zero to each page first.
// A collection would read fresh pages before they are written, and each would then fault twice and interrupt the other cores.
func MakeValues(length int) []Value {
	const perPage = 4096 / ValueSize
	values := make([]Value, length)
	for i := perPage; i < length; i += perPage {
		*(*uintptr)(unsafe.Pointer(&values[i])) = 0
	}
	return values
}
