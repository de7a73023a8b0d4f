import base64, io, lzma, os, random, shutil, tarfile, zipfile
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, error)


made = base64.b64decode
TEXT = b"".join(b"line %d\n" % (i % 7) for i in range(500))
# Made by CPython.
XZ = made("""
/Td6WFoAAATm1rRGAgAhARYAAAB0L+Wj4A2rAC1dADYaSh8IoCXB3pS6kMw7Kx81OvJf1Vbr9VXBJZgA2hgEJUv7osFoZzVHLwmAAAAAAABFXamGqYInewABSawbAAAA
cC3N2bHEZ/sCAAAAAARZWg==
""")
ALONE = made("""
XQAAgAD//////////wA2GkofCKAlwd6UupDMOysfNTryX9VW6/VVwSWYANoYBCVL+6LBaGc1RzAT6SL//5HgAAA=
""")
ZIP = made("""
UEsDBD8AAgAOADxNn11at/o7PQAAAKwNAAABAAAAYQkEBQBdAACAAAA2GkofCKAlwd6UupDMOysfNTryX9VW6/VVwSWYANoYBCVL+6LBaGc1RzAT6SL//5HgAABQSwME
PwACAA4APE2fXQAAAAATAAAAAAAAAAUAAABlbXB0eQkEBQBdAACAAACD//v//8AAAABQSwECPwM/AAIADgA8TZ9dWrf6Oz0AAACsDQAAAQAAAAAAAAAAAAAAgAEAAAAA
YVBLAQI/Az8AAgAOADxNn10AAAAAEwAAAAAAAAAFAAAAAAAAAAAAAACAAVwAAABlbXB0eVBLBQYAAAAAAgACAGIAAACSAAAAAAA=
""")
TAR = made("""
/Td6WFoAAATm1rRGAgAhARwAAAAQz1jM4Cf/AG1dADCAM1AYaImDAdzibkSWhOfBwuDEjvwNimv6TLx0c1QGe9V4om97zWg/WhG8LkUtymByFHfssEAXn5VbPME2vujt
E+9cDGLL951tjYSm+/GRr911PnXVzy+Zbjkis5mdZcktrLa9lV1svCRu6QAAAAAASGxPUXE85zIAAYkBgFAAAPYgb0axxGf7AgAAAAAEWVo=
""")
# Made by the xz program: three blocks that state their sizes, with SHA-256.
BLOCKS = made("""
/Td6WFoAAArh+wyhA8As3AshARYAAAAAZfbsGuAF2wAkXQA2GkofCKAlwd6UupDMOysfNTryX9VW6/VVwSWYANoX5EacbAAAg+IDP428ZTYT2J5gIyhMcpLtGqIMDfUr
vfsA2c9GzaEDwCzcCyEBFgAAAABl9uwa4AXbACRdADcZQAI/hsqEXSnOa8mNQ8HOhPfdlm2UvECRUf4gP4l9STaPAAAtAR5yC8oNgbzzl9wsUCQYIK/5OGvkXJqE+sM4
7yc1JQPAJvQDIQEWAAAAAKJdAufgAfMAHl0AEAw9UOYNTl/aUrC1MHpsL6wV1Ci4kCBcR0sGRIAAAAAAukSbKwPoK3EAmw0sFETK2Vwu5bL+gDEDCWZ4MyzyPOcAA1zc
C1zcC1b0AwDk3plvEzqD1wMAAAAAClla
""")
SIZED = ALONE[:5] + len(TEXT).to_bytes(8, "little") + ALONE[13:]
show(
    "[lzma.decompress(data) == TEXT for data in (XZ, ALONE, BLOCKS, SIZED, bytearray(XZ), memoryview(XZ))]",
    "lzma.decompress(XZ + ALONE + BLOCKS) == TEXT * 3", "lzma.decompress(XZ + b'junk') == lzma.decompress(ALONE + b'trailing text') == TEXT",
    "lzma.decompress(ALONE[:5] + bytes(13))", "lzma.decompress(b'')", "lzma.decompress(b'plain text, and more of it')", "lzma.decompress('text')",
    "lzma.decompress(None)", "lzma.decompress(XZ, lzma.FORMAT_ALONE)", "lzma.decompress(ALONE, lzma.FORMAT_XZ)", "lzma.decompress(XZ + XZ[:30])",
    "lzma.decompress(XZ, memlimit=1000)", "lzma.decompress(XZ, memlimit=1 << 24) == TEXT", "lzma.decompress(XZ, 9)", "lzma.decompress(XZ, lzma.FORMAT_RAW)",
    "lzma.decompress(XZ, filters=[])", "lzma.compress(b'', preset=10)", "lzma.compress(b'', lzma.FORMAT_AUTO)", "lzma.compress(b'', check=2)",
    "lzma.compress(b'', lzma.FORMAT_ALONE, lzma.CHECK_CRC32)", "lzma.compress(b'', preset=1, filters=[])", "lzma.compress('text')",
    "[check for check in range(17) if lzma.is_check_supported(check)]", "{name: getattr(lzma, name) for name in sorted(lzma.__all__) if name.isupper()}",
    "lzma.LZMAError, lzma.LZMAError.__bases__",
)


def outcome(data):
    try:
        return "same" if lzma.open(io.BytesIO(data)).read() == TEXT else "wrong"
    except Exception as error:
        return type(error).__name__


for data in XZ, ALONE, BLOCKS:
    print("cut short:", {outcome(data[:end]) for end in range(len(data))})
for data in XZ, BLOCKS:
    print("damaged:", sorted({outcome(data[:at] + bytes([data[at] ^ bit]) + data[at + 1 :]) for at in range(len(data)) for bit in (1, 128)} - {"EOFError", "same"}))

random.seed(1)
noise = random.randbytes(70_000)
for data in b"", b"a", TEXT, noise[:65536], noise + TEXT * 400 + noise:
    print([lzma.decompress(lzma.compress(data, format, preset=9 | lzma.PRESET_EXTREME), format) == data for format in (lzma.FORMAT_XZ, lzma.FORMAT_ALONE)])
for check in -1, lzma.CHECK_NONE, lzma.CHECK_CRC32, lzma.CHECK_SHA256:
    c, d = lzma.LZMACompressor(check=check), lzma.LZMADecompressor()
    print(d.check, d.decompress(c.compress(b"one ") + c.compress(bytearray(b"two")) + c.flush()), d.check, d.eof, d.needs_input)
show("c.flush()", "c.compress(b'')", "d.decompress(b'')", "lzma.LZMADecompressor().decompress(b'plain text, and more of it')")

for data in XZ, ALONE, BLOCKS:
    d = lzma.LZMADecompressor()
    pieces = [d.decompress(data[at : at + 1]) for at in range(len(data) - 1)]
    print(d.eof, d.needs_input, d.unused_data, b"".join(pieces) + d.decompress(data[-1:] + b"rest") == TEXT, d.eof, d.unused_data)
    d = lzma.LZMADecompressor()
    print(d.decompress(data + b"rest", 0), d.decompress(b"", max_length=9), d.needs_input, d.eof, d.unused_data, len(d.decompress(b"!")), d.unused_data)

text = "".join(f"line {i} é\n" for i in range(30000))
with lzma.open("a.xz", "wt", encoding="utf-8") as f:
    f.write(text)
with lzma.open(Path("a.xz"), "ab") as f:
    print(f.write(b"more"), f.tell(), f.name, f.mode, f.readable(), f.writable(), f.seekable())
with lzma.LZMAFile("a.xz") as f:
    print(f.readline(), f.seek(200_000), f.read(5), f.seek(2), f.read(3), f.tell(), f.seek(-4, 2), f.read(), f.mode, f.seekable())
lzma.open("unclosed.xz", "wt").write("never closed")
with open("inner.xz", "wb") as outer:
    lzma.open(outer, "wb").write(b"only its file was closed")
lzma.open("empty.lzma", "w", format=lzma.FORMAT_ALONE).close()
show(
    "lzma.open('a.xz', 'rt', encoding='utf-8').read() == text + 'more'", "lzma.open('unclosed.xz').read()", "lzma.open('inner.xz').read()",
    "lzma.open('empty.lzma').read()", "f.read()", "f.closed", "lzma.open('a.xz').write(b'')", "lzma.open('b.xz', 'w').read()", "lzma.open('b.xz', 'w').seek(0)",
    "lzma.open('a.xz', 'x')", "lzma.open('a.xz', 'rw')", "lzma.open('a.xz', preset=1)", "lzma.open('a.xz', check=1)", "lzma.open(1.5)",
    "lzma.open('a.xz', 'w', preset=77)", "len(lzma.open('a.xz').read())", "lzma.open('a.xz', encoding='utf-8')", "lzma.open('none.xz')",
)

os.mkdir("src")
Path("src/a").write_bytes(TEXT)
for mode in "w:xz", "w|xz":
    with tarfile.open("a.txz", mode) as archive:
        archive.add("src")
    print([tarfile.open("a.txz", mode).getnames() for mode in ("r", "r:*", "r:xz", "r|xz", "r|*")], Path("a.txz").read_bytes()[:6])
with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_LZMA) as archive:
    archive.write("src/a")
    archive.writestr("empty", "")
    with archive.open("pieces", "w") as member:
        member.write(noise), member.write(TEXT)
show(
    "tarfile.open(fileobj=io.BytesIO(TAR)).extractfile('a').read() == TEXT", "tarfile.open('a.zip', 'r:xz')", "tarfile.open('a.txz', 'r:gz')",
    "tarfile.is_tarfile(io.BytesIO(TAR[:40] + bytes(200)))", "tarfile.open(fileobj=io.BytesIO(lzma.compress(lzma.decompress(TAR), lzma.FORMAT_ALONE))).getnames()",
    "shutil.make_archive('made', 'xztar', 'src')", "shutil.unpack_archive('made.tar.xz', 'again', filter='data'), Path('again/a').read_bytes() == TEXT",
    "shutil.get_unpack_formats()", "[zipfile.ZipFile(io.BytesIO(ZIP)).read(name)[-7:] for name in ('a', 'empty')]",
    "[(m.compress_type, m.flag_bits, m.extract_version, m.compress_size < m.file_size) for m in zipfile.ZipFile('a.zip').infolist()]",
    "[zipfile.ZipFile('a.zip').read(name) for name in ('src/a', 'empty', 'pieces')] == [TEXT, b'', noise + TEXT]",
)
