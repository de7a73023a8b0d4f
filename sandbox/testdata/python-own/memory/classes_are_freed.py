# Each loop would pass the memory limit if its classes stayed alive.
import abc
import collections.abc
import functools
import typing


class Base:
    pass


class Abstract(abc.ABC):
    pass


@functools.singledispatch
def describe(value):
    return "anything"


for use in (
    lambda made: isinstance(made(), collections.abc.Mapping),
    lambda made: Abstract.register(made),
    lambda made: typing.List[made],
    lambda made: typing.Optional[made],
    lambda made: isinstance(made(), typing.SupportsInt),
    lambda made: describe(made()),
    lambda made: {id(made), hash(made)},
):
    for _ in range(150):

        class Made(Base):
            weight = [0] * 200_000

        use(Made)
