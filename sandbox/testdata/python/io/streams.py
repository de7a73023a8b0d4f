import io


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for kind, convert in [(io.StringIO, str), (io.BytesIO, str.encode)]:
    f = kind(convert("één\ntwo\r\nthree"))
    for step in [lambda: f.read(2), f.readline, f.tell, lambda: f.readline(2), lambda: f.write(convert("ü")), f.getvalue, f.readlines, f.read,
                 lambda: f.seek(20), f.read, lambda: f.write(convert("!")), f.getvalue, lambda: f.truncate(4), f.tell, lambda: f.seek(0, io.SEEK_END),
                 lambda: f.writelines([convert("a\n"), convert("b")]), lambda: f.seek(0), lambda: f.readlines(4), lambda: list(f), lambda: next(f),
                 lambda: f.seek(-1), lambda: f.seek(-1, 2), lambda: f.seek(0, 3), lambda: f.truncate(-1), lambda: f.read("1"), lambda: f.write(1),
                 lambda: kind(1), f.fileno, f.isatty, f.seekable, f.flush, f.close, lambda: f.closed, f.getvalue, f.read, f.__enter__]:
        show(step)
for newline in [None, "", "\n", "\r", "\r\n", "x", 1]:
    show(lambda: (lambda f: (f.getvalue(), f.readlines(), f.newlines))(io.StringIO("a\nb\r\nc\rd", newline=newline)))
with io.StringIO() as f:
    print("a", 1, file=f)
    f.name = "memory"
    print(f.getvalue(), f.name, f.encoding, isinstance(f, io.TextIOBase), isinstance(f, io.IOBase), type(f))
print(f.closed, issubclass(io.UnsupportedOperation, OSError), issubclass(io.UnsupportedOperation, ValueError))
target = bytearray(2)
print(io.BytesIO(b"xyz").readinto(target), target)


class Loud(io.StringIO):
    def write(self, text):
        return super().write(text.upper())


class Sink(io.TextIOBase):
    def write(self, text):
        print("got", repr(text))


loud = Loud("-\n")
loud.seek(0, 2)
loud.writelines(["a\n", "b"])
loud.seek(0)
print(list(loud))
with Sink() as sink:
    print("x", file=sink, flush=True)
    show(sink.read)
print(sink.closed)
