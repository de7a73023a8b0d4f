import io
import json
import os
import runpy
import shutil
import tarfile
import zipfile
from pathlib import Path


class Named(io.FileIO):
    pass


with io.BufferedWriter(Named("a.txt", "w")) as file:
    print(file.name, os.writev(file.fileno(), [b"ab", bytearray(b"cde")]))
parts = [bytearray(2), bytearray(9)]
print(os.readv(os.open("a.txt", os.O_RDONLY), parts), parts)
entry = next(os.scandir())
before = entry.stat().st_size
Path("a.txt").write_text("longer than it was")
print(before, entry.stat().st_size)


def pack(stem, folder, indent, **options):
    Path(stem + ".json").write_text(json.dumps(sorted(os.listdir(folder)), indent=indent))
    return stem + ".json"


os.mkdir("app")
Path("app/__main__.py").write_text("where = __spec__.name")
print(runpy.run_path("app")["where"])
shutil.register_archive_format("names", pack, [("indent", None)], "a list of names")
shutil.register_unpack_format("names", [".json"], lambda name, folder: print(Path(name).read_text(), folder))
print(dict(shutil.get_archive_formats())["names"], os.path.relpath(made := shutil.make_archive("made", "names", "app")))
shutil.unpack_archive(made, "there")
shutil.unregister_archive_format("names")
shutil.unregister_unpack_format("names")
for call in (lambda: shutil.make_archive("made", "names"), lambda: shutil.unpack_archive("made.json"),
             lambda: shutil.register_unpack_format("mine", [".zip"], print)):
    try:
        call()
    except Exception as error:
        print(type(error).__name__, error)

with zipfile.ZipFile("book.zip", "w") as archive:
    root = zipfile.Path(archive)
    print((root / "one/fig.png").exists())
    archive.writestr("one/fig.png", "")
    figure = root / "one" / "fig.png"
    print(figure.exists(), figure.match("*.png"), figure.relative_to(root), figure.filename, figure.is_symlink())


class Member(tarfile.TarInfo):
    pass


joined = b""
for name, records in ("first", {"comment": "rev 42"}), ("second", None):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w", pax_headers=records) as archive:
        archive.addfile(tarfile.TarInfo(name))
    joined += stream.getvalue()
for skips in False, True:
    with tarfile.open(fileobj=io.BytesIO(joined), ignore_zeros=skips, tarinfo=Member) as archive:
        print([(type(m).__name__, m.name, m.offset_data, m.pax_headers) for m in archive], archive.pax_headers)
