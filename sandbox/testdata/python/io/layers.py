import csv, io, json
from io import BufferedReader, BufferedWriter, BytesIO, TextIOWrapper


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]:
    for newline in [None, "", "\n", "\r", "\r\n"]:
        raw = BytesIO()
        text = TextIOWrapper(raw, encoding, "replace", newline)
        print(text.write("é\r\nb\rc\n"), text.write("😀\r"), raw.getvalue(), text.seek(0), raw.getvalue())
        print(text.read(2), list(text), repr(text.newlines), text.seek(0), repr(text.read()))
    for pad in range(8186, 8194):
        body = ("x" * pad + "€\r\n€").encode(encoding)
        print([line[-3:] for line in TextIOWrapper(BytesIO(body), encoding)], end=" ")

text = TextIOWrapper(BytesIO("é\r\nb\nc".encode()), encoding="utf-8")
print(text, text.readline(), text.tell(), text.read(), text.seek(4), next(text))
for action in [text.tell, lambda: text.reconfigure(encoding="ascii"), lambda: text.seek(1, 1), lambda: text.write(b""),
               lambda: text.name, lambda: text.detach().tell(), text.read, lambda: text.buffer,
               lambda: TextIOWrapper(BytesIO(), "nope"), lambda: TextIOWrapper(BytesIO(), "hex"),
               lambda: TextIOWrapper(BytesIO(), newline="x"), lambda: TextIOWrapper(b"x"),
               TextIOWrapper(BytesIO(b"a\xff"), "utf-8").read, TextIOWrapper(BytesIO(b"a\xc3"), "utf-8").readline,
               TextIOWrapper(BytesIO(b"a\0"), "utf-16").read, TextIOWrapper(io.StringIO("a")).readline,
               TextIOWrapper(BufferedWriter(BytesIO())).read, lambda: BufferedReader(io.RawIOBase())]:
    show(action)

raw = BytesIO()
with TextIOWrapper(raw, encoding="utf-8", newline="", line_buffering=True) as text:
    csv.writer(text).writerows([["a", "é\nb"], [1, 2]])
    print(raw.getvalue(), text.seek(0), list(csv.reader(text)))
print(raw.closed, json.load(TextIOWrapper(BytesIO(b'\xef\xbb\xbf{"a": 1}'), "utf-8-sig")))


class Trickle(io.RawIOBase):
    def __init__(self, data):
        self.data = data

    def readable(self):
        return True

    def readinto(self, target):
        piece, self.data = self.data[:1], self.data[1:]
        target[: len(piece)] = piece
        return len(piece)


print(list(Trickle(b"ab\nc")), Trickle(b"abc").read(), Trickle(b"abc").readline(2))
for encoding in ["utf-8-sig", "utf-16"]:
    print(list(TextIOWrapper(BufferedReader(Trickle("😀\r\nb\r".encode(encoding))), encoding)))
reader = BufferedReader(BytesIO(b"one\ntwo\nthree"), 5)
print(reader, reader.peek(), reader.readline(), reader.tell(), reader.seek(1, 1), reader.read(4), reader.read())
reader.close()
show(reader.read)
writer = BufferedWriter(BytesIO(), 4)
for piece in [b"ab", b"cde", b"fghijk"]:
    print(writer.write(piece), writer.raw.getvalue(), writer.tell())
print(io.BlockingIOError is BlockingIOError)
