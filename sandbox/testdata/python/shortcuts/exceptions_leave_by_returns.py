import sys
import traceback
import zlib
from contextlib import contextmanager

log = []


class Manager:
    def __init__(self, verdict):
        self.verdict = verdict

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        log.append(("exit", kind and kind.__name__, repr(sys.exception())))
        return self.verdict


@contextmanager
def managed():
    try:
        yield
    finally:
        log.append("managed")


def plain(call):
    return 1 + call()


def again():
    raise


def unmatched(call):
    try:
        return call()
    except ZeroDivisionError:
        return 0


def final(call):
    try:
        return call()
    finally:
        log.append(("final", repr(sys.exception())))


def wrapped(call):
    try:
        return call()
    except Exception as error:
        raise KeyError(type(error).__name__) from error


def bare(call):
    try:
        return call()
    except Exception:
        again()


def after(call):
    try:
        log.append("before")
    except OSError:
        pass
    return [7, 8, call()][2]


def passed(call):
    with Manager(False), managed():
        return call()


def swallowed(call):
    with Manager(True):
        return call()
    return 0


def generated(call):
    def items():
        try:
            yield call()
        finally:
            log.append("generated")

    return sum(items())


def native(call):
    return max([1], key=lambda _: final(call))


def raises():
    raise ValueError("raised")


def asserts():
    assert not log, "asserted"
    assert False


def describe(error):
    if error is None:
        return None
    names = [(frame.name, frame.lineno) for frame in traceback.extract_tb(error.__traceback__) if frame.name != "__exit__"]
    return repr(error), names, describe(error.__context__), error.__cause__ is not None


layers = [plain, unmatched, final, wrapped, bare, after, passed, swallowed, generated, native]
for source in raises, asserts, lambda: int("x"), lambda: 5:
    for outer in layers:
        digest = []
        for inner in layers:
            log.clear()
            try:
                outcome = outer(lambda: inner(source))
            except Exception as error:
                outcome = describe(error)
            digest.append((outcome, list(log), sys.exception()))
        print(outer.__name__, zlib.crc32(repr(digest).encode()), digest[len(outer.__name__)])


def deep(count):
    try:
        return deep(count - 1) if count else raises()
    finally:
        log.append(count)


# The depth is given back each time.
for _ in range(30):
    log.clear()
    try:
        deep(300)
    except ValueError as error:
        size = len(traceback.extract_tb(error.__traceback__))
print(size, len(log))
