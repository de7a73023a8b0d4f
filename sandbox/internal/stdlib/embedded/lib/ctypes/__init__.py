"""An inert ctypes: its types can be named and subclassed, but no C can be loaded or called."""

from __future__ import annotations

import _inert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_inert.define_errors(globals(), Exception, "ArgumentError")
_inert.define(
    globals(), "processes",
    functions="""addressof alignment byref cast create_string_buffer create_unicode_buffer get_errno memmove memset pointer
        set_errno string_at wstring_at""",
    classes="CDLL PyDLL",
)  # fmt: skip


class _Type(type):
    def __mul__(cls, length: int) -> type:
        return _Type(f"{cls.__name__}_Array_{length}", (_Data,), {})


class _Data(metaclass=_Type):
    def __init__(self, *args: object, **kwargs: object) -> None:
        raise _inert.denied(f"ctypes.{type(self).__name__}()", "processes")


# The simple types by their size, as on 64-bit Linux.
_SIZES = {
    1: "c_bool c_byte c_char c_int8 c_ubyte c_uint8",
    2: "c_short c_ushort c_int16 c_uint16",
    4: "c_float c_int c_uint c_int32 c_uint32 c_wchar",
    8: "c_char_p c_double c_int64 c_uint64 c_long c_ulong c_longlong c_ulonglong c_size_t c_ssize_t c_void_p c_wchar_p py_object",
    16: "c_longdouble",
    None: "Array Structure Union BigEndianStructure LittleEndianStructure",
}
for _size, _names in _SIZES.items():
    for _name in _names.split():
        globals()[_name] = _Type(_name, (_Data,), {"_size": _size})


def sizeof(kind: type, /) -> int:
    """Give the size of a simple type."""
    if (size := getattr(kind, "_size", None)) is None:
        raise _inert.denied("ctypes.sizeof() of a compound type", "processes")
    return size


def POINTER(target: type | None) -> type:
    """Name the type of a pointer."""
    return _Type(f"LP_{getattr(target, '__name__', 'void')}", (_Data,), {})


def CFUNCTYPE(*types: type | None, **options: bool) -> type:
    """Name the type of a function."""
    return _Type("CFunctionType", (_Data,), {})


class LibraryLoader:
    """Loads no library."""

    def __init__(self, dlltype: object = None) -> None:
        pass

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise _inert.denied(f"ctypes' {name}", "processes")


cdll, pydll, pythonapi = LibraryLoader(), LibraryLoader(), LibraryLoader()
