import sys
import types
import warnings

library = types.ModuleType("library")
exec(compile("""
import warnings
def old(level, category=DeprecationWarning, **options):
    warnings.warn("old", category, level, **options)
def outer(**options):
    old(1, UserWarning, **options)
""", "/lib/library.py", "exec"), vars(library))


def seen(action):
    with warnings.catch_warnings(record=True) as caught:
        action()
    return [(w.category.__name__, w.filename == "/lib/library.py", w.lineno) for w in caught]


print(warnings.filters)
print(seen(lambda: library.old(1)), seen(lambda: library.old(2)), seen(lambda: [library.outer(), library.outer()]))
print(seen(lambda: library.outer(skip_file_prefixes=("/lib",))), sorted(map(str, library.__warningregistry__)))
with warnings.catch_warnings(action="ignore", append=True):
    warnings.filterwarnings("error", "OLD", module="lib")
    warnings.filterwarnings("error", "OLD", module="lib")
    print(warnings.filters[0], warnings.filters[-1], len(warnings.filters))
    library.old(2, UserWarning)
    try:
        library.old(1)
    except DeprecationWarning as error:
        print("raised", error)
print(len(warnings.filters))

for action in ("always", "default", "module", "once"):
    with warnings.catch_warnings(record=True, action=action) as caught:
        registry = {}
        for line in (1, 1, 2):
            warnings.warn_explicit("text", UserWarning, "a.py", line, registry=registry)
    print(action, len(caught), caught[0])


class Recorder(warnings.catch_warnings):
    def __init__(self):
        super().__init__(record=True, module=sys.modules["warnings"])


with Recorder() as caught:
    warnings.filters = [("ignore", None, FutureWarning, None, 0)]
    warnings.warn("a", FutureWarning)
    warnings.warn("b", ResourceWarning)
print([str(w.message) for w in caught], len(warnings.filters))
