import sys
import traceback


def leaf():
    got = yield "first"
    print("leaf got", got, [link.gi_running for link in links], sys._getframe(1).f_code.co_name)
    got = yield "second"
    if got == "fail":
        raise ValueError(got)
    if got == "stop":
        next(iter(()))
    if got == "reenter":
        next(links[1])
    return got


def relay(inner):
    result = yield from inner
    if result == "more":
        result = yield from ["more 1", "more 2"]
    return [result]


def guard(inner):
    try:
        return (yield from inner)
    except ValueError as error:
        yield f"guarded {error}"


def chain(*layers):
    links = [leaf()]
    for layer in layers:
        links.append(layer(links[-1]))
    return links


for layers in (relay,) * 3, (relay, guard, relay), (guard, relay, relay), (relay, relay, guard):
    for word in "done", "more", "fail", "stop", "reenter":
        links = chain(*layers)
        try:
            print(next(links[-1]), links[-1].send(1), [link.gi_running for link in links])
            print(links[-1].send(word), list(links[-1]))
        except StopIteration as stop:
            print("returned", stop.value)
        except Exception as error:
            print(repr(error), [frame.name for frame in traceback.extract_tb(error.__traceback__)])
        print([link.gi_frame is None for link in links])

# A link in the middle is driven, finished or running behind the chain's back.
links = chain(relay, relay, relay)
print(next(links[3]), next(links[1]), list(links[1]), list(links[3]))


def calls_the_outermost():
    yield 1
    yield next(links[-1])


links = [calls_the_outermost()]
links.append(relay(links[0]))
links.append(relay(links[1]))
next(links[-1])
try:
    next(links[0])
except ValueError as error:
    print(error, [link.gi_frame is None for link in links])
