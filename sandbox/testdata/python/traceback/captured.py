import sys, traceback


def fail():
    try:
        {}["k"]
    except KeyError as error:
        raise ValueError("bad") from error


try:
    fail()
except ValueError as error:
    captured = traceback.TracebackException.from_exception(error)
    last = traceback.TracebackException(*sys.exc_info(), limit=-1)
    print(list(captured.format()) == traceback.format_exception(error))
    print([(frame.f_code.co_name, line) for frame, line in traceback.walk_tb(error.__traceback__)])
    stack = traceback.StackSummary.extract(traceback.walk_tb(error.__traceback__), limit=1)
    print(type(traceback.extract_tb(error.__traceback__)).__name__, traceback.format_exception(error, limit=0))
print(captured, captured.exc_type_str, list(captured.format_exception_only()), captured.__cause__, captured.__context__)
for summary in (captured.stack, last.stack, stack):
    print([(frame.name, frame.lineno) for frame in summary])
captured.stack = traceback.StackSummary.from_list([("a.py", 3, "f", " x = 1 ")])
captured.__cause__.stack.clear()
captured.print(file=sys.stdout)
print(captured.stack.format(), list(captured.format(chain=False)))
print([str(member) for member in traceback.TracebackException.from_exception(ExceptionGroup("g", [OSError("a")])).exceptions])
