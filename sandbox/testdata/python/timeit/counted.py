import timeit

calls = []


def clock():
    return len(calls) / 100


print(timeit.timeit("for _ in range(step):\n    calls.append(1)", "step = 2", clock, 50, globals()))
print(timeit.repeat(lambda: calls.append(1), calls.clear, clock, repeat=2, number=25))
print(timeit.Timer(lambda: calls.append(1), calls.clear, clock).autorange(print))
try:
    timeit.Timer("return 1")
except SyntaxError as error:
    print(error.msg)
