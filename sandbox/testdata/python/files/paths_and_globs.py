import glob, os
from pathlib import Path


def show(*cases):
    for case in cases:
        try:
            print(case, "->", repr(eval(case)).replace(os.getcwd(), "CWD"))
        except Exception as error:
            print(case, "!!", type(error).__name__, str(error).replace(os.getcwd(), "CWD"))


for name in "a.py", ".hidden.py", "src/b.py", "src/B.TXT", "src/.dot/c.py", "src/deep/er/d.py", "docs/[x].md":
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(name + "\n")
for pattern in "* *.py .* */ */*.py ** **/ **/*.py src/** src/**/ src/**/*.py **/er/* **/er ./*.py src//*.py src/../*.py src src/ a.py/ no no/* no/** a**.py [a-c].p? */*/.. **/.* */b.py".split():
    print(pattern, sorted(glob.glob(pattern)), sorted(glob.glob(pattern, recursive=True)))
    print("   ", sorted(map(str, Path().glob(pattern))), sorted(map(str, Path("src").rglob(pattern))))
show(
    "glob.glob('')", "sorted(glob.glob('**/*.py', root_dir='src', recursive=True, include_hidden=True))", "glob.glob(os.getcwd() + '/*.py')",
    "glob.glob(glob.escape('docs/[x].md'))", "glob.glob(b'*.py')", "next(glob.iglob('*.py'))", "list(Path('src').glob('*.txt', case_sensitive=False))",
    "list(Path().glob(''))", "list(Path().glob('/a'))", "list(Path('no').rglob('*'))", "list(Path('a.py').glob('*'))", "sorted(Path('docs').rglob(''))",
    "sorted(Path('src').iterdir())", "list(Path('no').iterdir())", "list(Path('a.py').iterdir())", "Path('no').read_text()", "Path('src').read_bytes()",
    "Path('a.py').write_text(b'')", "Path('a.py').write_bytes('')", "Path('a.py').read_text(encoding='ascii')", "Path('a.py').open('rb')",
    "Path('n').write_text('a\\nb', newline='\\r\\n')", "Path('n').read_bytes()", "Path('n').read_text(newline='')", "Path('n').stat().st_size",
    "Path('no').stat()", "Path('src/../a.py').resolve()", "Path('src/../a.py').absolute()", "Path().absolute()", "Path.cwd() == Path().resolve()",
    "Path('no').resolve(strict=True)", "Path('src').mkdir()", "Path('a.py').mkdir(exist_ok=True)", "Path('x/y').mkdir()", "Path('src').mkdir(parents=True)",
    "Path('n').touch(exist_ok=False)", "Path('n').touch()", "Path('x/y').touch()", "Path('n').rename('m')", "Path('m').replace(Path('docs/m'))",
    "Path('m').unlink()", "Path('m').unlink(missing_ok=True)", "Path('docs').rmdir()", "Path('a.py').chmod(0o755)", "oct(Path('a.py').stat().st_mode)",
    "Path('a.py').samefile('./a.py')", "[Path('a.py/x').exists(), Path('src').is_dir(), Path('src').is_file(), Path('a.py').is_symlink()]",
    "sorted((root, sorted(folders), sorted(files)) for root, folders, files in Path('src').walk())", "sorted(root for root, _, _ in Path().walk())",
)


class Loud(Path):
    def open(self, *args, **options):
        print("opening", self, options["mode"])
        return super().open(*args, **options)


print([type(found).__name__ for found in Loud().glob("a.*")], Loud("a.py").read_text())
