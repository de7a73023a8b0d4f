import copy, copyreg, functools, io, pickle


def show(function, *args, **kwargs):
    try:
        print(function(*args, **kwargs))
    except Exception as error:
        print(type(error).__name__, str(error).split(" at 0x")[0])


class Plain:
    pass


class Keyed:
    def __new__(cls, *, key):
        self = super().__new__(cls)
        self.seen = key
        return self

    def __getnewargs_ex__(self):
        return (), {"key": self.seen}

    def __getstate__(self):
        return "state"

    def __setstate__(self, state):
        self.state = state


def restore(target, state):
    target.restored = state


class Everything(list):
    def __reduce__(self):
        return Everything, (), 0, iter([1, 2]), None, restore


@functools.cache
def cached():
    pass


for protocol in range(6):
    loop, holder = [], Plain()
    pair = (loop, holder, 1, 2)
    loop += pair, (loop,), loop
    holder.pair, holder.members = pair, {holder}
    twin = pickle.loads(pickle.dumps(pair, protocol))
    print(twin[0][0] is twin is twin[1].pair, twin[0][1][0] is twin[0][2] is twin[0], twin[1].members == {twin[1]}, end=" ")
    twin = pickle.loads(pickle.dumps(Everything(), protocol))
    print(twin, twin.restored, pickle.loads(pickle.dumps(cached, protocol)) is cached, protocol < 2 or vars(pickle.loads(pickle.dumps(Keyed(key=1), protocol))))

file = io.BytesIO()
for protocol in range(6):
    pickle.dump({"protocol": protocol}, file, protocol)
file.write(b"rest")
file.seek(0)
print([pickle.load(file) for _ in range(6)], file.read())
show(pickle.load, file)


def local():
    class Local:
        pass

    return Local()


for value in lambda: 1, local(), (x for x in ()), pickle, {}.keys():
    show(pickle.dumps, value)
show(pickle.dumps, 1, 6)
show(pickle.dump, 1, "name")
for data in b"", b"not a pickle", b"\x80\x09", pickle.dumps("abc")[:-3], b"\xff", b"0.", b"t.", b"h\x01.", b"cnowhere\nx\n.", b"P1\n.", "text":
    show(pickle.loads, data)
show(pickle.loads, b"(dp0\nS'a\\n'\np1\nL5L\nsU\x01bc__builtin__\nxrange\n(I2\ntRs.")
show(pickle.loads, b"U\x01\xe9.", encoding="latin1")
show(pickle.loads, b"U\x01\xe9.", encoding="bytes")
show(lambda: vars(pickle.loads(b"(i__main__\nPlain\n(dS'a'\nI1\nsb.")))


class Saver(pickle.Pickler):
    dispatch_table = {range: lambda r: (list, (tuple(r),))}

    def persistent_id(self, obj):
        return "the plain one" if isinstance(obj, Plain) else None

    def reducer_override(self, obj):
        return (str, ("complex",)) if isinstance(obj, complex) else NotImplemented


class Careful(pickle.Unpickler):
    def persistent_load(self, pid):
        return pid.upper()

    def find_class(self, module, name):
        if module != "builtins":
            raise pickle.UnpicklingError(f"{module}.{name} is forbidden")
        return super().find_class(module, name)


file = io.BytesIO()
saver = Saver(file)
items = [Plain(), 1j, range(2)]
saver.dump(items), saver.dump(items), saver.dump(restore)
reader = Careful(io.BytesIO(file.getvalue()))
first = reader.load()
print(first, reader.load() is first)
show(reader.load)

print([Plain().__reduce_ex__(p)[0].__name__ for p in (0, 2)], Plain().__reduce_ex__(2)[0] is copyreg.__newobj__)
copyreg.pickle(Plain, lambda _: (str, ("registered",)))
print(pickle.loads(pickle.dumps(Plain())), copy.copy(Plain()), Plain in copyreg.dispatch_table)


class Log(io.StringIO):
    pass


for stream in io.BytesIO(b"ab\ncd"), io.StringIO("ab\ncd", newline="\r\n"), Log("ab\r\ncd", newline=None):
    stream.read(1)
    stream.note = "kept"
    for twin in pickle.loads(pickle.dumps(stream)), copy.deepcopy(stream):
        print(type(twin).__name__, twin.note, twin.readlines(), twin.write(stream.getvalue()), repr(twin.getvalue()))
