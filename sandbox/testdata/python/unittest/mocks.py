import asyncio
import inspect
import re
from unittest.mock import ANY, DEFAULT, AsyncMock, MagicMock, Mock, PropertyMock, call, create_autospec, seal, sentinel


def show(*values):
    print(re.sub(r" id='\d+'", "", " ".join(map(str, values))))


def refused(action):
    try:
        action()
    except (AssertionError, AttributeError, TypeError, KeyError, StopIteration) as error:
        show(type(error).__name__, error)
    else:
        show("accepted")


service = Mock(name="service", **{"fetch.return_value.status": 200})
show(service.fetch("a", retry=True).status, service.db.cursor().execute(1), service.mock_calls, service.method_calls)
show(service.fetch.call_args, service.fetch.call_args.kwargs, service.fetch.call_args == call(ANY, retry=True), sentinel.x)
show(service.mock_calls[1:] == call.db.cursor().execute(1).call_list(), call.a(1) == call.b(1))
refused(lambda: service.fetch.assert_called_once_with("b"))
refused(service.fetch.assert_not_called)
refused(lambda: service.fetch.assert_any_call(2))
refused(lambda: service.assert_has_calls([call.nope()]))
refused(lambda: service.called_once)
service.reset_mock()
show(service.fetch.called, service.fetch().status)

steps = Mock(side_effect=[1, KeyError("k"), DEFAULT], return_value="last")
show(steps())
refused(steps)
show(steps())
refused(steps)
show(Mock(wraps="text").upper())

magic = MagicMock()
magic.__iter__.return_value = [1, 2]
magic.__getitem__.side_effect = {"k": 1}.get
magic.__str__ = lambda self: "custom"
type(magic).size = PropertyMock(return_value=3)
with magic as entered:
    show(list(magic), list(magic), len(magic), magic["k"], 1 in magic, int(magic), magic, magic.size, entered, magic + 1, magic == ANY)
refused(lambda: len(Mock()))
seal(service)
refused(lambda: service.fresh)


class Store:
    limit = 5

    def __init__(self, path):
        self.path = path

    def put(self, key, value=None):
        raise NotImplementedError

    @classmethod
    def opened(cls, path):
        raise NotImplementedError

    async def load(self, key):
        raise NotImplementedError


specced = MagicMock(spec_set=Store)
show(specced, isinstance(specced, Store), specced.load, hasattr(specced, "__len__"))
refused(lambda: setattr(specced, "other", 1))
auto = create_autospec(Store)
refused(auto)
refused(lambda: auto("p").put(1, 2, 3))
auto("p").put(1, value=2)
refused(lambda: auto.return_value.put.assert_called_with(key=1, value=2))
show(auto.limit, auto.opened("p"), inspect.signature(auto("p").put))
function = create_autospec(Store.put, return_value=7)
show(function(None, 1), function.call_count, function.call_args, inspect.isfunction(function))


async def main():
    client = AsyncMock(**{"get.side_effect": [1, 2], "__aiter__.return_value": "ab"})
    async with client as session:
        show(await client.get("x"), [item async for item in client], session, inspect.iscoroutinefunction(client.get))
    refused(lambda: client.get.assert_awaited_once_with("y"))
    refused(client.put.assert_awaited)
    show(await auto("p").load(1), auto("p").load.await_args_list)


asyncio.run(main())
