import filecmp, fileinput, linecache, mimetypes, os, shutil, tempfile
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


def tree(top):
    return sorted(str(path.relative_to(top)) for path in Path(top).rglob("*"))


os.makedirs("src/sub")
for name in "src/a.py", "src/a.pyc", "src/sub/b.py":
    Path(name).write_text(f"{name}\nsecond")
os.chmod("src/a.py", 0o750)
os.utime("src/a.py", (5, 5))
show(
    "shutil.copy('src/a.py', '.')", "oct(os.stat('a.py').st_mode)", "shutil.copy2(Path('src/a.py'), Path('b.py'))", "os.path.getmtime('b.py')",
    "shutil.copyfile('a.py', './a.py')", "shutil.copyfile('a.py', 'src')", "shutil.copy('no', 'x')", "shutil.copy('a.py', 'no/')", "shutil.copy('src', 'x')",
    "shutil.copytree('src', 'out/dst', ignore=shutil.ignore_patterns('*.pyc'))", "tree('out')", "shutil.copytree('src', 'out')", "shutil.copytree('no', 'x')",
    "shutil.move('b.py', 'out')", "shutil.move('a.py', 'src')", "shutil.move('out', 'out/dst/x')", "shutil.move('no', 'x')", "shutil.move('out/dst/', 'dst')",
    "Path('dst/sub/b.py').write_text('other')", "filecmp.dircmp('src', 'dst').report_full_closure()", "filecmp.cmp('a.py', 'src/a.py', shallow=False)",
    "filecmp.cmpfiles('src', 'dst', ['a.py', 'a.pyc', 'sub/b.py'])", "shutil.which('a.py', path='out:src')", "shutil.which('b.py', path='src/sub')",
    "shutil.rmtree('no')", "shutil.rmtree('a.py')", "shutil.rmtree('no', ignore_errors=True)", "shutil.rmtree(Path('dst'))", "tree('.')",
    "linecache.getline('a.py', 2)", "linecache.getline('a.py', 3)", "linecache.getlines('no')", "Path('a.py').write_text('x\\ny\\nz\\n')",
    "linecache.getline('a.py', 1)", "linecache.checkcache()", "linecache.getline('a.py', 1)", "fileinput.lineno()",
    "[mimetypes.MimeTypes().guess_type(name) for name in ('a.PNG', 'a.tgz', 'a.json.gz', 'a', 'http://h/a.html?b=c.css', 'data:image/gif;base64,R0')]",
    "[mimetypes.guess_extension(kind) for kind in ('image/jpeg', 'text/plain', 'no/no')]", "tempfile.mkdtemp(prefix=b'a', suffix='b')",
)
for line in fileinput.input(["a.py", "src/a.py"]):
    print(fileinput.filename(), fileinput.lineno(), fileinput.filelineno(), fileinput.isfirstline(), repr(line))
with fileinput.FileInput(Path("a.py"), inplace=True, backup=".bak") as lines:
    for line in lines:
        print(line.upper(), end="")
print(Path("a.py").read_bytes(), Path("a.py.bak").read_bytes())

with tempfile.TemporaryDirectory(prefix="p-", suffix="-s") as folder:
    name = os.path.basename(folder)
    print(name[:2], name[-2:], len(name), oct(os.stat(folder).st_mode))
    with tempfile.NamedTemporaryFile("w+", dir=folder, suffix=".txt") as f:
        f.write("text\n")
        print(f.seek(0), list(f), open(f.name).read(), len(os.listdir(folder)), oct(os.stat(f.name).st_mode))
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as f:
        f.write(b"stays")
    fd, name = tempfile.mkstemp(dir=folder)
    with os.fdopen(fd, "w") as out:
        out.write("new")
    os.replace(name, f.name)
    with tempfile.TemporaryFile(dir=folder) as f:
        print(f.write(b"abc"), f.seek(1), f.read(), [path.read_text() for path in Path(folder).iterdir()])
print(os.path.exists(folder))
with tempfile.SpooledTemporaryFile(5, "w+") as f:
    print(f.write("abc"), f.name, f.write("défg"), type(f.name), f.seek(0), f.read())
print(f.closed)
