from pathlib import PurePosixPath
from unittest import mock


def make(answer):
    class Same:
        value = answer

    return Same()


print([thing.value for thing in (make(1), make(2))])


class Meta(type):
    @property
    def label(cls):
        return "metaclass"


class Labelled(metaclass=Meta):
    label = "class"


print([Labelled.label for _ in range(2)])


# A plain member becomes a descriptor, and its owner doesn't change.
class Late:
    pass


class Owner:
    member = Late()


seen = []
for _ in range(2):
    seen.append(type(Owner().member).__name__)
    Late.__get__ = lambda self, instance, owner: "got"
print(seen)


class Base:
    def method(self=None):
        return self


class Derived(Base):
    @classmethod
    def unbound(cls):
        return super().method()


print([Derived.unbound() for _ in range(2)])


class Hooked:
    value = "plain"

    def __getattribute__(self, name):
        return "hooked"


print([Hooked().value for _ in range(2)])


class Built:
    def __init__(self):
        self.by = "first"


made = [Built().by]
Built.__init__ = lambda self: setattr(self, "by", "second")
print(made + [Built().by])


def text_of(path):
    return path.as_posix()


path = PurePosixPath("a")
before = text_of(path)
with mock.patch.object(PurePosixPath.__base__, "as_posix", lambda self: "patched"):
    print(before, text_of(path))
print(text_of(path))
