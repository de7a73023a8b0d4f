"""Check the examples in the files that the command line names."""

from __future__ import annotations

import argparse
import importlib
import os
import sys

from . import FAIL_FAST, OPTIONFLAGS_BY_NAME, testfile, testmod


def _failures(path: str, verbose: bool, flags: int) -> int:
    if not path.endswith(".py"):
        return testfile(path, module_relative=False, verbose=verbose, optionflags=flags).failed
    sys.path.insert(0, os.path.dirname(path))
    try:
        module = importlib.import_module(os.path.basename(path).removesuffix(".py"))
    finally:
        sys.path.pop(0)
    return testmod(module, verbose=verbose, optionflags=flags).failed


def _main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="show every example")
    parser.add_argument("-o", "--option", action="append", default=[], choices=OPTIONFLAGS_BY_NAME, help="set an option flag")
    parser.add_argument("-f", "--fail-fast", action="store_true", help="stop each docstring at its first failure")
    parser.add_argument("file", nargs="+", help="a module or a text file")
    given = parser.parse_args()
    flags = sum({OPTIONFLAGS_BY_NAME[name] for name in given.option} | {FAIL_FAST * given.fail_fast})
    return int(any(_failures(path, given.verbose, flags) for path in given.file))


if __name__ == "__main__":
    sys.exit(_main())
