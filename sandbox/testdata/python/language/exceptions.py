class AppError(Exception):
    def __init__(self, code, detail="none"):
        super().__init__(f"{code}: {detail}")
        self.code = code


def order(fail):
    try:
        print("try", end=" ")
        if fail:
            raise AppError(fail)
    except (KeyError, AppError) as error:
        print("except", error.code, error.args, end=" ")
        return "handled"
    else:
        print("else", end=" ")
        return "clean"
    finally:
        print("finally", end=" ")


print(order(0), order(7))
for cause in (None, KeyError("k"), KeyError):
    try:
        try:
            1 / 0
        except ZeroDivisionError:
            raise AppError(1) from cause
    except AppError as error:
        error.add_note("noted")
        print(repr(error.__cause__), repr(error.__context__), error.__suppress_context__, error.__notes__)
print("error" in globals())
try:
    try:
        raise KeyError(1)
    finally:
        raise ValueError(2)
except ValueError as error:
    print(repr(error.__context__))
print(str(KeyError("k")), repr(OSError(2, "gone", "f.txt")), OSError(2, "gone", "f.txt"), StopIteration(3).value, str(Exception(1, 2)))


class Manager:
    def __init__(self, name):
        self.name = name

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, traceback is not None)
        if self.name == "b":
            raise KeyError("from b")
        return True


with (Manager("a") as a, Manager("b") as b):
    assert a == b, "they differ"
for attempt in ("raise 1", "raise ValueError from 1", "raise", "with 1: pass", "try: 1/0\nexcept 1: pass", "assert 0"):
    try:
        exec(attempt)
    except Exception as error:
        print(repr(error))

group = ExceptionGroup("all", [ValueError(1), ExceptionGroup("some", [TypeError(2), KeyError(3)]), OSError(4)])
print(group, group.split(TypeError), group.subgroup(lambda e: e.args == (4,)))
try:
    try:
        raise group
    except* ValueError as caught:
        print("value", repr(caught))
    except* TypeError:
        raise
    except* KeyError:
        raise RuntimeError("new")
except ExceptionGroup as rest:
    print(repr(rest))
try:
    raise ValueError("bare")
except* ValueError as caught:
    print(repr(caught))


def endless(n):
    return endless(n + 1)


try:
    endless(0)
except RecursionError as error:
    print(error)


def last():
    return {"a": 1}[
        "b"
    ]


last()
