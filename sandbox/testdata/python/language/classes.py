class Positive:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner=None):
        return self if instance is None else getattr(instance, self.name)

    def __set__(self, instance, value):
        if value <= 0:
            raise ValueError(f"{self.name[1:]} must be positive")
        setattr(instance, self.name, value)


class Registry(type):
    made = []

    @classmethod
    def __prepare__(cls, name, bases, **options):
        return {"prepared": name}

    def __new__(cls, name, bases, namespace, **options):
        cls.made.append(name)
        return super().__new__(cls, name, bases, namespace, **options)

    def __len__(cls):
        return len(cls.made)


class Base(metaclass=Registry):
    size = Positive()
    count = 0

    def __init_subclass__(cls, tag="none", **rest):
        super().__init_subclass__(**rest)
        cls.tag = tag

    def __init__(self, size):
        self.size, self.__secret = size, "hidden"
        Base.count += 1

    def path(self):
        return ["base"]

    @classmethod
    def unit(cls):
        return cls(1)

    @staticmethod
    def describe():
        return "static"

    @property
    def double(self):
        return self.size * 2

    @double.setter
    def double(self, value):
        self.size = value // 2


class Left(Base, tag="left"):
    def path(self):
        return ["left", *super().path()]


class Right(Base):
    def path(self):
        return ["right", *super().path()]


class Both(Left, Right):
    pass


both = Both.unit()
both.double = 10
print(both.path(), vars(both), Both.tag, Left.tag, Both.prepared, len(Both), Base.count, both.describe())
print([c.__name__ for c in Both.__mro__], Base.__subclasses__(), Both, type(Both), Both.path.__qualname__)

for turn in range(3):
    print(both.path())
    if turn == 0:
        Base.path = lambda self: ["patched"]
    else:
        both.path = lambda: ["own"]


class Point:
    __slots__ = ("x", "y")

    def __init__(self, x):
        self.x = x

    def __eq__(self, other):
        return self.x == other.x if isinstance(other, Point) else NotImplemented

    def __lt__(self, other):
        return self.x < other.x

    def __radd__(self, other):
        return "reflected"

    def __getitem__(self, index):
        return range(self.x)[index]

    def __call__(self, *args):
        return args

    def __format__(self, spec):
        return spec.upper()


point = Point(3)
print(point != Point(4), point > Point(1), point == 3, [] + point, list(point), 2 in point, point(1), f"{point:abc}")


class Dotted(dict):
    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __missing__(self, key):
        if key == "auto":
            return 0
        raise KeyError(key)


class Name(str):
    def __new__(cls, text):
        return super().__new__(cls, text.title())


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


class Stack(list):
    top = property(lambda self: self[-1])


class Cents(int):
    def __repr__(self):
        return f"{self / 100:.2f}"


print(Dotted(a=1).a, Dotted()["auto"], hasattr(Dotted(), "b"), {Name("ab"): 1}["Ab"], Pair(1, 2) + (3,), Stack([1, 2]).top, [Cents(150)], Cents(1) + 1)
for attempt in ("point.y", "point.z = 1", "hash(point)", "both.size = 0", "del both.double", "int.x = 1", "Point()", "object(1)",
                "class X(Base, Left): pass", "class X(bool): pass", "class X(int, str): pass", "Base.missing", "point <= point",
                "class X(Base, other=1): pass", "(1).real = 2", "super()"):
    try:
        exec(attempt)
    except Exception as error:
        print(type(error).__name__, error)


class Box[T]:
    scale = 2
    sizes = [n for n in range(scale)]

    def get[U](self, fallback: U) -> T | U:
        return fallback


type Rows[T] = list[T] | None
print(Box.__type_params__, Box[int], Box.sizes, Box().get(1), Box.get.__annotations__, Rows, Rows.__value__)
