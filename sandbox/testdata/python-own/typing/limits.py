import collections.abc
import contextlib
import dataclasses
import inspect
import types
import typing


def raises(kind, action):
    try:
        action()
    except kind:
        return True
    return False


def nested(wrap, start=int):
    for _ in range(20_000):
        start = wrap(start)
    return start


@dataclasses.dataclass(frozen=True)
class Link:
    next: object


assert raises(RecursionError, lambda: nested(lambda x: typing.List[x]))
for wrap in lambda x: list[x], Link:
    one, other = nested(wrap), nested(wrap)
    assert raises(RecursionError, lambda: repr(one))
    assert raises(RecursionError, lambda: hash(one))
    assert raises(RecursionError, lambda: one == other)
assert raises(RecursionError, lambda: dataclasses.asdict(nested(Link)))
assert raises(RecursionError, lambda: nested(lambda x: list[x]).__parameters__)
assert raises(RecursionError, lambda: repr(list[nested(lambda x: [x])]))
assert raises(RecursionError, lambda: repr(nested(lambda x: types.SimpleNamespace(x=x))))
assert raises(RecursionError, lambda: nested(lambda x: types.GenericAlias(x, ())).name)
assert raises(RecursionError, lambda: len(nested(collections.abc.KeysView, {})))
assert raises(RecursionError, nested(contextlib.contextmanager, len))


def annotated(x: nested(lambda x: list[x])): ...


assert raises(RecursionError, lambda: typing.get_type_hints(annotated))
annotated.__wrapped__ = annotated
assert raises(ValueError, lambda: inspect.unwrap(annotated))
assert raises(RecursionError, lambda: inspect.signature(annotated))

assert raises(NotImplementedError, lambda: inspect.BlockFinder)
assert raises(NotImplementedError, lambda: type("Meta", (type, contextlib.ExitStack), {})("A", (), {}).close())
