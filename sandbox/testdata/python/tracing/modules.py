import cProfile
import io
import itertools
import pstats
import sys
import trace

with open("counted.py", "w") as file:
    file.write("""\
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

def pair():
    yield 1
    yield 2

class Runner:
    def main(self):
        fib(5), list(pair()), fib(1)
""")
sys.path.insert(0, "")
import counted  # noqa: E402


def profiled():
    profiler = cProfile.Profile(itertools.count().__next__, 0.01, builtins=False)
    profiler.runcall(counted.Runner().main)
    return profiler


stats = pstats.Stats(profiled()).strip_dirs()
print(stats.total_calls, stats.prim_calls, round(stats.total_tt, 6))
for function, row in sorted(stats.stats.items()):
    print(function, row[:2], sorted((caller, counts[:2]) for caller, counts in row[4].items()))
stats.sort_stats("cumulative", "name").print_stats(2).print_stats("fi", 0.5).print_callers().print_callees("main")
stats.reverse_order().print_stats("nothing")
print(stats.get_stats_profile())
for key in "calls", "pcalls", "tottime", "line", "nfl", "cumul", pstats.SortKey.STDNAME, 2:
    print(key, [function[2] for function in stats.sort_stats(key).fcn_list], stats.sort_type)
for wrong in lambda: stats.sort_stats("c"), lambda: pstats.Stats(cProfile.Profile()):
    try:
        wrong()
    except (KeyError, TypeError) as error:
        print(type(error).__name__, str(error)[:40])
profiled().print_stats("name")
profiled().dump_stats("counted.prof")
text = io.StringIO()
print(pstats.Stats("counted.prof", profiled(), stream=text).print_stats().total_calls, "32/4" in text.getvalue())
with cProfile.Profile() as profiler:
    counted.fib(3)
print([row[:2] for function, row in pstats.Stats(profiler).stats.items() if function[2] == "fib"])

tracer = trace.Trace()
print(tracer.runfunc(counted.fib, 2), sorted((line, count) for (_, line), count in tracer.results().counts.items()))
tracer = trace.Trace(trace=0, ignoremods=["counted"])
tracer.runctx("counted.fib(2)", {"counted": counted})
print(tracer.results().counts)
tracer = trace.Trace(countfuncs=1)
tracer.runfunc(counted.Runner().main)
print(sorted(function[1:] for function in tracer.results().calledfuncs))
tracer = trace.Trace(countcallers=1)
tracer.runfunc(counted.Runner().main)
print(sorted((caller[2], callee[2]) for caller, callee in tracer.results().callers))
