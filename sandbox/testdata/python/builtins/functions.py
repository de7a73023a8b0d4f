def each(lines):
    for line in lines.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "!", type(error).__name__, error)


import io
from contextlib import redirect_stdout


class Thing:
    kind = "thing"

    def __init__(self):
        self.size = 2

    def __index__(self):
        return self.size

    def __round__(self, digits="none"):
        return digits

    def __pow__(self, exponent, modulus=None):
        return exponent, modulus

    def __dir__(self):
        return ("b", "a")


def local_names(x=1, a=2):
    return dir(), vars()


def captured(*args, **options):
    with redirect_stdout(io.StringIO()) as out:
        print(*args, **options)
    return out.getvalue()


thing = Thing()
each("""
len("é"), callable(len), callable(1), isinstance(True, (str, int)), issubclass(bool, int), ascii("é"), format(1.5, "6.2f"), format(thing.size)
len(1)
len()
isinstance(1)
isinstance(1, 1)
format(1, 2)
getattr(thing, "size"), getattr(thing, "z", None), hasattr(thing, "kind"), setattr(thing, "z", 1), vars(thing).copy(), delattr(thing, "z"), dir(thing)
getattr(thing, "z")
getattr(thing, 1)
getattr(thing)
vars(1)
local_names()
abs(-3), abs(-2**63), abs(-1.5), abs(True), divmod(-7, 2), pow(2, -1), pow(3, 4, 5), pow(base=2, exp=3), pow(thing, 1, 2), pow(3, -1, 7)
abs("a")
divmod("a", 1)
pow(2, 2.0, 3)
pow("a", 2, 3)
round(2.5), round(2.675, 2), round(15, -1), round(1.5, None), round(thing), round(thing, 1), round(number=1.26, ndigits=1)
round("a")
bin(-5), oct(8), hex(-2**70), hex(thing), bin(0), bin(True), chr(233), chr(0x1F600), ord("é"), ord(b"a"), ord(bytearray(b"b"))
hex(1.0)
chr(-1)
chr(0x110000)
chr(2**70)
chr("a")
ord("ab")
ord(1)
sum([]), sum([1, True], 3), sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([1, 0.1, 2, 0.2]), sum([2**62] * 4), sum([[1], [2]], []), sum([], start=-0.0)
sum([float("inf"), 1.0]), sum([1e308, 1e308]), sum([-0.0], -0.0), sum([0.1, 2**70, 0.1]), sum([True], False), sum([0.1, 0.2, 0.3], 1)
sum(["a"])
sum(["a"], "")
sum([], b"")
sum(1)
sum()
min(2, 1), max([1, 1.0]), max(1.0, 1), min("ab", "c", key=len), max([], default=None), min([1], key=None), max({1: 2, 3: 0})
min([])
max()
max(1)
max(1, "a")
min([None, 1])
max(1, 2, default=0)
max([1], reverse=True)
max([1], keys=len)
any([]), all([]), any([0, "a"]), all([1, ""]), any(1 // x for x in (1, 0))
captured(1, "a", None), captured(1, 2, sep="", end="!"), captured(sep=None, end=None, flush=True)
print(sep=1)
print(end=1)
print(1, file=1)
print(color=1)
IOError is EnvironmentError is OSError, len, isinstance(1, complex), isinstance(b"", memoryview)
""")
