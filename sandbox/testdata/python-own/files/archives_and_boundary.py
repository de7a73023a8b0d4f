import glob, gzip, io, os, shutil, tarfile, zipfile
from pathlib import Path


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


raises(PermissionError, "boundary", lambda: open("/etc/passwd"))
raises(PermissionError, "boundary", lambda: open("../etc/passwd", "w"))
raises(PermissionError, "boundary", lambda: os.symlink("/etc", "link"))
raises(PermissionError, "boundary", lambda: Path("link").hardlink_to("a"))
raises(PermissionError, "boundary", lambda: shutil.disk_usage("."))
assert not os.path.exists("/etc") and glob.glob("/etc/*") == [] and not Path.home().exists() and os.listdir() == []

# Even a trusted archive can't leave the file system that the host gives.
with tarfile.open("up.tar", "w") as archive:
    archive.addfile(tarfile.TarInfo("../../../escaped"))
raises(PermissionError, "boundary", lambda: tarfile.open("up.tar").extractall("out", filter="fully_trusted"))

# A gibibyte of zeros is expanded only as far as it is read.
bomb = gzip.compress(bytes(1 << 22)) * 256
assert gzip.open(io.BytesIO(bomb)).read(3) == bytes(3)

# A member gives no more than its stated size.
stream = io.BytesIO()
with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("zeros", bytes(1 << 22))
    archive.getinfo("zeros").file_size = 10
raises(zipfile.BadZipFile, "CRC", lambda: zipfile.ZipFile(stream).read("zeros"))

# An archive that is still open is whole whenever it is looked at.
archive = zipfile.ZipFile("open.zip", "w", zipfile.ZIP_DEFLATED)
member, log = archive.open("a", "w"), gzip.open("open.gz", "wt")
for expected in "1", "12":
    member.write(expected[-1].encode())
    log.write(expected[-1])
    assert zipfile.ZipFile("open.zip").read("a") == gzip.open("open.gz").read() == expected.encode()
