import codecs, io, os, sys


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


with open("a.txt", "w") as f:
    print(f, f.buffer, f.buffer.raw, f.write("one\r\ntwo\rthree\né"), f.tell(), f.name, f.mode)
os.mkdir("d")
for mode in "r rb r+ rb+ a ab a+ rt +br".split():
    with open("a.txt", mode) as f:
        print(mode, type(f).__name__, f.mode, f.readable(), f.writable(), f.seekable(), f.tell(), f.isatty())
show(
    "open('a.txt').read()", "open('a.txt', newline='').readlines()", "list(open('a.txt', newline='\\r'))",
    "list(open('a.txt', newline='\\n'))", "list(open('a.txt', newline='\\r\\n'))", "list(open('a.txt', 'rb'))", "open(b'a.txt').name",
    "open('a.txt', encoding='ascii').read()", "open('a.txt', encoding='ascii', errors='replace').read()", "open('a.txt').read(5)",
    "open('a.txt', encoding='latin-1').readlines(6)", "open('a.txt', 'rb', 0).read(3)", "open('a.txt', 'rb').readline(2)",
    "open('none')", "open('d')", "open('d', 'w')", "open('d', 'a')", "open('a.txt', 'x')", "open('none/a', 'w')", "open('a.txt/')",
    "open('a.txt/b')", "open('new/', 'w')", "open('')", "open('a\\0')", "open('x' * 300)", "open('none', 'r+')", "open(None)",
    "open(1.5)", "open(-1)", "open(99)", "open('none/../a.txt')", "open('d/../a.txt').read(1)", "open('a.txt/../a.txt')",
    "open('a.txt', 'rw')", "open('a.txt', 'rr')", "open('a.txt', 'z')", "open('a.txt', '')", "open('a.txt', 'rbt')", "open('a.txt', 1)",
    "open('a.txt', 'rb', encoding='utf-8')", "open('a.txt', 'rb', newline='')", "open('a.txt', buffering=0)",
    "open('a.txt', newline='x')", "open('a.txt', encoding='none')", "open('a.txt', encoding=1)", "open('a.txt', closefd=False)",
    "open('a.txt').write('x')", "open('a.txt', 'rb').write(b'x')", "open('b', 'w').read()", "open('b', 'wb').read()",
    "open('b', 'w').write(b'x')", "open('b', 'wb').write('x')", "open('b', 'wb', 0).read()", "open('a.txt').truncate()",
    "open('a.txt', 'rb').seek(-100, 1)", "open('a.txt', 'rb').seek(-2, 2)", "open('a.txt').seek(-2, 2)", "open('a.txt', 'rb').seek(-1)",
    "open('b', 'w', encoding='ascii').write('é')", "open('b', 'w').write('\\udc80')", "f.read()", "f.tell()", "f.fileno()", "next(f)",
    "open(os.devnull).read()", "open(os.devnull, 'w').write('abc')", "io.open is open", "io.FileIO('a.txt', 'rw')", "io.FileIO('b', 'a+')",
    "isinstance(sys.stdout, io.TextIOBase)", "sys.stdout.fileno()", "sys.stderr.writable()", "sys.stdout.read()",
    "codecs.open('a.txt', encoding='utf-8').readlines()", "codecs.open('a.txt', 'r', 'utf-8').read()", "io.BytesIO(b'abc').getbuffer().nbytes",
)

with open("a.txt", "r+") as f:
    text = f.read()
    f.seek(0)
    f.write(text.upper()[:6])
    print(f.truncate(), f.newlines)
with open("a.txt", "a+") as f:
    f.write("more\n")
    print(repr(f.read()), f.seek(0), repr(f.readline()), f.write("end"), f.seek(0), repr(f.read()))
with open("c", "w+b") as f:
    f.write(b"0123456789")
    f.seek(2)
    print(f.read(2), f.write(b"ab"), f.tell(), f.read(1), f.seek(14), f.write(b"!"), f.seek(0), f.peek()[:3], f.read())
    target = bytearray(4)
    print(f.seek(1), f.readinto(memoryview(target)[1:]), target, f.truncate(3), f.tell(), f.read(), f.seek(0, 2))
for encoding in "utf-16", "utf-8-sig", "cp1252":
    for mode in "wa":
        with open("e", mode, encoding=encoding, newline="\r\n") as f:
            print("é€", file=f)
    print(open("e", "rb").read(), repr(open("e", encoding=encoding).read()))

lines = [f"{i} é{'x' * (i % 97)}\r\n" for i in range(40000)]
with open("big", "w", newline="") as f:
    f.writelines(lines)
print(os.path.getsize("big"), list(open("big", newline="")) == lines, open("big").read() == "".join(lines).replace("\r", ""))
with open("big") as f:
    places = [f.tell() for _ in iter(f.readline, "")][::9000]
    print(places, [(f.seek(place), f.read(7)) for place in places])
with open("big", "rb") as f:
    print([len(piece) for piece in iter(lambda: f.read(1_000_000), b"")])
