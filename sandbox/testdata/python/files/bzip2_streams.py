import base64, bz2, io, os, random, shutil, tarfile, zipfile
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, error)


TEXT = b"".join(b"line %d\n" % (i % 7) for i in range(500))
# Made by CPython.
BZ2 = base64.b64decode("QlpoOTFBWSZTWePuy+gABQXZAAAQQAB/AAIlIABwQDQAJqqAZGmBV1zUrqpW4q7FXgqwKs0gzSDVINUg+pBqkH4u5IpwoSHH3ZfQ")
random.seed(1)
noise = random.randbytes(120_000)
for data in b"", b"a", TEXT, bytes(300_000), noise + TEXT * 40 + noise:
    print([(packed[:4], bz2.decompress(packed) == data) for packed in (bz2.compress(data), bz2.compress(data, 1))])
c = bz2.BZ2Compressor()
show(
    "bz2.decompress(c.compress(b'one ') + c.compress(bytearray(b'two')) + c.flush())", "c.flush()", "c.compress(b'')", "bz2.compress(b'', 0)",
    "bz2.compress('text')", "bz2.BZ2Compressor(10)", "bz2.BZ2Compressor('9')", "bz2.decompress(b'')", "bz2.decompress(bytearray())",
    "bz2.BZ2Decompressor().decompress(b'plain text')", "bz2.BZ2Decompressor().decompress(BZ2[:-2] + b'??')",
    "[bz2.decompress(BZ2 + rest) == TEXT for rest in (b'x', b'xy', b'\\0', bytes(100), b'BZ!', b'BZh0')]", "bz2.decompress(BZ2 + b'BZ')",
)

d = bz2.BZ2Decompressor()
pieces = [d.decompress(BZ2[at : at + 1]) for at in range(len(BZ2) - 1)]
print(d.eof, d.needs_input, d.unused_data, b"".join(pieces) == TEXT, d.decompress(BZ2[-1:] + BZ2), d.eof, d.needs_input, d.unused_data == BZ2)
show("d.decompress(b'')")
d = bz2.BZ2Decompressor()
print(d.decompress(BZ2 + b"rest", 0), d.decompress(b"", max_length=9), d.needs_input, d.eof, d.unused_data, len(d.decompress(b"!")), d.unused_data)
# A stream can end at any bit of its last byte.
rest, found = b"".join(bz2.compress(TEXT[:size], 1) for size in range(60)), []
while rest:
    d = bz2.BZ2Decompressor()
    found.append(d.decompress(rest))
    rest = d.unused_data
print(found == [TEXT[:size] for size in range(60)])

text = "".join(f"line {i} é\n" for i in range(30000))
with bz2.open("a.bz2", "wt", 1, encoding="utf-8") as f:
    f.write(text)
with bz2.BZ2File(Path("a.bz2"), "a") as f:
    print(f.write(b"more"), f.writelines([b"!"]), f.tell(), f.name, f.mode, f.readable(), f.writable(), f.seekable())
bz2.open("unclosed.bz2", "wt").write("never closed")
bz2.open("empty.bz2", "x").close()
show(
    "bz2.open('a.bz2', 'rt', encoding='utf-8').read() == text + 'more!'", "Path('a.bz2').read_bytes()[:4]", "bz2.open('unclosed.bz2').read()",
    "Path('empty.bz2').read_bytes()", "f.write(b'')", "bz2.open('a.bz2').write(b'')", "bz2.open('b.bz2', 'w').read()", "bz2.open('a.bz2', 'x')",
    "bz2.open('a.bz2', 'w', 0)", "len(bz2.open('a.bz2').read())", "bz2.open('a.bz2', 'rw')", "bz2.open(1.5)", "bz2.open(io.BytesIO()).read()",
)

os.mkdir("src")
Path("src/a").write_bytes(TEXT)
for mode in "w:bz2", "w|bz2":
    with tarfile.open("a.tbz2", mode, compresslevel=3) as archive:
        archive.add("src")
    print([tarfile.open("a.tbz2", mode).getnames() for mode in ("r", "r:bz2", "r|bz2")], Path("a.tbz2").read_bytes()[:4])
with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_BZIP2) as archive:
    archive.write("src/a")
    archive.writestr("empty", "", compresslevel=1)
    with archive.open("pieces", "w") as member:
        member.write(noise), member.write(TEXT)
show(
    "shutil.make_archive('made', 'bztar', 'src')", "shutil.unpack_archive('made.tar.bz2', 'again', filter='data'), Path('again/a').read_bytes() == TEXT",
    "shutil.get_archive_formats()", "tarfile.is_tarfile(io.BytesIO(BZ2[:30]))", "tarfile.open('b.tar', 'w:*')",
    "[(m.compress_type, m.flag_bits, m.extract_version, m.compress_size < m.file_size) for m in zipfile.ZipFile('a.zip').infolist()]",
    "[zipfile.ZipFile('a.zip').read(name) for name in ('src/a', 'empty', 'pieces')] == [TEXT, b'', noise + TEXT]",
)
