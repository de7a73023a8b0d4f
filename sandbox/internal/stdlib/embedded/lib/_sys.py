"""The parts of sys that are made only when asked for."""

from __future__ import annotations

import builtins
import sys
from collections import namedtuple
from types import SimpleNamespace

import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any


def _record(name: str, /, **fields: object) -> object:
    kind: Any = namedtuple(name, fields)  # type: ignore[misc]
    kind.__name__ = f"sys.{name}"
    return kind(**fields)


flags = _record(
    "flags", debug=0, inspect=0, interactive=0, optimize=0, dont_write_bytecode=1, no_user_site=1, no_site=0,
    ignore_environment=0, verbose=0, bytes_warning=0, quiet=0, hash_randomization=0, isolated=0, dev_mode=False,
    utf8_mode=1, warn_default_encoding=0, safe_path=False, int_max_str_digits=sys.get_int_max_str_digits(),
)  # fmt: skip
hash_info = _record(
    "hash_info", width=64, modulus=2**61 - 1, inf=314159, nan=0, imag=1000003, algorithm="periscope", hash_bits=32,
    seed_bits=0, cutoff=0,
)  # fmt: skip
int_info = _record("int_info", bits_per_digit=30, sizeof_digit=4, default_max_str_digits=4300, str_digits_check_threshold=640)

# Programs ask for the name to learn which behaviour to expect, and that is CPython's.
implementation = SimpleNamespace(name="cpython", cache_tag="cpython-313", version=sys.version_info, hexversion=sys.hexversion)
stdlib_module_names = frozenset(_loader.cpython_names())


def displayhook(value: object, /) -> None:
    """Print a value as a prompt does, and keep it as _."""
    if value is not None:
        vars(builtins)["_"] = None
        print(repr(value))
        vars(builtins)["_"] = value


def excepthook(kind: type[BaseException], error: BaseException, place: TracebackType | None, /) -> None:
    """Print a traceback."""
    import traceback

    traceback.print_exception(kind, error, place)


def unraisablehook(report: Any, /) -> None:
    """Print an exception that had nowhere to go."""
    print(f"{report.err_msg or 'Exception ignored in'}: {report.object!r}", file=sys.stderr)
    excepthook(report.exc_type, report.exc_value, report.exc_traceback)


__displayhook__, __excepthook__, __unraisablehook__ = displayhook, excepthook, unraisablehook
