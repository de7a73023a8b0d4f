import traceback


def fail():
    raise ValueError("bad value")


def headings(text):
    # CPython has no source lines for a snippet, so those are left out of the comparison.
    return [line for line in text.splitlines() if not line.lstrip(" |").startswith(("fail", "raise"))]


try:
    try:
        fail()
    except ValueError as inner:
        raise KeyError("key") from inner
except KeyError as error:
    error.add_note("a note")
    print(*headings(traceback.format_exc()), sep="\n")
    print(traceback.format_exception_only(error), len(traceback.format_exception(error, chain=False)))
    print([(frame.name, frame.lineno) for frame in traceback.extract_tb(error.__cause__.__traceback__)])

try:
    raise ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [TypeError("two\nlines")])])
except ExceptionGroup:
    print(*headings(traceback.format_exc()), sep="\n")

try:
    compile("total = (1 +\n", "file.py", "exec")
except SyntaxError as error:
    print(*traceback.format_exception_only(error), error, sep="")
print(traceback.format_exc())
