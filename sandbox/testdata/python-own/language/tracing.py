import sys
import trace


def double(n):
    return n * 2


tracer = trace.Trace(trace=0)
tracer.runfunc(double, 1)
assert tracer.results().counts == {(double.__code__.co_filename, 6): 1}

for refused in lambda frame: setattr(frame, "f_trace", print), lambda frame: setattr(frame, "f_trace_opcodes", True):
    try:
        refused(sys._getframe())
    except NotImplementedError:
        continue
    raise AssertionError
