package abc

import (
	"slices"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// nativeMembers holds what RegisterNative was told. Only init functions write it.
var nativeMembers []nativeMembership

type nativeMembership struct {
	abstract *o.Class
	names    []string
}

// RegisterNative makes native classes virtual subclasses of abstract, in every interpreter. Call it from init.
// They go by full name, such as "range" or "collections.deque", so that neither package imports the other.
func RegisterNative(abstract *o.Class, fullNames ...string) {
	nativeMembers = append(nativeMembers, nativeMembership{abstract, fullNames})
}

// registry is one interpreter's knowledge of virtual subclasses.
type registry struct {
	// entries has the classes with registered subclasses or a hook: only they can give their ancestors more subclasses.
	entries []*entry
	answers map[[2]o.ClassKey]bool
	token   int
}

type entry struct {
	abstract   o.ClassKey
	registered []o.ClassKey
}

// maxAnswers bounds the cache, where the answers for classes that are gone pile up.
const maxAnswers = 1 << 15

func isGone(class o.ClassKey) bool { return class.Class() == nil }

func (r *registry) entryFor(abstract *o.Class) *entry {
	r.entries = slices.DeleteFunc(slices.Clone(r.entries), func(e *entry) bool { return isGone(e.abstract) })
	index := slices.IndexFunc(r.entries, func(e *entry) bool { return e.abstract == abstract.Key() })
	if index < 0 {
		index, r.entries = len(r.entries), append(r.entries, &entry{abstract: abstract.Key()})
	}
	return r.entries[index]
}

func register(t *o.Thread, abstract *o.Class, v o.Value) {
	subclass, ok := v.(*o.Class)
	switch {
	case !ok:
		panic(o.TypeError.Errorf("Can only register classes"))
	case t.IsSubclass(subclass, abstract):
		return
	case t.IsSubclass(abstract, subclass):
		panic(o.RuntimeError.Errorf("Refusing to create an inheritance cycle"))
	}
	r := o.State[registry](t)
	e := r.entryFor(abstract)
	e.registered, r.answers = append(slices.DeleteFunc(slices.Clone(e.registered), isGone), subclass.Key()), nil
	r.token++
}

// IsInstance is ABCMeta.__instancecheck__.
func IsInstance(t *o.Thread, v o.Value, abstract *o.Class) bool {
	check := func(class *o.Class) bool {
		if o.ClassOf(abstract) == Meta {
			return IsSubclass(t, class, abstract)
		}
		return t.IsSubclass(class, abstract)
	}
	actual := o.ClassOf(v)
	if check(actual) {
		return true
	}
	if !actual.IsHeap() || actual.Inherits("__class__", o.ObjectClass) {
		return false
	}
	claimed, ok := t.LookupAttr(v, "__class__").(*o.Class)
	return ok && claimed != actual && check(claimed)
}

// IsSubclass is ABCMeta.__subclasscheck__.
func IsSubclass(t *o.Thread, class, abstract *o.Class) bool {
	r, key := o.State[registry](t), [2]o.ClassKey{class.Key(), abstract.Key()}
	answer, isKnown := r.answers[key]
	if !isKnown {
		t.Enter(" in __subclasscheck__")
		answer = r.decide(t, class, abstract)
		t.Leave()
		if r.answers == nil || len(r.answers) >= maxAnswers {
			r.answers = map[[2]o.ClassKey]bool{}
		}
		r.answers[key] = answer
	}
	return answer
}

func (r *registry) decide(t *o.Thread, class, abstract *o.Class) bool {
	if verdict := t.CallMethod(abstract, "__subclasshook__", class); verdict != o.NotImplemented {
		answer, ok := verdict.(o.Bool)
		if !ok {
			panic(o.AssertionError.Errorf("__subclasshook__ must return either False, True, or NotImplemented"))
		}
		return bool(answer)
	}
	if class.IsSubclass(abstract) || isNativeMember(class, abstract) {
		return true
	}
	for _, e := range r.entries {
		descendant := e.abstract.Class()
		if t.Tick(); descendant == nil || !descendant.IsSubclass(abstract) {
			continue
		}
		if descendant != abstract {
			if IsSubclass(t, class, descendant) {
				return true
			}
		} else if slices.ContainsFunc(e.registered, func(key o.ClassKey) bool {
			member := key.Class()
			return member != nil && t.IsSubclass(class, member)
		}) {
			return true
		}
	}
	return false
}

func isNativeMember(class, abstract *o.Class) bool {
	for _, membership := range nativeMembers {
		if membership.abstract.IsSubclass(abstract) && slices.ContainsFunc(class.MRO, func(base *o.Class) bool {
			return !base.IsHeap() && slices.Contains(membership.names, base.FullName())
		}) {
			return true
		}
	}
	return false
}
