import os
import os.path
import posixpath
from itertools import product
from os.path import *
from pathlib import PurePath

SHAPES = ["", ".", "..", "/", "//", "///a", "//a/", "a/", "a//b/./../c", "../../a", "/..", ".rc", "..a.b", "a.tar.gz", "a.b/c", "a."]


class Located:
    def __init__(self, where):
        self.where = where

    def __fspath__(self):
        return self.where


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


for shape in SHAPES:
    print([f(shape) for f in (split, splitext, splitroot, splitdrive, dirname, basename, normpath, normcase, isabs)])
show(r"""
os.path is posixpath, os.path.__name__, os.sep, os.linesep, os.name, os.curdir, os.pardir, os.pathsep, os.devnull, os.altsep, os.extsep, os.error, os.R_OK, os.SEEK_END
[join(*parts) for parts in product(['', 'a', 'a/', '/b'], repeat=3)], join(b'a', b'b'), join(PurePath('a'), Located('b')), splitext(b'a.b')
join('a', b'b')
join('a', 1)
join(None, 'a')
join()
basename(None)
relpath('/a/b/c', '/a/d'), relpath('/a', '/a/'), relpath('a/b'), relpath('a/b', 'a/c/d'), relpath('/', '/a'), relpath(b'a', b''), abspath('/a/../b/')
relpath('')
commonpath(['/a/b/c', '/a//b/d', '/a/./b']), commonpath(['ab', 'ac']), commonpath([PurePath('a/b')]), commonprefix(['abc', 'abd', 'abé']), commonprefix([]), commonprefix([['a', 'b'], ['a']])
commonpath([])
commonpath(['/a', 'a'])
os.environ.update(PLACE='x', HOME='/home/u/'), expandvars('$PLACE/${PLACE}y/$PLACEy/${NO $PLACE}/$/${PLACE'), expanduser('~/a'), expanduser('a/~'), os.getenv('PLACE'), os.getenv('NO_SUCH', 1)
os.environ['NO_SUCH']
os.environ.__setitem__('A', 1)
os.fspath(Located(b'a')), os.fsencode(PurePath('é')), os.fsdecode(b'a'), isinstance(Located(1), os.PathLike), isinstance(PurePath(), os.PathLike), isinstance('a', os.PathLike), os.PathLike[str]
os.fspath(Located(1))
type('Lacking', (os.PathLike,), {})()
len(os.urandom(5))
os.urandom(-1)
""")
