import codecs, copy, io, pickle

data = "é\r\nb\u2028c\x0c😀\rend".encode("utf-16")
reader = codecs.getreader("utf-16")(io.BytesIO(data))
print(ascii([reader.readline(), reader.read(1), reader.readline(keepends=False), list(reader), reader.seek(0), reader.readlines()]))
print(ascii(list(codecs.iterdecode((data[i : i + 3] for i in range(0, len(data), 3)), "utf-16"))), list(codecs.iterencode("a€", "utf-8-sig")))
decoder = codecs.lookup("utf-8").incrementaldecoder("replace")
print(ascii([decoder.decode(piece) for piece in (b"a\xc3", b"\xa9\xe2")] + [decoder.decode(b"", True)]), isinstance(decoder, codecs.IncrementalDecoder))
with codecs.open("a", "w+", "utf-16") as f:
    f.write("a\n"), f.writelines(["b", "\r\n"]), f.seek(0)
    print(f.encoding, f.name, list(f), open("a", "rb").read(), type(f))

# A position can be told amid text that an error handler has changed.
damaged = b"".join(b"%d \xff\xe2\x82 \xc3\xa9\n" % i for i in range(900))
for encoding, errors in ("utf-8", "replace"), ("utf-8", "ignore"), ("utf-8", "surrogateescape"), ("ascii", "backslashreplace"):
    text = io.TextIOWrapper(io.BytesIO(damaged), encoding, errors)
    places = [text.tell() for number, _ in enumerate(iter(text.readline, "")) if number % 200 == 0]
    print(places, text.seek(places[2]), ascii(text.readline()))


class Virtual:
    pass


io.TextIOBase.register(Virtual)
print(isinstance(Virtual(), io.IOBase), isinstance(io.StringIO(), io.TextIOBase), isinstance(io.BytesIO(), io.TextIOBase), type(io.StringIO))
for stream in io.BytesIO(b"abc"), io.StringIO("abc"):
    stream.read(1)
    print(pickle.loads(pickle.dumps(stream)).read())
try:
    copy.deepcopy(open("a"))
except TypeError as error:
    print(error)
