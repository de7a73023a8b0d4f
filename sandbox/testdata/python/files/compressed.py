import base64, bz2, gzip, io, os, zlib
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


text = "".join(f"line {i} é\n" for i in range(30000))
with gzip.open("a.gz", "wt") as f:
    f.write(text)
with gzip.open(Path("a.gz"), "ab") as f:
    print(f.write(b"more"), f.tell(), f.name, f.mode)
gzip.open("unclosed.gz", "wt").write("never closed")
with open("inner.gz", "wb") as outer:
    gzip.open(outer, "wt").write("only its file was closed")
packed = gzip.compress(b"abc", mtime=7)
BZ2 = base64.b85decode("""
LRx4!F+o`-Q(31JD|Y|@0>OX)5CQ>&fFJ-NfD8gS^&5-1BAh5lQ;HS4fB
""".replace("\n", ""))
with gzip.open("a.gz") as f:
    print(f.readline(), f.seek(200_000), f.read(5), f.seek(2), f.read(3), f.tell(), f.seek(-4, 2), f.read())
with gzip.GzipFile(fileobj=io.BytesIO(packed)) as stamped:
    print(stamped.mtime, stamped.read(), stamped.mtime)
show(
    "gzip.open('a.gz', 'rt').read() == text + 'more'", "sum(1 for _ in gzip.open('a.gz'))", "gzip.open('unclosed.gz').read()", "packed[:10]",
    "zlib.decompress(packed, 31)", "gzip.decompress(packed + bytes(9) + packed)", "gzip.decompress(b'')", "gzip.decompress(b'plain')",
    "gzip.decompress(packed[:-3])", "gzip.decompress(packed + b'junk')", "gzip.decompress(packed[:-8] + bytes(8))", "f.read()",
    "gzip.open('a.gz').write(b'')", "gzip.open('b.gz', 'w').read()", "gzip.open('a.gz', encoding='utf-8')",
    "gzip.open('inner.gz').read()", "gzip.open('none.gz')", "Path('a.gz').read_bytes()[10:12]", "bz2.decompress(BZ2 + BZ2)", "bz2.decompress(BZ2 + b'junk')", "bz2.decompress(b'plain')",
    "bz2.decompress(BZ2[:-5])", "list(bz2.open(io.BytesIO(BZ2), 'rt'))",
)
