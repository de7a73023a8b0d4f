import functools


def shape(a, b=2, /, c=3, *rest, d, e=5, **more) -> "shape":
    """First line.

        Indented more.
    Last.
    """
    return a, b, c, rest, d, e, more


print(shape(1, d=4), shape(1, 2, 3, 4, 5, d=6, a=7), shape(*[1, 2], *(3,), **{"d": 0}, z=1))
print(repr(shape.__doc__), shape.__defaults__, shape.__kwdefaults__, shape.__annotations__, shape.__code__.co_varnames)


def two(x, y, *, k):
    pass


def positional(x, /, y=1):
    pass


for call in (
    lambda: two(), lambda: two(1), lambda: two(1, 2), lambda: two(1, 2, 3), lambda: two(1, 2, 3, k=1),
    lambda: two(1, x=1), lambda: two(1, 2, k=1, q=2), lambda: two(1, 2, K=1), lambda: positional(x=1), lambda: positional(1, 2, 3),
    lambda: two(*1), lambda: two(1, *2), lambda: two(**[]), lambda: two(k=1, **{"k": 2}), lambda: two(**{1: 2}), lambda: 5(),
    lambda: (lambda a, b, c: 0)(), lambda: len(), lambda: len(1, 2), lambda: "".upper(1), lambda: {}.get(), lambda: {}.get(1, default=2),
):
    try:
        call()
    except TypeError as error:
        print(error)


def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


step = counter()
print(step(), step(5), step.__qualname__, step.__closure__[0].cell_contents)
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])


def traced(label):
    print("made", label)

    def decorate(function):
        print("applied", label)

        @functools.wraps(function)
        def wrapper(*args):
            return label, function(*args)

        return wrapper

    return decorate


@traced("outer")
@traced("inner")
def double(x):
    return 2 * x


print(double(4), double.__name__)
total = 1


def change():
    global total
    total += 10
    return 100


print(total + change(), total)
len = lambda _: "shadowed"
print(len([]))
del len
print(len([]))
