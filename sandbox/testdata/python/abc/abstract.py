from abc import *


def show(*sources):
    for source in sources:
        try:
            *setup, last = source.split("\n")
            if last.startswith(" "):
                setup, last = [*setup, last], "None"
            exec("\n".join(setup), globals())
            print(repr(source), "->", repr(eval(last)))
        except Exception as error:
            print(repr(source), "raises", type(error).__name__, error)


class Shape(ABC):
    @abstractmethod
    def area(self):
        return 0

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    @abstractmethod
    def make(cls): ...


class Half(Shape):
    name = "half"

    def area(self):
        return super().area() + 1


class Quacks(metaclass=ABCMeta):
    @classmethod
    def __subclasshook__(cls, other):
        return hasattr(other, "quack") or NotImplemented


show("Shape()", "Half()", "sorted(Shape.__abstractmethods__)", "Half.make = 1\nupdate_abstractmethods(Half)().area()", "type(Shape), ABC, Shape.__mro__")
show("isinstance(1, Shape)", "Half.register(int)", "isinstance(True, Shape), issubclass(int, Half), issubclass(str, Shape)", "Shape.register(1)")
show("Half.register(Shape)", "issubclass(1, Shape)", "class D:\n quack = 1\nisinstance(D(), Quacks), isinstance(1, Quacks)")
show("class M(ABCMeta):\n def __new__(m, n, b, d, **k): return super().__new__(m, n, b, d | k)\nclass A(Shape, metaclass=M, x=1):\n pass\nA.x, type(A)", "A()")
