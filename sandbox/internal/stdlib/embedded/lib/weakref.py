"""References that keep nothing alive."""

from __future__ import annotations

import operator
from _weakref import ReferenceType, getweakrefs, ref, settle  # type: ignore[attr-defined]
from collections.abc import Mapping, MutableMapping, MutableSet
from types import GenericAlias, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__all__ = [
    "CallableProxyType", "ProxyType", "ProxyTypes", "ReferenceType", "WeakKeyDictionary", "WeakMethod", "WeakSet",
    "WeakValueDictionary", "finalize", "getweakrefcount", "getweakrefs", "proxy", "ref",
]  # fmt: skip


def getweakrefcount(object: object, /) -> int:
    """Count the weak references to an object."""
    return len(getweakrefs(object))


class WeakMethod(ref):  # type: ignore[type-arg]
    """A weak reference to a bound method, which lasts as long as its object."""

    _function: Callable[..., object]

    def __new__(cls, meth: Any, callback: Callable[[Any], object] | None = None) -> Self:
        if not hasattr(meth, "__self__") or not hasattr(meth, "__func__"):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")
        self = super().__new__(cls, meth.__self__, callback)
        self._function = meth.__func__
        return self

    def __call__(self) -> MethodType | None:
        settle()
        owner = super().__call__()
        return None if owner is None else MethodType(self._function, owner)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) and self._function == other._function if isinstance(other, WeakMethod) else NotImplemented

    def __hash__(self) -> int:
        return super().__hash__()


def _target(stand_in: object) -> Any:
    if type(stand_in) not in ProxyTypes:
        return stand_in
    settle()
    if (target := object.__getattribute__(stand_in, "_reference")()) is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


class ProxyType:
    """Stands for an object, while that lives."""

    __slots__ = ("_reference",)
    __hash__ = None  # type: ignore[assignment]

    def __getattribute__(self, name: str) -> object:
        return getattr(_target(self), name)

    def __repr__(self) -> str:
        target = object.__getattribute__(self, "_reference")()
        state = "dead" if target is None else f"to {type(target).__qualname__!r} at {id(target):#x}"
        return f"<weakproxy at {id(self):#x}; {state}>"


class CallableProxyType(ProxyType):
    """Stands for a callable, while that lives."""

    __slots__ = ()

    def __call__(self, *args: object, **kwargs: object) -> object:
        return _target(self)(*args, **kwargs)


ProxyTypes = (ProxyType, CallableProxyType)


def _forward(name: str, operation: Callable[..., object], is_reflected: bool = False) -> None:
    def method(self: object, *args: object) -> object:
        return operation(*args, _target(self)) if is_reflected else operation(_target(self), *args)

    setattr(ProxyType, f"__{name}__", method)


def _define_proxy_operations() -> None:
    plain: tuple[Callable[..., object], ...] = (setattr, delattr, str, bytes, bool, int, float, len, iter, next, reversed, abs)
    for function in plain:
        _forward(function.__name__, function)
    for name in "getitem setitem delitem contains eq ne lt le gt ge neg pos invert index".split():
        _forward(name, getattr(operator, name))
    for name in "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor".split():
        _forward(name, getattr(operator, f"__{name}__"))
        _forward("i" + name, getattr(operator, f"__i{name}__"))
        _forward("r" + name, getattr(operator, f"__{name}__"), is_reflected=True)


def proxy(object: object, callback: Callable[[Any], object] | None = None, /) -> Any:
    """Give a stand-in that doesn't keep the object alive."""
    if "__len__" not in vars(ProxyType):
        _define_proxy_operations()
    stand_in = ProxyType.__new__(CallableProxyType if callable(object) else ProxyType)
    vars(ProxyType)["_reference"].__set__(stand_in, ref(object, callback and (lambda _: callback(stand_in))))
    return stand_in


class _WeakMapping(MutableMapping):  # type: ignore[type-arg]
    """What both mappings share. Each lists its live pairs, and drops the others when their callbacks come."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, other: Any = (), /, **kwargs: object) -> None:
        self.data: dict[Any, Any] = {}
        self.update(other or (), **kwargs)

    def _live_pair(self, key: Any, value: Any) -> tuple[Any, Any] | None:
        raise NotImplementedError

    def __len__(self) -> int:
        settle()
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return self.keys()

    def items(self) -> Iterator[tuple[Any, Any]]:  # type: ignore[override]
        """Yield the pairs."""
        settle()
        return iter([pair for key, value in self.data.items() if (pair := self._live_pair(key, value))])

    def keys(self) -> Iterator[Any]:  # type: ignore[override]
        """Yield the keys."""
        return (key for key, _ in self.items())

    def values(self) -> Iterator[Any]:  # type: ignore[override]
        """Yield the values."""
        return (value for _, value in self.items())

    def clear(self) -> None:
        """Drop everything."""
        self.data.clear()

    def copy(self) -> Self:
        """Give another with the same pairs."""
        return type(self)(self.items())

    __copy__ = copy

    def popitem(self) -> tuple[Any, Any]:
        """Remove and give the last pair."""
        settle()
        while (pair := self._live_pair(*self.data.popitem())) is None:
            pass
        return pair

    def __ror__(self, other: Any) -> Self:
        return type(self)(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented

    def __or__(self, other: Any) -> Self:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"


class KeyedRef(ref):  # type: ignore[type-arg]
    """A reference that knows where a mapping keeps it."""

    __slots__ = ("key",)
    key: object


class WeakValueDictionary(_WeakMapping):
    """A mapping that drops a pair when nothing else has its value."""

    def _drop(self, reference: Any) -> None:
        key = reference.key
        if self.data.get(key) is reference:
            del self.data[key]

    def _live_pair(self, key: Any, value: Any) -> tuple[Any, Any] | None:
        return None if (target := value()) is None else (key, target)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        from copy import deepcopy

        return type(self)((deepcopy(key, memo), value) for key, value in self.items())

    def __getitem__(self, key: object) -> object:
        if key in self.data:
            settle()
        if (value := self.data[key]()) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: object, value: object) -> None:
        reference = KeyedRef(value, self._drop)
        reference.key = key
        self.data[key] = reference

    def __delitem__(self, key: object) -> None:
        del self.data[key]

    def valuerefs(self) -> list[object]:
        """List the references to the values."""
        return list(self.data.values())


class WeakKeyDictionary(_WeakMapping):
    """A mapping that drops a pair when nothing else has its key."""

    def __init__(self, dict: Any = None) -> None:
        super().__init__(dict)

    def _drop(self, reference: object) -> None:
        self.data.pop(reference, None)

    def _live_pair(self, key: Any, value: Any) -> tuple[Any, Any] | None:
        return None if (target := key()) is None else (target, value)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        from copy import deepcopy

        return type(self)((key, deepcopy(value, memo)) for key, value in self.items())

    def __getitem__(self, key: object) -> object:
        return self.data[ref(key)]

    def __setitem__(self, key: object, value: object) -> None:
        self.data[ref(key, self._drop)] = value

    def __delitem__(self, key: object) -> None:
        del self.data[ref(key)]

    def __contains__(self, key: object) -> bool:
        try:
            return ref(key) in self.data
        except TypeError:
            return False

    def get(self, key: object, default: object = None) -> object:
        """Give a key's value, or default."""
        return self.data.get(ref(key), default)

    def keyrefs(self) -> list[object]:
        """List the references to the keys."""
        return list(self.data)


class WeakSet(MutableSet):  # type: ignore[type-arg]
    """A set that drops an item when nothing else has it."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, data: Iterable[object] | None = None) -> None:
        self._members = WeakKeyDictionary()
        self.update(data or ())

    def __contains__(self, item: object) -> bool:
        return item in self._members

    def __iter__(self) -> Iterator[object]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        return repr(set(self._members.data))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (list(self),), {name: value for name, value in vars(self).items() if name != "_members"} or None

    def add(self, item: object) -> None:
        """Add an item."""
        self._members[item] = None

    def discard(self, item: object) -> None:
        """Drop an item, if it is there."""
        self._members.data.pop(ref(item), None)

    def update(self, other: Iterable[object]) -> None:
        """Add each item."""
        for item in other:
            self.add(item)

    def copy(self) -> Self:
        """Give another with the same items."""
        return type(self)(self)

    def issubset(self, other: Iterable[object]) -> bool:
        """Tell whether other has every item."""
        return set(self) <= set(other)

    def issuperset(self, other: Iterable[object]) -> bool:
        """Tell whether this has every item of other."""
        return set(self) >= set(other)

    union, intersection, difference = MutableSet.__or__, MutableSet.__and__, MutableSet.__sub__
    symmetric_difference, symmetric_difference_update = MutableSet.__xor__, MutableSet.__ixor__
    intersection_update, difference_update = MutableSet.__iand__, MutableSet.__isub__


# The finalizers that have yet to run, oldest first.
_finalizers: dict[finalize, tuple[Any, Callable[..., object], tuple[object, ...], dict[str, object]]] = {}


class finalize:
    """Calls a function once: when an object is gone, when asked to, or when the snippet ends."""

    def __init__(self, obj: object, func: Callable[..., object], /, *args: object, **kwargs: object) -> None:
        import atexit

        _finalizers[self] = ref(obj, self), func, args, kwargs
        self.atexit = True
        atexit.unregister(_finalize_all)
        atexit.register(_finalize_all)

    def __call__(self, _: object = None) -> object:
        if self not in _finalizers:
            return None
        _, func, args, kwargs = _finalizers.pop(self)
        return func(*args, **kwargs)

    @property
    def alive(self) -> bool:
        """Whether it has yet to run."""
        settle()
        return self in _finalizers

    def peek(self) -> tuple[object, ...] | None:
        """Give the object, the function and its arguments, or None once it has run."""
        if self not in _finalizers or (target := _finalizers[self][0]()) is None:
            return None
        return target, *_finalizers[self][1:]

    def detach(self) -> tuple[object, ...] | None:
        """Give what peek does, and never run."""
        if parts := self.peek():
            del _finalizers[self]
        return parts


def _finalize_all() -> None:
    for finalizer in reversed(list(_finalizers)):
        if finalizer.atexit:
            finalizer()
