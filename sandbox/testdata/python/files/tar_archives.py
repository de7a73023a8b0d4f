import base64, io, os, shutil, tarfile
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


def tree(top):
    return sorted(str(path.relative_to(top)) for path in Path(top).rglob("*"))


def holding(name, data=b"data", **fields):
    stream, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(data)
    for field, value in fields.items():
        setattr(member, field, value)
    with tarfile.open(fileobj=stream, mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return tarfile.open(fileobj=io.BytesIO(stream.getvalue()))


os.makedirs("src/sub")
for name in "src/a.sh", "src/skip.pyc", "src/sub/" + "é" * 90:
    Path(name).write_text(name * 40)
os.chmod("src/a.sh", 0o777)
os.utime("src/a.sh", (0, 1_700_000_000.25))
for mode in "w", "w:gz", "w|gz":
    with tarfile.open("a.tar", mode) as archive:
        archive.add("src", "top", filter=lambda member: None if member.name.endswith(".pyc") else member)
    for mode in "r", "r|*":
        with tarfile.open("a.tar", mode) as archive:
            print([(m.name[:10], m.size, oct(m.mode), m.isfile() and archive.extractfile(m).read(8)) for m in archive])
for name in "ab":
    with tarfile.open("b.tar", "a") as archive:
        archive.add("src/a.sh", name)
archive = tarfile.open("a.tar")
# Made by CPython: GNU format, bzip2, and a symlink.
FOREIGN = base64.b85decode("""
LRx4!F+o`-Q(5h?J%0cIb6>#CfWQI&fItig1Yqr+00IC62p|B8gpxuwL<97r6KXUV6-hLW27#fV^nlY%b5}g;E=}}g3KWH@Asy!P;4r{BKB(kGgd~Dip9+h4UcAp?5fr5w
NLIPOtG8)9H;~*_ko826_E=V0b0kpAiqVr~3~QwimBvzH_Z1VnLTIsxkv2zzX$SFlBvXY64%-vg@B
""".replace("\n", ""))
foreign = tarfile.open(fileobj=io.BytesIO(FOREIGN))
show(
    "archive.getmember('top/a.sh').mtime", "archive.getmember('no')", "archive.extractfile('top/sub')", "archive.add('src')",
    "archive.extractall('out', filter='data'), len(tree('out')), oct(os.stat('out/top/a.sh').st_mode), os.path.getmtime('out/top/a.sh')",
    "archive.close(), archive.getnames()", "tarfile.open('b.tar').getnames(), os.path.getsize('b.tar')", "tarfile.open('b.tar', 'r:gz')",
    "[tarfile.is_tarfile(name) for name in ('a.tar', 'src/a.sh')]", "tarfile.open('none')", "tarfile.open('b.tar', 'r:zip')",
    "tarfile.open(fileobj=io.BytesIO(Path('b.tar').read_bytes()[:1600])).getnames()", "foreign.list()", "foreign.extractfile('link').read()",
    "foreign.extractall('links', filter='data'), Path('links/link').read_text()", "holding('../up').extractall('out', filter='data')",
    "holding('a/../../up').extract('a/../../up', 'out', filter='tar')", "holding('/abs').extractall('rooted', filter='data'), tree('rooted')",
    "holding('l', b'', type=tarfile.SYMTYPE, linkname='../x').extractall('out', filter='data')", "holding('a').extractall('out', filter='none')",
    "holding('l', b'', type=tarfile.SYMTYPE, linkname='/x').extractall('out', filter='data')", "holding('p', b'', type=tarfile.FIFOTYPE).extractall('out', filter='data')",
    "tarfile.open(shutil.make_archive('made', 'gztar', 'src')).getnames()[:3]", "shutil.unpack_archive('made.tar.gz', 'again', filter='data'), tree('again') == tree('src')",
)
