import os


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


fd = os.open("a", os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o400)
print(os.write(fd, b"hello world"), os.lseek(fd, 0, 0), os.read(fd, 5), os.pread(fd, 3, 6), os.pwrite(fd, b"W", 6))
twin = os.dup(fd)
os.close(fd)
print(os.read(twin, 100), oct(os.fstat(twin).st_mode), os.ftruncate(twin, 4), os.fstat(twin).st_size, os.fsync(twin))
with os.fdopen(twin, "r+") as f:
    print(f.name == twin, f.seek(0), f.read())
show("os.close(twin)", "os.read(fd, 1)", "os.open('a', os.O_CREAT | os.O_EXCL)", "os.open('a', os.O_DIRECTORY)", "os.fdopen('a')")
folder = os.open(".", os.O_RDONLY)
show("os.listdir(folder)", "os.stat('a', dir_fd=folder).st_size", "os.read(folder, 1)", "os.write(folder, b'a')")
with open("b", "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as f:
    f.write("kept")
    print(oct(os.stat(f.fileno()).st_mode))

# Data is there without a close.
open("c", "w").write("first")
print(open("c").read(), os.path.getsize("c"))
print("second", file=open("c", "a"))
print([entry.stat().st_size for entry in os.scandir() if entry.name == "c"])

# An open file follows a rename, and outlives its name.
os.mkdir("d")
writer = open("d/w", "w")
writer.write("before ")
os.rename("d", "e")
os.rename("e/w", "e/x")
writer.write("after")
writer.close()
print(open("e/x").read(), os.listdir("e"))
with open("big", "wb") as f:
    f.write(b"x" * 300_000 + b"end")
reader, both = open("big", "rb"), open("c", "r+")
os.replace("e/x", "big")
os.remove("c")
both.write("FIRST")
print(reader.read()[-5:], open("big").read(), both.seek(0), both.read(), os.fstat(both.fileno()).st_size, os.path.exists("c"))
both.close()
print(sorted(os.listdir()))

# A reader sees what is written after it was opened.
open("log", "w").close()
reader = open("log")
with open("log", "a", buffering=1) as log:
    for line in "one\n", "two\n":
        log.write(line)
        print(repr(reader.read()), repr(reader.read()))
stale = open("log")
open("log", "w").close()
print(repr(stale.read()))
os.chdir("e")
os.rename("../e", "../f")
print(os.path.basename(os.getcwd()))
