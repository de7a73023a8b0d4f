import copy
from pathlib import PurePosixPath, PureWindowsPath as W

SHAPES = ["", "c:", "C:a", "c:/", r"c:\A\\b.TXT", "/a", "a/b", "//host/share", r"//host/share\x.txt", "//host", "//?/c:/a", "//?/UNC/h/s/a", "//./pipe", "./c:a"]


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


for p in map(W, SHAPES):
    print(repr(p), p, p.parts, [p.drive, p.root, p.anchor, p.name], list(p.parents), p.is_absolute() and p.as_uri(), PurePosixPath(p))
    print([(p / other).as_posix() for other in SHAPES])
    print([(+p.match(x), +p.full_match(x)) for x in ("*", "*.txt", "**/*.txt", "C:/*/*", "*:/a/*", "/*", "//*/*/*", "c:*")])
show(r"""
sorted(map(W, SHAPES)), W('A') == W('a'), len({W('A'), W('a')}), W('a') == PurePosixPath('a'), copy.deepcopy(W('c:/a')), W(PurePosixPath('a/b'))
W('C:/A/b').relative_to('c:/a'), W('c:/a').is_relative_to('c:'), W('c:/a/b.c').with_suffix('.d'), W('c:/a').match('A', case_sensitive=True)
W('c:/a').relative_to('d:/', walk_up=True)
W('a').with_name('b\\c')
W('a') < PurePosixPath('a')
""")
