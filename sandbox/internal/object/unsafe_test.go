package object

import (
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnInterfaceIsATableAndAPointer(t *testing.T) {
	require.Equal(t, unsafe.Sizeof(words{}), unsafe.Sizeof(Value(nil)))
	require.EqualValues(t, ValueSize, unsafe.Sizeof(Value(nil)))
	first, second := NewList(nil), NewList(nil)
	assert.Equal(t, unsafe.Pointer(first), wordsOf(first).data)
	assert.Equal(t, wordsOf(first).table, wordsOf(second).table)
	assert.NotEqual(t, wordsOf(first).table, wordsOf(NewDict()).table)
	assert.Same(t, second, valueAt(wordsOf(first).table, second))
}

func TestNumbersCutFromABlockOutliveACollection(t *testing.T) {
	thread := NewThread(nil, 1<<20)
	var kept []Value
	for n := range int64(100) {
		kept = append(kept, thread.Int(-n), thread.Float(float64(n)+0.5))
	}
	runtime.GC()
	for n := range 100 {
		assert.Equal(t, []Value{Int(-n), Float(n) + 0.5}, kept[2*n:2*n+2])
	}
}

func TestMadeValuesAreAllNil(t *testing.T) {
	for _, length := range []int{0, 1, 256, 257, 100_000} {
		assert.Equal(t, make([]Value, length), MakeValues(length))
	}
}

func TestAClassStartsWithTheTypeThatTheVMSees(t *testing.T) {
	first := reflect.TypeFor[Class]().Field(0)
	assert.Equal(t, reflect.TypeFor[Type](), first.Type)
	assert.Zero(t, first.Offset)
	assert.Same(t, ListClass, ClassOf(NewList(nil)))
}

func TestAWeakValueLastsAsLongAsItsObject(t *testing.T) {
	kept := NewList(nil)
	alive, dead, static := NewWeak(kept), NewWeak(NewList(nil)), NewWeak(EmptyStr)
	runtime.GC()
	assert.Same(t, kept, alive.Value())
	assert.Equal(t, alive, NewWeak(kept))
	assert.Nil(t, dead.Value())
	assert.Same(t, EmptyStr, static.Value())
}

func TestTextsAndBytesShareTheirMemory(t *testing.T) {
	buffer := append(make([]byte, 0, 8), "abc"...)
	text := TextOf(buffer)
	longer := TextOf(append(BytesOf(text, 5), "de"...))
	assert.Equal(t, []string{"abc", "abcde"}, []string{text, longer})
	assert.True(t, SameBytes(text, longer[:3]))
	assert.False(t, SameBytes(text, strings.Clone(text)))
	assert.True(t, IsWithin(longer[4:], longer))
	assert.False(t, IsWithin(longer[3:], text))
}
