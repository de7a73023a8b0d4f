import abc
import collections
import copy
import dataclasses
import functools
import inspect
import typing
from inspect import Parameter, Signature

LIMIT = 3


class Meta(type):
    hidden = "meta"


class Base(metaclass=Meta):
    __slots__ = ("slot", "__dict__")
    data = 1

    def __init__(self, a: "int", b: "Base" = None): self.own = a
    def __getattr__(self, name): return "dynamic"
    def method(self, x, /, y=2, *rest, k, m: int = 3, **more) -> str: pass
    @classmethod
    def make(cls, n): pass
    @staticmethod
    def tool(n): pass
    @property
    def value(self): raise RuntimeError
    curried = functools.partialmethod(method, 1, k=2)


class Child(Base):
    size: "list[int]"


item = Child(5)
print([type(inspect.getattr_static(item, name, None)).__name__ for name in ("own", "data", "value", "make", "slot", "other", "hidden")])
print(inspect.getattr_static(Child, "hidden"), [name for name, _ in inspect.getmembers_static(item) if name[0] != "_"])
print([(a.name, a.kind, a.defining_class.__name__) for a in inspect.classify_class_attrs(Child) if a.name[0] != "_" and a.name != "curried"])
print(inspect.getclasstree([Child, Base, KeyError]))
for subject in (Base.slot, Base.value, Base.method, str.upper, "a".upper, "a".__add__, vars(Base)["make"], len, item.method):
    print([name for name in ("isfunction", "ismethod", "isbuiltin", "isroutine", "ismethoddescriptor", "ismethodwrapper",
                             "isdatadescriptor", "ismemberdescriptor") if getattr(inspect, name)(subject)])

print(inspect.getfullargspec(item.method), inspect.getfullargspec(Child), sep="\n")
print(inspect.getcallargs(item.method, 1, 2, 3, z=5, k=4).keys(), inspect.getcallargs(Base.tool, n=1))
for call in (lambda: inspect.getcallargs(Base.tool), lambda: inspect.getfullargspec(1), lambda: inspect.signature(item.method).bind(1)):
    try:
        call()
    except TypeError as error:
        print(error)
print(inspect.get_annotations(Child, eval_str=True), inspect.get_annotations(Base), inspect.signature(Child, eval_str=True))


def outer(step):
    def inner(n):
        return min(n + step, LIMIT).nowhere + [absent for i in n] + (lambda: outer)
    return inner


found = inspect.getclosurevars(outer(2))
print(found[:3], sorted(found.unbound))


@dataclasses.dataclass
class Point:
    x: int
    tags: list[str] = dataclasses.field(default_factory=list, kw_only=True)


class Row(typing.NamedTuple):
    a: int
    b: str = "b"


class Box[T](abc.ABC):
    def __init__(self, item: T): pass


class Failure(Exception):
    def __init__(self, code): pass


class Plain(typing.Generic[typing.AnyStr]):
    def __call__(self, n): pass


for subject in (Point, Row, collections.namedtuple("P", "x y"), Box, Failure, Plain, Plain(), Base.make, item.curried, object,
                functools.partial(Point, 1), functools.cache(Base.tool), str.split, "".split, dict.fromkeys, Row._make,
                KeyError, int, dict, type("E", (ValueError,), {})):
    try:
        print(inspect.signature(subject))
    except ValueError:
        print("no signature")


class Tagged(Parameter):
    def __init__(self, name, kind, *, default=Parameter.empty, annotation=Parameter.empty, tag="t"):
        super().__init__(name, kind, default=default, annotation=annotation)
        self.tag = tag


class Mine(Signature):
    pass


mine = Mine.from_callable(Base.method)
print(repr(mine.replace(return_annotation=int)), mine.format(max_width=20), copy.deepcopy(mine) == mine)
print(Tagged("a", Parameter.KEYWORD_ONLY, tag="u").replace(name="b").tag, inspect.BoundArguments(mine, {"self": 1}).args)
