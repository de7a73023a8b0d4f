import mmap, re, struct


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


raises(MemoryError, "", lambda: mmap.mmap(-1, 1 << 40))

# A file that doesn't fit in memory can be searched and sliced, but not lent whole.
f = open("large", "w+b", 0)
f.seek(40 << 20)
f.write(b"end")
m = mmap.mmap(f.fileno(), 0)
assert m.find(b"end") == 40 << 20 and m[-3:] == b"end" and m.rfind(b"none") == -1
raises(MemoryError, "", lambda: re.search(b"end", m))
raises(MemoryError, "", lambda: mmap.mmap(f.fileno(), 0, access=mmap.ACCESS_COPY))

# A change in place would not reach the file.
m.resize(10)
raises(TypeError, "read-only", lambda: memoryview(m).__setitem__(0, 1))
raises(TypeError, "read-write", lambda: struct.pack_into("B", m, 0, 1))

# Where CPython dies of SIGBUS, or refuses to close.
view = memoryview(m)
f.truncate(4)
raises(OSError, "shorter", lambda: m[8])
raises(OSError, "shorter", lambda: bytes(view))
m.close()
raises(ValueError, "closed", lambda: view[0])
