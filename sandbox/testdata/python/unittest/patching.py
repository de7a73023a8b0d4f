import asyncio
import io
import json
import os
import time
from unittest import mock


class Greeter:
    word = "hello"

    def greet(self, name):
        return f"{self.word} {name}"

    @staticmethod
    def helper():
        return "real"


@mock.patch("json.dumps", return_value="dumped")
@mock.patch.object(Greeter, "word", "hi")
@mock.patch("time.time", return_value=1.5)
@mock.patch.multiple(Greeter, helper=mock.DEFAULT)
def stacked(clock, dumps, helper):
    print(time.time(), json.dumps(1), Greeter().greet("you"), clock.call_count, dumps.call_args, helper is Greeter.helper)


stacked()
print(json.dumps(1), Greeter().greet("you"), Greeter().helper(), stacked.__name__)

greeter = Greeter()
with mock.patch.object(Greeter, "greet", autospec=True) as greet, mock.patch.object(greeter, "word", "own"):
    greeter.greet("me")
    print(greet.call_args == mock.call(greeter, "me"), vars(greeter))
print(vars(greeter))

with mock.patch("builtins.open", mock.mock_open(read_data="one\ntwo\n")) as opened:
    with open("any.txt", "r+") as file:
        print(file.readline(), list(file))
        file.write("three")
print(opened.mock_calls)

with mock.patch.dict(os.environ, {"ONLY": "1"}, clear=True), mock.patch("sys.stdout", new_callable=io.StringIO) as output:
    print(dict(os.environ))
print(output.getvalue(), "ONLY" in os.environ)

mock.patch.object(Greeter, "extra", 1, create=True).start()
print(Greeter.extra)
mock.patch.stopall()
print(hasattr(Greeter, "extra"))


@mock.patch("asyncio.sleep", new_callable=mock.AsyncMock)
async def hurried(sleep):
    await asyncio.sleep(1000)
    return sleep.await_args


print(asyncio.run(hurried()))
for attempt in (lambda: mock.patch.object(Greeter, "nope").start(), lambda: mock.patch("nodots"), lambda: mock.patch("a.b", autospect=True)):
    try:
        attempt()
    except (AttributeError, TypeError, RuntimeError) as error:
        print(error)
