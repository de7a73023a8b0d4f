import copy, hashlib, io, mmap, os, random, re, struct, zlib
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "!!", type(error).__name__, "" if isinstance(error, TypeError) else error)


def mapped(mode="r+b", length=0, name="a", **options):
    with open(name, mode) as f:
        return mmap.mmap(f.fileno(), length, **options)


a = Path("a")
a.write_bytes(b"one\ntwo 22\nthree")
Path("empty").touch()
m = mapped("rb", access=mmap.ACCESS_READ)
show(
    "m", "len(m), m.size(), m[0], m[-1], m[4:7], m[::-3], m[5:2], m[:99], m[9:2:-2]", "m[16]", "m['a']", "list(iter(m.readline, b''))", "m.tell()",
    "m.read()", "m.read_byte()", "m.seek(-5, 2), m.read(2), m.seek(1, 1), m.read_byte(), m.read(-1)", "m.seek(17)", "m.seek(0, 3)", "m.find(b'o')",
    "m.find(b'o', 1), m.rfind(b'o', 0), m.find(b'two', 0, 6), m.find(b'e', -3), m.find(b'', 99), m.rfind(b'', 0), m.find(b'', 5, 2)", "m.find('o')",
    "list(m)[:2], next(reversed(m)), b't' in m, b'two' in m, 116 in m", "re.findall(rb't\\w+', m)", "re.search(rb'(\\d)+', m).group()",
    "re.sub(rb'\\s', b'_', m)", "re.search('t', m)", "hashlib.md5(m).hexdigest(), zlib.crc32(m), struct.unpack_from('<H', m, 1)",
    "bytes(m), str(m, 'ascii'), io.BytesIO(m).read(3), bytes(memoryview(m)[4:7]), memoryview(m).readonly", "m == m[:], bool(m)", "m.write(b'x')",
    "m.__setitem__(0, 1)", "m.resize(3)", "m.flush()", "m.madvise(mmap.MADV_SEQUENTIAL)", "copy.copy(m)", "m.close(), m.closed, m, m.close()",
    "m[0]", "len(m)", "m.read()",
    "mapped('rb')", "mapped('ab', access=mmap.ACCESS_READ)", "mapped('rb', prot=mmap.PROT_READ)", "mapped(name='empty')", "mapped(length=17)",
    "mapped(length=-1)", "mapped(offset=1)", "mapped(offset=4096)", "mapped(access=9)", "mapped(access=1, prot=1)", "mmap.mmap(99, 0)", "mmap.mmap(-1, 0)",
    "mapped(trackfd=False).size()",
)

# Maps and streams of one file see each other's writes at once.
m, other = mapped(), mapped("rb", access=mmap.ACCESS_READ)
view = memoryview(other)
print(re.findall(rb"\w+", m), bytes(view))
m[:3], m[-1], m[9:7:-1] = b"ONE", 69, b"45"
print(a.read_bytes(), other[:], bytes(view), re.findall(rb"\w+", m))
with open("a", "r+b", 0) as f:
    f.write(b"1")
print(m[0], m.find(b"1N"), bytes(view), re.findall(rb"\w+", m))
view.release()
show(
    "m.write(b'ab'), m.write_byte(99), m.tell(), m.move(4, 0, 6), m.flush(), a.read_bytes()", "m.write(bytes(14))", "m.write('a')", "m.write_byte(256)",
    "m.move(12, 0, 5)", "m.__setitem__(slice(2), b'a')", "m.__setitem__(0, b'a')", "m.__setitem__(0, 256)", "m.__delitem__(0)", "m.flush(0, 17)",
    "m.resize(18), m[-4:], m.size(), len(other)", "m.seek(18), m.resize(5), m.read(), m.readline(), a.read_bytes()", "m.write(b'')",
    "mapped('a+b').write(b'A'), a.read_bytes()",
)
for private in mapped("rb", access=mmap.ACCESS_COPY), mapped(flags=mmap.MAP_PRIVATE):
    private[0] = 33
    struct.pack_into("c", private, 1, b"?")
    print(private, private[:], a.read_bytes())
os.remove("a")
print(m[:], m.seek(0), m.write(b"gone"), m[:])

with mmap.mmap(-1, 8) as m:
    memoryview(m)[6:] = b"yz"
    show("m, m.write(b'abc'), m[:], io.BytesIO(b'12').readinto(m), m[:]", "m.size()", "m.resize(10), m[:]", "mmap.mmap(-1, 1, access=mmap.ACCESS_READ).write(b'a')")


class Lines(mmap.mmap):
    def __iter__(self):
        return iter(self.readline, b"")


random.seed(1)
data = bytes(random.choices(b"ab\n", [30, 30, 1], k=300_000))
a.write_bytes(data)
with open("a", "rb") as f, Lines(f.fileno(), 0, access=mmap.ACCESS_READ, offset=4096) as m:
    data = data[4096:]
    print(list(m) == data.splitlines(True), len(m), m.size())
    searches = [(data[at : at + random.randrange(1, 600)], random.randrange(len(data)), random.randrange(len(data))) for at in range(0, len(data), 997)]
    print(all(m.find(*s) == data.find(*s) and m.rfind(*s) == data.rfind(*s) for s in searches))
    print(all(m.find(data[at : at + 40], 0) == at == m.rfind(data[at : at + 40], 0, 1000) for at in range(900)))
