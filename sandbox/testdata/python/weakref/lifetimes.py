import gc
import weakref


class Node:
    def method(self):
        return "called"


class Slotted:
    __slots__ = ()


node = Node()
reference = weakref.ref(node, lambda r: print("gone", r()))
method, stand_in = weakref.WeakMethod(node.method), weakref.proxy(node)
print(reference() is node, weakref.ref(node) is weakref.ref(node), method()(), stand_in.method(), isinstance(stand_in, Node))
del node
print("after", reference(), method())
try:
    stand_in.method
except ReferenceError as error:
    print(error)

first, second = Node(), Node()
values, keys = weakref.WeakValueDictionary(a=first, b=second), weakref.WeakKeyDictionary({first: 1, second: 2})
members = weakref.WeakSet([first, second])
finalizer = weakref.finalize(first, print, "finalized")
first = None
gc.collect()
print(list(values), list(keys.values()), len(members), "a" in values, second in members, finalizer.alive)
for unfit in 1, "text", [], Slotted(), object():
    try:
        weakref.ref(unfit)
    except TypeError as error:
        print(error)

# The globals grow after a line has read the variable.
held = Node()
watch = weakref.ref(held)
globals().update({f"filler{n}": n for n in range(100)})
del held
print(watch())
