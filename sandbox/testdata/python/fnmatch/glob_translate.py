import glob
import itertools
import re
import zlib

for pattern in ["", "*", "**", "a/**/b", "**/**/*.py", "a/**/**", "?x", "[!a]c", ".*", "/a//b/", "a**b", "[/]", "[b-a]", "[!b-a]x", "é*"]:
    print(*[glob.translate(pattern, recursive=r, include_hidden=h) for r in (False, True) for h in (False, True)])
for seps in ["\\", "\\/", ["/", ":"], "", ("-",)]:
    print(glob.translate("a/*\\**:?-[!a]/**/b", recursive=True, seps=seps))
every = ["".join(parts) for parts in itertools.product(["*", "**", "/", "?", ".", "[", "]", "!"], repeat=3)]
print(zlib.crc32(" ".join(glob.translate(p, recursive=r, include_hidden=h) for p in every for r in (0, 1) for h in (0, 1)).encode()))
matches = re.compile(glob.translate("**/*.txt", recursive=True)).match
print([name for name in ["a.txt", "x/y/a.txt", ".x/a.txt", "x/.txt", "a.txt/b"] if matches(name)])
for bad in [b"a", 1, None]:
    try:
        glob.translate(bad)
    except TypeError:
        print("TypeError")
