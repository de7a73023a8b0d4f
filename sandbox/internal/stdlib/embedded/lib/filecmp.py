"""Comparing files and folders."""

from __future__ import annotations

import os
from functools import cached_property

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    type AnyPath = str | os.PathLike[str]

DEFAULT_IGNORES = "RCS CVS tags .git .hg .bzr _darcs __pycache__".split()
BUFSIZE = 1 << 20


def clear_cache() -> None:
    """Do nothing: no comparison is remembered."""


def cmp(f1: AnyPath, f2: AnyPath, shallow: bool = True) -> bool:
    """Whether two files are alike. If shallow, the same size and time are enough."""
    first, second = os.stat(f1), os.stat(f2)
    if first.st_size != second.st_size or not (os.path.isfile(f1) and os.path.isfile(f2)):
        return False
    if shallow and first.st_mtime == second.st_mtime:
        return True
    with open(f1, "rb") as one, open(f2, "rb") as other:
        return all(piece == other.read(BUFSIZE) for piece in iter(lambda: one.read(BUFSIZE), b""))


def cmpfiles(a: AnyPath, b: AnyPath, common: Iterable[str], shallow: bool = True) -> tuple[list[str], list[str], list[str]]:
    """Sort names into those whose files in the two folders are alike, differ, and can't be compared."""
    alike: list[str] = []
    unlike: list[str] = []
    failed: list[str] = []
    for name in common:
        try:
            (alike if cmp(os.path.join(a, name), os.path.join(b, name), shallow) else unlike).append(name)
        except (OSError, ValueError):
            failed.append(name)
    return alike, unlike, failed


class dircmp:
    """The differences of two folders, each worked out when first asked for."""

    def __init__(
        self, a: AnyPath, b: AnyPath, ignore: list[str] | None = None, hide: list[str] | None = None, *, shallow: bool = True
    ) -> None:
        self.left, self.right, self.shallow = a, b, shallow
        self.ignore = DEFAULT_IGNORES if ignore is None else ignore
        self.hide = [".", ".."] if hide is None else hide

    def _listed(self, folder: AnyPath) -> list[str]:
        return sorted({*os.listdir(folder)} - {*self.hide, *self.ignore})

    def _common_where(self, test: str) -> list[str]:
        passes = getattr(os.path, test)
        return [name for name in self.common if all(passes(os.path.join(side, name)) for side in (self.left, self.right))]

    left_list = cached_property(lambda self: self._listed(self.left))
    right_list = cached_property(lambda self: self._listed(self.right))
    common = cached_property(lambda self: sorted({*self.left_list} & {*self.right_list}))
    left_only = cached_property(lambda self: sorted({*self.left_list} - {*self.right_list}))
    right_only = cached_property(lambda self: sorted({*self.right_list} - {*self.left_list}))
    common_dirs = cached_property(lambda self: self._common_where("isdir"))
    common_files = cached_property(lambda self: self._common_where("isfile"))
    common_funny = cached_property(lambda self: sorted({*self.common} - {*self.common_dirs, *self.common_files}))
    _verdicts = cached_property(lambda self: cmpfiles(self.left, self.right, self.common_files, self.shallow))
    same_files = cached_property(lambda self: self._verdicts[0])
    diff_files = cached_property(lambda self: self._verdicts[1])
    funny_files = cached_property(lambda self: self._verdicts[2])

    @cached_property
    def subdirs(self) -> dict[str, dircmp]:
        """The comparison of each subfolder that both have."""
        join, make = os.path.join, type(self)
        return {
            name: make(join(self.left, name), join(self.right, name), self.ignore, self.hide, shallow=self.shallow)
            for name in self.common_dirs
        }

    def report(self) -> None:
        """Print the comparison."""
        print(f"diff {self.left} {self.right}")
        for heading, names in (
            (f"Only in {self.left}", self.left_only),
            (f"Only in {self.right}", self.right_only),
            ("Identical files", self.same_files),
            ("Differing files", self.diff_files),
            ("Trouble with common files", self.funny_files),
            ("Common subdirectories", self.common_dirs),
            ("Common funny cases", self.common_funny),
        ):
            if names:
                print(f"{heading} : {names}")

    def report_partial_closure(self) -> None:
        """Print the comparison, and those of the subfolders."""
        self._report_with("report")

    def report_full_closure(self) -> None:
        """Print the comparison, and those of all folders below."""
        self._report_with("report_full_closure")

    def _report_with(self, method: str) -> None:
        self.report()
        for below in self.subdirs.values():
            print()
            getattr(below, method)()
