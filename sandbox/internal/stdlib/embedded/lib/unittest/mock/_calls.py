"""Calls as values, and the markers that go into them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    Arguments = tuple[Any, ...]
    Keywords = Mapping[str, Any]

RETURNED = "()"


class _SentinelObject:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return "sentinel." + self.name

    # Copying and pickling look the name up again.
    __reduce__ = __repr__


class _Sentinel:
    """Each attribute is a unique object."""

    def __getattr__(self, name: str) -> _SentinelObject:
        if name == "__bases__":
            raise AttributeError(name)
        return _sentinels.setdefault(name, _SentinelObject(name))

    def __reduce__(self) -> str:
        return "sentinel"


_sentinels: dict[str, _SentinelObject] = {}
sentinel = _Sentinel()
DEFAULT: Any = sentinel.DEFAULT


class _ANY:
    """Equals everything."""

    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


ANY = _ANY()


def joined(path: str, rest: str) -> str:
    return f"{path}.{rest}" if path and rest and not rest.startswith(RETURNED) else path + rest


def written(name: str, args: Arguments, kwargs: Keywords) -> str:
    return f"{name}({', '.join([*map(repr, args), *(f'{key}={value!r}' for key, value in kwargs.items())])})"


def parts_of(loose: Any) -> tuple[str, Arguments, Keywords] | None:
    """Read a call that is given as a tuple of name, args and kwargs, any of which may be left out."""
    items = list(loose)
    if len(items) == 3:
        return items[0], items[1], items[2]
    name = items.pop(0) if items and isinstance(items[0], str) else ""
    args = items.pop(0) if items and (isinstance(items[0], tuple) or len(items) == 2) else ()
    return None if len(items) > 1 else (name, args, items[0] if items else {})


class _Call(tuple["Any", ...]):
    """(args, kwargs), or (name, args, kwargs). Its attributes and calls describe the calls that follow from it."""

    _mock_parent: _Call | None
    _mock_path: str | None
    _mock_is_made: bool

    def __new__(
        cls, value: Any = (), name: str | None = None, parent: _Call | None = None, two: bool = False, from_kall: bool = True
    ) -> _Call:
        own_name, args, kwargs = parts_of(value) or ("", (), {})
        self = tuple.__new__(cls, (args, kwargs) if two else (own_name if value else name or "", args, kwargs))
        vars(self).update(_mock_parent=parent, _mock_path=name, _mock_is_made=from_kall)
        return self

    def __getattribute__(self, name: str) -> Any:
        if name in _TUPLE_NAMES:
            raise AttributeError(name)
        return tuple.__getattribute__(self, name)

    def __getattr__(self, name: str) -> _Call:
        if name in _PROBED_NAMES or name.startswith("_mock_"):
            raise AttributeError(name)
        return _Call(name=joined(self._mock_path or "", name), parent=self if self._mock_path else None, from_kall=False)

    def __call__(self, /, *args: object, **kwargs: object) -> _Call:
        path = self._mock_path or ""
        return _Call((path, args, kwargs), name=path + RETURNED, parent=self if path else None)

    def __reduce_ex__(self, protocol: object) -> tuple[object, ...]:
        return _Call, (tuple(self), self._mock_path, self._mock_parent, len(self) == 2, self._mock_is_made)

    def __eq__(self, other: Any) -> bool:
        if not hasattr(type(other), "__len__"):
            return NotImplemented
        if isinstance(other, _Call) and self._mock_parent and other._mock_parent and self._mock_parent != other._mock_parent:
            return False
        theirs = parts_of(other) if isinstance(other, (tuple, list)) else None
        if theirs is None or len(self) == 3 and self[0] and self[0] != theirs[0]:
            return False
        # The other side goes first, since that is where ANY usually stands.
        return theirs[1:] == (self[-2], self[-1])

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        if not self._mock_is_made:
            path = self._mock_path or "call"
            return "call" + path if path.startswith(RETURNED) else path
        return written(joined("call", self[0] if len(self) == 3 else ""), self[-2], self[-1])

    @property
    def args(self) -> Any:
        return self[-2]

    @property
    def kwargs(self) -> Any:
        return self[-1]

    def call_list(self) -> _CallList:
        calls = _CallList() if self._mock_parent is None else self._mock_parent.call_list()
        if self._mock_is_made:
            calls.append(self)
        return calls


_TUPLE_NAMES = frozenset(vars(tuple)) | {"__getitem__", "__iter__", "__len__", "__contains__"}
# Tools look for these to tell what an object is.
_PROBED_NAMES = frozenset({"_fields", "__deepcopy__", "__copy__", "__setstate__"})

call = _Call(from_kall=False)


class _CallList(list["Any"]):
    """Calls in order. A list is in it if its items come in a row."""

    def __contains__(self, wanted: object) -> bool:
        if isinstance(wanted, list):
            return any(self[start : start + len(wanted)] == wanted for start in range(len(self) - len(wanted) + 1))
        return super().__contains__(wanted)

    def __repr__(self) -> str:
        import pprint

        return pprint.pformat(list(self))
