import copy
import datetime
import typing
import uuid


class Day(datetime.date):
    pass


for value in (
    Day(2020, 1, 2),
    datetime.datetime(2020, 1, 2, tzinfo=datetime.UTC),
    datetime.time(1),
    datetime.timedelta(1),
    uuid.UUID(int=1),
    typing.Optional[int],
    typing.List,
    typing.TypeVar("T"),
    int | str,
):
    shallow, deep = copy.copy(value), copy.deepcopy(value)
    print(repr(deep), shallow == value == deep, type(shallow) is type(value) is type(deep))
