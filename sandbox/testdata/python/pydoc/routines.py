import functools
import io
import pydoc
import types


def plain(a: int, b: str = "x", *c, d: float | None = None, **e) -> list[int]:
    """Do it.

    More.
    """


def long_one(first_argument: int, second_argument: str = "x", *, third_argument: float | None = None) -> dict[str, int]: ...


async def waits(x):
    "Waits."


@functools.lru_cache
def cached(n):
    "Cached."


class Base:
    def method(self, y):
        "Inherited text."

    @classmethod
    def make(cls, z): ...

    @property
    def size(self):
        "The size."


class Child(Base):
    def method(self, y): ...

    @property
    def size(self): ...


for subject in plain, long_one, waits, cached, lambda x, y=1: x, Child.method, Child().method, Child.make, Child.size:
    help(subject)
help(types.MethodType(lambda: 0, Child()))
for width in 72, 73:
    exec(f"def fff(a, {'b' * width}): pass")
    print(pydoc.plaintext.document(fff))

print(repr(pydoc.render_doc(waits)), pydoc.plain(pydoc.render_doc(waits, "<%s>")))
pydoc.doc(waits)
pydoc.help(waits)
pydoc.doc(waits, output=(output := io.StringIO()))
print(repr(output.getvalue()))
print([pydoc.describe(x) for x in (Base, plain, Child().method, len, 3, Child.size)], repr(pydoc.getdoc(Child)))
print([pydoc.splitdoc(text) for text in ("", "a", " a \n\n b\nc ", "a\nb", "a\n  \nb")])
