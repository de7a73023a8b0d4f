import contextlib, errno, os, stat


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


os.makedirs("a/b/c")
os.makedirs("a/d/")
for name in "a/x.py", "a/b/y.py", "a/b/c/z.txt", "top":
    open(name, "w").write(name)
os.utime("top", (1, 86400.5))
show(
    "os.makedirs('a/b')", "os.makedirs('a/b', exist_ok=True)", "os.makedirs('top', exist_ok=True)", "os.makedirs('top/a/b')",
    "os.makedirs('')", "os.makedirs('.', exist_ok=True)", "os.mkdir('no/a')", "os.rmdir('a')", "os.rmdir('top')", "os.rmdir('a/d/.')",
    "os.remove('a')", "os.remove('no')", "os.remove('top/')", "os.rename('no', 'b')", "os.rename('top', 'a')", "os.rename('a', 'top')",
    "os.rename('a', 'a/b/e')", "os.rename('a/d', 'a/b')", "os.rename('top', 'new/')", "os.rename('top', 'top')", "os.listdir('top')",
    "os.listdir('no')", "os.listdir('')", "sorted(os.listdir(b'a'))", "os.listdir([])", "os.stat(None)", "os.mkdir(3)", "os.stat('a\\0')",
    "os.stat('no')", "os.stat('top').st_mtime", "os.stat('top').st_mtime_ns", "os.stat('top')[stat.ST_MTIME]", "len(os.stat('a'))",
    "os.stat('top') == os.lstat('./top')", "stat.filemode(os.stat('a').st_mode)", "os.chmod('top', 0o2751)", "stat.filemode(os.stat('top').st_mode)",
    "os.access('top', os.X_OK)", "os.access('a/x.py', os.X_OK)", "os.access('a', os.R_OK | os.W_OK)", "os.access('no', os.F_OK)",
    "os.readlink('top')", "os.chdir('top')", "os.chdir('no')", "os.utime('top', [1, 2])", "os.truncate('top', 1)", "os.path.getsize('top')",
    "os.path.getsize('no')", "[f('top') for f in (os.path.exists, os.path.isfile, os.path.isdir, os.path.islink, os.path.lexists)]",
    "os.path.exists('top/')", "os.path.exists('a\\0')", "os.path.exists('')", "os.path.exists(None)", "os.path.isdir('a/b/..')",
    "os.path.abspath('a/../b')", "os.path.abspath('')", "os.path.realpath('a/b/../no')", "os.path.realpath('a/no/x', strict=True)",
    "os.path.relpath(os.getcwd() + '/a/b')", "os.path.relpath('a', 'a/b/c')", "os.path.samefile('top', 'a/../top')", "os.path.samefile('top', 'a')",
    "os.umask(0o077)", "os.mkdir('private')", "oct(os.stat('private').st_mode)", "os.umask(0o022)", "errno.errorcode[errno.ENOTEMPTY]",
    "os.renames('a/b/c/z.txt', 'n/m/z.txt')", "sorted(os.listdir('a/b'))", "os.remove('n/m/z.txt')", "os.removedirs('n/m')", "sorted(os.listdir())",
    "list(os.walk('no'))", "list(os.walk('top'))", "list(os.walk('no', onerror=print))", "os.environ.update(A=1)", "os.environ.setdefault('A=', 'b')",
)
for top in "a", "a/", b"./a":
    for folder, subfolders, files in os.walk(top):
        subfolders.sort()
        print(folder, subfolders, files)
for folder, subfolders, files in os.walk("."):
    subfolders[:] = sorted(name for name in subfolders if name != "b")
    print(folder)
order = [folder for folder, _, _ in os.walk("a", topdown=False)]
print(sorted(order), order[-1])
with os.scandir("a") as entries:
    for entry in sorted(entries, key=lambda entry: entry.name):
        print(entry, entry.path, entry.is_dir(), entry.is_file(), entry.is_symlink(), os.fspath(entry), isinstance(entry, os.PathLike))
with contextlib.chdir("a"):
    print(sorted(os.listdir()), open("../a/x.py").read())
try:
    os.rename("no", "other")
except FileNotFoundError as error:
    print(error.errno, error.strerror, error.filename, error.filename2, error.args)
open(b"\xff.txt", "w").close()
print(ascii([name for name in os.listdir() if name.endswith(".txt")]), os.path.exists("\udcff.txt"))
