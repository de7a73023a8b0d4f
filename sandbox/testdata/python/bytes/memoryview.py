import array, base64, binascii, collections.abc, hashlib, re, struct, zlib


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as e:
        print(source, "->", type(e).__name__, e)


class Exports:
    def __buffer__(self, flags):
        return memoryview(b"own")


data = bytearray(range(12))
m, r = memoryview(data), memoryview(b"hello world")
m[0], m[1:3], m[8::2] = 255, b"xy", b"AB"
m[4:7] = m[3:6]
print(data)
grid = m.cast("B", [3, 4])
grid[2, 3] = 7
for source in """len(r); r[0]; r[-1]; r[20]; r["a"]; r[0, 0]; r[1:5].tobytes(); bytes(r[::-2]); r[::-2][1:3].tolist(); bytes(r[5:2]); bytes(r[5:2:-1]); list(r[:3]); list(reversed(r[:3])); 104 in r
r.hex(); r[:4].hex(":"); r.obj; r.readonly; m.readonly; m.toreadonly().readonly; (r.nbytes, r.format, r.itemsize, r.ndim, r.shape, r.strides, r.suboffsets); r[::2].contiguous; r[::2].strides
r == b"hello world"; b"hello world" == r; bytearray(b"he") == r[:2]; r != r[1:]; r == "a"; r < r; hash(r) == hash(b"hello world"); hash(m); hash(m.toreadonly()); bool(r[:0])
r.__setitem__(0, 1); m.__setitem__(0, 256); m.__setitem__(0, "a"); m.__setitem__(slice(0, 2), b"abc"); m.__setitem__(slice(0, 2), [1, 2]); m.__delitem__(0)
m.cast("I").tolist(); m.cast("h")[0]; m.cast("c")[1]; m.cast("?")[0]; m.cast("d"); m.cast("i").cast("h"); m.cast("zz"); m[::2].cast("B"); m.cast("B", [5]); m.cast("B", [0]); m[:8].cast("Q")[0]
grid.tolist(); grid[1, 2]; grid[0]; grid[::2].tolist(); grid[::2].tobytes(); grid.tobytes("F"); (grid.shape, grid.strides, grid.f_contiguous, len(grid)); m[:4].cast("i", []).tolist()
memoryview("a"); bytes(memoryview(Exports())); bytes(Exports()); isinstance(r, collections.abc.Sequence); isinstance(r, collections.abc.Buffer); memoryview(array.array("d", [1, 2])) == array.array("b", [1, 2])
str(r, "ascii"); b"-".join([r[:2], m[1:3]]); b"a" + r[:2]; bytearray(r[:2]); b"hello".startswith(r[:2]); b"hello".replace(r[2:4], r[:1]); b"%s" % r[:2]; r[:2] in b"the"; int.from_bytes(r[:2]); int(memoryview(b"12"))
hashlib.md5(r).hexdigest(); zlib.crc32(r); base64.b64encode(r); binascii.hexlify(r[:2]); struct.unpack_from("<H", r, 1); struct.pack_into("<H", m[2:], 1, 0x4142); data; struct.pack_into("B", r, 0, 1); re.findall(b"l+", r)""".replace("\n", ";").split(";"):
    show(source.strip())
with memoryview(data) as held:
    part = held[:2]
print(part.tolist(), held == held, held == data, repr(held).startswith("<released memory at"))
show("held[0]")
show("len(held)")
match r[:2]:
    case [first, second]:
        print(first, second)
