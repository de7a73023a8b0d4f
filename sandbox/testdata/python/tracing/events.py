import contextlib
import sys
import threading


def show(function, *args):
    """Print a call's events, with lines counted from the function's own."""
    first, events = function.__code__.co_firstlineno, []

    def trace(frame, event, argument):
        if frame.f_code.co_filename != show.__code__.co_filename:
            return None
        detail = {"call": frame.f_code.co_name, "return": f"{argument!r:.12}", "exception": event == "exception" and argument[0].__name__}
        events.append(f"{frame.f_lineno - first}" + (f"<{event} {detail[event]}>" if event in detail else ""))
        return trace

    sys.settrace(trace)
    try:
        function(*args)
    except LookupError as error:
        events.append(repr(error))
    finally:
        sys.settrace(None)
    print(function.__name__, *events)


def branches(n):
    """No event."""
    global unused
    if n > 1:
        pass
    elif n:
        "a constant"
    else:
        n = max(
            n,
            2,
        )


def loops():
    for i in range(4):
        if i == 1:
            continue
        if i == 2:
            break
    else:
        i = 9
    while i:
        i -= 1
    while True:
        break
    for i in "ab": i
    return [c for c in "ab"]


def handlers(key):
    try:
        {1: 1, 2: 0}[key] // (key - 1)
    except ValueError:
        pass
    except ZeroDivisionError as error:
        return type(error).__name__
    else:
        key = 0
    finally:
        key += 1
    with contextlib.suppress(KeyError):
        {}[0]
    with contextlib.nullcontext():
        return key


def generators():
    def inner():
        sent = yield 1
        yield sent

    def outer():
        yield from range(2)
        try:
            yield 3
        finally:
            pass

    first = inner()
    next(first), first.send(5)
    list(first)
    second = outer()
    total = next(second) + next(second) + next(second)
    second.close()
    return total + sum(n for n in (1, 2))


def definitions():
    @staticmethod
    def decorated(a=1):
        return a

    class Box:
        size = decorated()

        def __init__(self): self.size = (lambda: 2)()

    match Box().size:
        case 1:
            return "one"
        case 2 if False:
            return "never"
        case _:
            return "other"


def factorial(n):
    return n * factorial(n - 1) if n else 1


for n in range(3):
    show(branches, n)
show(loops)
for key in 1, 2, 3:
    show(handlers, key)
show(generators)
show(definitions)
show(factorial, 2)

# A frame is one object for all its events, and its variables can be read and set.
frames, seen = [], []


def watch(frame, event, argument):
    frames.append(frame)
    seen.append((event, dict(frame.f_locals), frame.f_back.f_code.co_name, frame.f_code is doubled.__code__, frame.f_trace is watch))
    if event == "line" and "y" in frame.f_locals:
        frame.f_locals["y"] = 100
    return watch


def doubled(x):
    y = x * 2
    return y


sys.settrace(watch)
result, current = doubled(4), sys.gettrace()
sys.settrace(None)
print(result, doubled(4), current is watch, sys.gettrace(), len(set(map(id, frames))), *seen, sep="\n")


# A function that is made while tracing has the code that it would have had.
def maker():
    return lambda: 0


sys.settrace(lambda *_: None)
made = maker()
sys.settrace(None)
print(made.__code__ is maker().__code__)


def failing(frame, event, argument):
    if event == "line":
        raise KeyError("from the trace function")
    return failing


def without_lines(frame, event, argument):
    frame.f_trace_lines = False
    print(event, end=" ")
    return without_lines


for function in failing, without_lines:
    sys.settrace(function)
    try:
        doubled(1)
    except KeyError as error:
        print(error, end=" ")
    print(sys.gettrace() is function)
    sys.settrace(None)

names = []
sys.setprofile(lambda frame, event, argument: event in ("call", "return") and names.append((event, frame.f_code.co_name, argument)))
factorial(1)
sys.setprofile(None)
print(names, sys.getprofile())

names.clear()
for function in None, lambda frame, *_: names.append(frame.f_code.co_name):
    threading.settrace(function)
    thread = threading.Thread(target=doubled, args=[1])
    thread.start()
    thread.join()
    factorial(0)
    print([name for name in names if name in ("doubled", "factorial")])
threading.settrace(None)
