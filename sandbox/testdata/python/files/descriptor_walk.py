import os
from pathlib import Path

for name in ["top/a/deep/x", "top/a/y", "top/b/z", "top/w"]:
    os.makedirs(os.path.dirname(name), exist_ok=True)
    Path(name).write_text(name)


def shown(*args, **options):
    return [
        (path, sorted(folders), [(name, os.stat(name, dir_fd=fd).st_size) for name in names])
        for path, folders, names, fd in os.fwalk(*args, **options)
    ]


print(sorted(shown()))
print(shown(Path("top/a")), shown(b"top/a/", False), shown("top/w"))
top = os.open("top", os.O_RDONLY)
print(shown("a", dir_fd=top))
for path, folders, _, fd in os.fwalk("top", onerror=lambda error: print(type(error).__name__, error.filename)):
    print(path)
    if path == "top":
        folders[:] = ["b", "gone", "a"]
    else:
        folders.clear()

walk = os.fwalk("top")
descriptors = [next(walk)[3], next(walk)[3]]
walk.close()
for descriptor in [fd, *descriptors]:
    try:
        os.fstat(descriptor)
    except OSError as error:
        print(error.errno)
for name, follows in [("absent", False), ("top/w", True), (3, False)]:
    try:
        shown(name, follow_symlinks=follows)
    except (OSError, TypeError) as error:
        print(type(error).__name__)
