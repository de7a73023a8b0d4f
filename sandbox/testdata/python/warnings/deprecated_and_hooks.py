import sys, warnings


@warnings.deprecated("use g")
def f(x):
    return x + 1


@warnings.deprecated("use New", category=FutureWarning)
class Old:
    def __init__(self, x):
        self.x = x

    @warnings.deprecated("no more")
    def method(self):
        return self.x


with warnings.catch_warnings(record=True) as log:
    warnings.simplefilter("always")
    print(f(1), f.__name__, f.__deprecated__, Old(x=2).method(), Old.__deprecated__)

    class Child(Old):
        pass

    print(Child(3).x)
print([(str(w.message), w.category.__name__, w.lineno) for w in log])
for action in [lambda: warnings.deprecated(f), lambda: warnings.deprecated("a")(1)]:
    try:
        action()
    except TypeError as error:
        print(error)

print(repr(warnings.formatwarning("m", UserWarning, "none.py", 3)), repr(warnings.formatwarning("m", Warning, "f", 1, " x ")))
warnings.showwarning("shown", UserWarning, "none.py", 3, sys.stdout)
usual = warnings.showwarning
with warnings.catch_warnings():
    warnings.showwarning = lambda message, category, filename, lineno, file=None, line=None: print(repr(message), lineno)
    warnings.warn("hooked")
print(warnings.showwarning is usual)
sys.stderr = sys.stdout
warnings.formatwarning = lambda message, category, *rest, **more: f"{category.__name__}! {message}\n"
warnings.warn("short")
