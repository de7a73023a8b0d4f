import array
import copy
import pickle


class Signal(array.array):
    def __new__(cls, samples=()):
        return super().__new__(cls, "h", samples)


noted = OSError(2, "missing", "a.txt")
noted.add_note("note")
for error in (noted, OSError(17, "exists", "a", None, "b"), OSError(5, "plain"), OSError("text"), ImportError("no", name="m", path="p"),
              ModuleNotFoundError("no"), AttributeError("no", name="n", obj=len), NameError("no", name="n")):
    for twin in copy.copy(error), pickle.loads(pickle.dumps(error)):
        print(repr(twin), twin, vars(twin), [getattr(twin, field, "-") for field in ("filename", "filename2", "name", "path", "obj")])

signal = Signal([3, -9])
signal.rate = 8
twin = pickle.loads(pickle.dumps(signal))
print(twin, twin.rate)
for code in "bBhHiIlLqQfdw":
    items = array.array(code, "né" if code == "w" else [1, 127])
    print(items.__reduce_ex__(3)[1][1:], [pickle.loads(pickle.dumps(items, protocol)) for protocol in (2, 5)])

blocked = pickle.loads(pickle.dumps(OSError(11, "wait", 12)))
print(repr(blocked), blocked, blocked.characters_written, blocked.filename, hasattr(OSError(), "characters_written"))
print(copy.copy(UnicodeTranslateError("xé", 1, 2, "no map")), UnicodeTranslateError("xé", 0, 2, "no map").object)
