import ntpath, pathlib

paths = ["", "a", "a\\b.c\\", "C:", "c:a/b.tar.gz", "C:\\a\\..\\..\\.b", "\\a/./b", "\\\\host\\share", "//host/share/a//b.c", "../a/../.."]
for path in paths:
    print([f(path) for f in (ntpath.splitroot, ntpath.split, ntpath.splitext, ntpath.isabs, ntpath.normpath, ntpath.normcase)])
    print([ntpath.join(path, other) for other in paths])
try:
    pathlib.WindowsPath("a")
except NotImplementedError as error:
    print(type(error).__name__, error)
