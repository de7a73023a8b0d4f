package object

import (
	"slices"
	"sync"
	"weak"
)

// Programs patch the classes that CPython has in Python, as mock.patch.object(Path, "exists") does.
// Native classes are shared by a process's interpreters, so only one that has the process to itself
// may change them, and it undoes that when it ends.

// readyClasses holds the native classes whose inherited members have been gathered.
var readyClasses struct {
	sync.Mutex
	all []*Class
}

// patch is what a native class had under a name, or nil.
type patch struct {
	class    *Class
	name     string
	original Value
}

// setMember sets a class's member, or with nil deletes it. It reports false if there was none to delete.
func (t *Thread) setMember(c *Class, name string, member Value) bool {
	original := c.Own(name)
	switch {
	case !c.isHeap && (!c.isWrittenInPython() || c.module == "builtins"):
		mustBeHeap(c, name)
	case !c.isHeap && !t.OwnsProcess:
		panic(Unsupported("changing the class " + c.FullName() + " in a session without a worker"))
	case member == nil && original == nil:
		return false
	case !c.isHeap && !slices.ContainsFunc(t.patches, func(p patch) bool { return p.class == c && p.name == name }):
		t.patches = append(t.patches, patch{c, name, original})
	}
	t.replaceMember(c, name, member)
	return true
}

func (t *Thread) replaceMember(c *Class, name string, member Value) {
	if member == nil {
		c.Delete(name)
	} else {
		c.Set(name, member)
	}
	if c.isHeap {
		return
	}
	for _, other := range readyClasses.all {
		if other.IsSubclass(c) {
			other.version++
			other.inherited.set(name, other.find(name))
		}
	}
	for other := range living(t.heapClasses) {
		other.forget(name)
	}
}

// UndoPatches makes the native classes as they were.
func (t *Thread) UndoPatches() {
	for _, p := range t.patches {
		t.replaceMember(p.class, p.name, p.original)
	}
	t.patches = nil
}

// HasPatched reports whether a native class has ever been changed, so that native code must go through its members.
func (t *Thread) HasPatched(c *Class) bool {
	return slices.ContainsFunc(t.patches, func(p patch) bool { return p.class == c })
}

// Keeps reports whether a method is still base's native one: neither overridden nor patched.
func (c *Class) Keeps(name string, base *Class) bool { return ownerOf(c.Lookup(name)) == base }

// ClassKey stands for a class in a cache, without keeping it alive.
type ClassKey struct {
	native *Class
	heap   weak.Pointer[Class]
}

// Key returns the class's key.
func (c *Class) Key() ClassKey {
	if c.isHeap {
		return ClassKey{heap: c.self}
	}
	return ClassKey{native: c}
}

// Class returns the class, or nil once it has been collected.
func (k ClassKey) Class() *Class {
	if k.native != nil {
		return k.native
	}
	return k.heap.Value()
}
