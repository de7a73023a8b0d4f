import copy
from pathlib import Path, PosixPath, PurePath, PurePosixPath

P = PurePath
SHAPES = ["", "/", "//", "//a", "///a/", "/a.py", "a", "a/./b//c.py", "/a/b/c.py", "../a", ".rc", "a.tar.gz", "a.", "..a.b", "A/B.PY"]


class Tagged(PurePosixPath):
    def __init__(self, *segments, tag=None):
        super().__init__(*segments)
        self.tag = tag

    def with_segments(self, *segments):
        return type(self)(*segments, tag=self.tag)


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


for p in map(P, SHAPES):
    print(repr(p), p.parts, p.anchor, p.name, p.stem, p.suffix, p.suffixes, p.parent, list(p.parents), p.is_absolute())
for pattern in "* ** *.py **/*.py /** /* /*.py /**/*.py a/** a/**/c.py */* **/** ** /a/*/c.?y [ab]* b/*.py **/ a**y */*/* / //*".split():
    print(pattern, [(+P(s).match(pattern), +P(s).full_match(pattern), +P(s).full_match(pattern, case_sensitive=False)) for s in SHAPES])
show(r"""
Path('a', P('b'), '', 'c'), P('a', '/b'), 'x' / Path('y') / 'z', P('a').joinpath('b', 'c'), type(Path()), isinstance(Path(), PurePosixPath), PosixPath('a') == P('a'), P('a') == 'a', f'{P("a")}', bytes(P('é'))
sorted(map(P, SHAPES + ['a-b', 'a/b', '!'])), len({P('a/'), Path('./a')}), copy.copy(P('a')), copy.deepcopy([Path('/a')]), P('a').parser.__name__
P(1)
P(b'a')
P('a') / 1
P('a') + 'b'
P('a') < 'b'
f'{P("a"):>5}'
setattr(P('a'), 'name', 'b')
(s := P('/a/b/c').parents), len(s), s[0], s[-1], s[1:], P('/a') in s, list(reversed(s)), s.index(P('/a'))
P('a').parents[1]
P('a/b.tar.gz').with_suffix('.x'), P('a.b').with_suffix(''), P('a/b.c').with_name('d'), P('a/b.c').with_stem('d'), P('a').with_stem('b.c')
P('a').with_suffix('x')
P('a').with_suffix('./')
P('/').with_suffix('.x')
P('').with_name('a')
P('a').with_name('b/c')
P('a.b').with_stem('')
P('/a/b').relative_to('/a'), P('a').relative_to('a'), P('a').relative_to(''), P('/a/b').relative_to('/a/c/d', walk_up=True), P('ab').is_relative_to('a'), P('/a').is_relative_to(''), P('a/b').is_relative_to(Path('a'))
P('/a').relative_to('/b')
P('/a').relative_to('b', walk_up=True)
P('a').relative_to('../b', walk_up=True)
P('a').match('')
P('/a b/é').as_uri(), Path.from_uri('file:///a%20b'), Path.from_uri('file://host/a'), Path('/a').absolute(), Path('a').expanduser()
P('a').as_uri()
Path.from_uri('http://a')
Path.from_uri('file:a')
P('a').exists()
(q := (Tagged('a', tag=1) / 'b.c').with_suffix('.d').parents[0]), q.tag, ('x' / q).tag, q.relative_to('a').tag, copy.copy(q)
""")
