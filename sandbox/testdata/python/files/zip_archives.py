import base64, io, os, shutil, zipfile
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


def tree(top):
    return sorted(str(path.relative_to(top)) for path in Path(top).rglob("*"))


os.makedirs("src/empty")
Path("src/é.txt").write_text("text\n" * 50000)
for name in "src/é.txt", "src/empty":
    os.utime(name, (0, 1_700_000_000))
with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as z:
    z.write("src/é.txt")
    z.write("src/empty", "folder")
    z.writestr(zipfile.ZipInfo("../../up.txt"), "up")
    z.writestr(zipfile.ZipInfo("/root/abs.txt"), b"abs")
    with z.open("streamed", "w") as f:
        f.write(b"one\n"), os.listdir(), f.write(b"two\n")
    z.comment = b"note"
with zipfile.ZipFile("a.zip", "a") as z:
    z.mkdir("added")
zipfile.ZipFile("unclosed.zip", "w").writestr("a", "never closed")
with zipfile.ZipFile("text.zip", "w") as z:
    io.TextIOWrapper(z.open("a", "w")).write("wrapped")
io.TextIOWrapper(open("raw", "wb", 0)).write("wrapped")
print(zipfile.ZipFile("text.zip").read("a"), open("raw").read())
z = zipfile.ZipFile(Path("a.zip"))
z.printdir()
data = Path("a.zip").read_bytes()
# Made by CPython: bzip2, and ZIP64 fields.
FOREIGN = base64.b85decode("""
P)h>@E&u=k3;-}unO#@zagzW4|NsC0|Nj916aZlX01yBL000000000g000000000&T4*^jL0KkKS+Y3`-2eap0e}G@8~`8yA%j7h0$g!-BvXY63nP%d&`?VQ1T6pn00;mu
QJGz75g)ey|NsC0|Ns9102BaX0RRvH1^@s6000002mk;800000D^5+$&r1OSP)h*<E(0zA000aCFj1LZSMG6=|NsC0|NsC00RR*L0000000000fB^si003bD01yBL00000
0000g000000000`O928c11$gm00;muQJGz75g)ey|NsC0|Ns9102}}S000000001h0ssI1|6&0E7yt$U00000000O800000003P800000002-+1_mqu00000001ojEdT%j
00000000620000000062000000052v00000005W(00000002-+1_uBD001Td0000000031002-+1qJ{B000620sxKx005W(00000
""".replace("\n", ""))
show(
    "z", "z.comment", "z.infolist()[1:4]", "[(m.CRC, m.file_size, m.compress_type, m.is_dir()) for m in z.infolist()]", "z.testzip()", "z.read('no')",
    "z.read('src/é.txt') == Path('src/é.txt').read_bytes()", "list(io.TextIOWrapper(z.open('streamed')))", "z.writestr('a', '')", "z.open('streamed').name",
    "z.extractall('out/in'), tree('out')", "z.extract('streamed')", "z.close(), z", "z.read('streamed')", "zipfile.ZipFile('unclosed.zip').read('a')",
    "zipfile.ZipFile('src/é.txt')", "zipfile.ZipFile('a.zip', 'x')", "[zipfile.is_zipfile(name) for name in ('a.zip', 'streamed', 'none', io.BytesIO(data))]",
    "zipfile.ZipFile(io.BytesIO(b'#!prefix' + data)).read('streamed')", "zipfile.ZipFile(io.BytesIO(data.replace(b'txtup', b'txtUP'))).testzip()",
    "zipfile.ZipFile(io.BytesIO(data.replace(b'txtup', b'txtUP'))).read('../../up.txt')", "[zipfile.ZipFile(io.BytesIO(FOREIGN)).read(name) for name in 'ab']",
    "sorted(zipfile.ZipFile(shutil.make_archive('made/src', 'zip', 'src')).namelist())", "shutil.unpack_archive('made/src.zip', 'again'), tree('again')",
    "sorted(zipfile.ZipFile(shutil.make_archive('b', 'zip', '.', 'src')).namelist())", "shutil.unpack_archive('a.zip', 'safe'), tree('safe')",
    "[(p.name, p.is_dir()) for p in zipfile.Path('b.zip', 'src/').iterdir()]", "(zipfile.Path('b.zip') / 'src' / 'é.txt').read_text()[:6]",
)
