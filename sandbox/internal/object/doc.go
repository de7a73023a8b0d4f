// Package object is Python's object model: values, classes, exceptions, frames and generators, and the
// operations that dispatch on them. The methods of str, int, list and the other data types are
// attached by the packages under stdlib/builtins.
//
// A Python exception is a Go panic with an *Exception, caught by Thread.Try. So operations return
// plain values, and native code can't lose an error by forgetting it. Any operation that takes a
// Thread may panic: never call one while a container is half updated.
//
// # Map
//
// Each line names files.
//
//	The interpreter    thread (limits, and Environment, which the engine lends), turn (what each
//	                   Python thread has), catch (Try), boundary (errors for what is out of reach)
//	Values             value, box (numbers), str, sequence (list, tuple, slice), dict and table,
//	                   set, buffer, identity (id)
//	Operations         operator, compare, hash, convert, subscript, iterate, call, await
//	Attributes         attribute, descriptor, property, super, packed, tuplefield, suggest
//	Classes            class, newclass, subclasses, patch (of native ones), objectclass, typeclass
//	Native functions   builtin, signature, builtinerror, docstring
//	Python functions   function, code, codeclass, source
//	Running code       frame, handler, context, generator, asyncgenerator, abandon (closing without reference counts)
//	Looking at it      frameobject, traceback
//	Exceptions         exception, exceptionclass, hierarchy, group
//	Modules            module, registry
//	Shortcuts          attributecache, globalcache, inline. Thread.IsPlain turns them off
//	Assumptions        unsafe (about Go's memory), vm (about gpython)
package object
