"""A file, or plain memory, that acts both as a bytearray and as a stream."""

from __future__ import annotations

import errno
import os
import stat
from operator import index

from _mmap import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer, Iterator
    from typing import NoReturn, Self

error = OSError
PAGESIZE = ALLOCATIONGRANULARITY = 4096
ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
PROT_READ, PROT_WRITE, PROT_EXEC = 1, 2, 4
MAP_SHARED, MAP_PRIVATE, MAP_ANONYMOUS, MAP_ANON, MAP_POPULATE = 1, 2, 0x20, 0x20, 0x8000
MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED = range(4)

_ACCESS_NAMES = "ACCESS_DEFAULT", "ACCESS_READ", "ACCESS_WRITE", "ACCESS_COPY"
_SMALLEST_PIECE, _LARGEST_PIECE = 256, 1 << 20


def _failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def _bytes_of(data: Buffer) -> bytes:
    return data if isinstance(data, bytes) else b"".join([data])


def _access_of(flags: int, prot: int, access: int) -> int:
    if access == ACCESS_DEFAULT:
        if prot & PROT_WRITE:
            return ACCESS_DEFAULT if prot & PROT_READ else ACCESS_WRITE
        return ACCESS_READ
    if flags != MAP_SHARED or prot != PROT_READ | PROT_WRITE:
        raise ValueError("mmap can't specify both access and flags, prot.")
    if access not in (ACCESS_READ, ACCESS_WRITE, ACCESS_COPY):
        raise ValueError("mmap invalid access parameter.")
    return access


def _length_in_file(descriptor: int, length: int, offset: int) -> int:
    found = os.fstat(descriptor)
    if not stat.S_ISREG(found.st_mode):
        raise _failure(errno.ENODEV if length else errno.EINVAL)
    if length and offset + length > found.st_size:
        raise ValueError("mmap length is greater than file size")
    if not found.st_size:
        raise ValueError("cannot mmap an empty file")
    if offset >= found.st_size:
        raise ValueError("mmap offset is greater than file size")
    return length or found.st_size - offset


class mmap(Mapping):
    """Length bytes of an open file, or all of them for 0. With a fileno of -1, that many zeros."""

    _descriptor = -1
    _position = 0

    def __new__(
        cls, fileno: int, length: int, flags: int = MAP_SHARED, prot: int = PROT_READ | PROT_WRITE, access: int = ACCESS_DEFAULT,
        offset: int = 0, *, trackfd: bool = True,
    ) -> Self:
        fileno, length, offset = index(fileno), index(length), index(offset)
        for name, value in ("length", length), ("offset", offset):
            if value < 0:
                raise OverflowError(f"memory mapped {name} must be positive")
        self: Self = super().__new__(cls)
        self._access, self._offset, self._is_tracked = _access_of(flags, prot, access), offset, trackfd
        self._is_private = access == ACCESS_COPY or flags & (MAP_SHARED | MAP_PRIVATE) == MAP_PRIVATE
        length = length if fileno == -1 else _length_in_file(fileno, length, offset)
        if not length or offset % PAGESIZE or not flags & (MAP_SHARED | MAP_PRIVATE):
            raise _failure(errno.EINVAL)
        if fileno == -1 or flags & MAP_ANONYMOUS:
            self._show_bytes(b"", length, self._access != ACCESS_READ)
        else:
            self._map_file(fileno, length)
        return self

    def __init__(self, *arguments: int, **options: int) -> None:
        pass

    def _map_file(self, descriptor: int, length: int) -> None:
        is_writable = self._access != ACCESS_READ
        try:
            os.pread(descriptor, 1, self._offset)
            if is_writable and not self._is_private:
                os.pwrite(descriptor, b"", 0)
        except OSError as failure:
            raise _failure(errno.EACCES) if failure.errno == errno.EBADF else failure from None
        if is_writable and self._is_private:
            self._show_bytes(os.pread(descriptor, length, self._offset), length, True)
            self._descriptor = os.dup(descriptor)
        else:
            self._descriptor = os.dup(descriptor)
            self._show_file(self._descriptor, self._offset, length)

    def __repr__(self) -> str:
        kind = "mmap.mmap" if type(self) is mmap else type(self).__name__
        if self.closed:
            return f"<{kind} closed=True>"
        state = f"access={_ACCESS_NAMES[self._access]}, length={len(self)}, pos={self._position}, offset={self._offset}"
        return f"<{kind} closed=False, {state}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle 'mmap.mmap' object")

    def __enter__(self) -> Self:
        self._require_open()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the bytes. The file that was given stays open."""
        descriptor, self._descriptor = self._descriptor, -1
        self._show_bytes(b"", 0, False)
        if descriptor != -1:
            os.close(descriptor)

    def _require_open(self) -> None:
        if self.closed:
            raise ValueError("mmap closed or invalid")

    def _require_writable(self) -> None:
        self._require_open()
        if self._access == ACCESS_READ:
            raise TypeError("mmap can't modify a readonly memory map.")

    def _located(self, key: int) -> int:
        place = index(key) + len(self) if index(key) < 0 else index(key)
        if not 0 <= place < len(self):
            raise IndexError("mmap index out of range")
        return place

    def __getitem__(self, key: int | slice) -> int | bytes:
        if not isinstance(key, slice):
            if not hasattr(key, "__index__"):
                raise TypeError("mmap indices must be integers")
            return int(self._get(self._located(key), 1)[0])
        places = range(len(self))[key]
        if not places:
            return b""
        data: bytes = self._get(min(places[0], places[-1]), abs(places[-1] - places[0]) + 1)
        return data if places.step == 1 else data[:: places.step]

    def __setitem__(self, key: int | slice, value: int | Buffer) -> None:
        self._require_writable()
        if not isinstance(key, slice):
            if not hasattr(key, "__index__"):
                raise TypeError("mmap indices must be integer")
            place = self._located(key)
            if not hasattr(value, "__index__"):
                raise TypeError("mmap item value must be an int")
            if not 0 <= (byte := value.__index__()) < 256:
                raise ValueError("mmap item value must be in range(0, 256)")
            self._put(place, bytes([byte]))
            return
        places, data = range(len(self))[key], _bytes_of(value)  # type: ignore[arg-type]
        if len(data) != len(places):
            raise IndexError("mmap slice assignment is wrong size")
        if places.step == 1:
            self._put(places.start, data)
        elif places:
            first = min(places[0], places[-1])
            span = bytearray(self._get(first, abs(places[-1] - places[0]) + 1))
            span[:: places.step] = data
            self._put(first, span)

    def __delitem__(self, key: int | slice) -> NoReturn:
        self._require_writable()
        raise TypeError(f"mmap doesn't support {'slice' if isinstance(key, slice) else 'item'} deletion")

    def __iter__(self) -> Iterator[bytes]:
        return (self._get(place, 1) for place in range(len(self)))

    def __reversed__(self) -> Iterator[bytes]:
        return (self._get(place, 1) for place in reversed(range(len(self))))

    def _search(self, sub: Buffer, start: int | None, end: int | None, is_backwards: bool) -> int:
        """Look in ever longer pieces, so that a near match is cheap and a large file is never held whole."""
        wanted, size = _bytes_of(sub), _SMALLEST_PIECE
        low, high, _ = slice(self._position if start is None else start, end).indices(len(self))
        while high - low >= len(wanted):
            count = min(size + len(wanted), high - low)
            first = high - count if is_backwards else low
            piece: bytes = self._get(first, count)
            if (found := piece.rfind(wanted) if is_backwards else piece.find(wanted)) >= 0:
                return first + found
            low, high = (low, high - size) if is_backwards else (low + size, high)
            size = min(2 * size, _LARGEST_PIECE)
        return -1

    def find(self, sub: Buffer, start: int | None = None, end: int | None = None, /) -> int:
        """The first place of sub from start, or else from the position, or -1."""
        return self._search(sub, start, end, False)

    def rfind(self, sub: Buffer, start: int | None = None, end: int | None = None, /) -> int:
        """The last place of sub from start, or else from the position, or -1."""
        return self._search(sub, start, end, True)

    def read(self, size: int | None = None, /) -> bytes:
        """Up to size bytes from the position, or all."""
        left = len(self) - self._position
        count = left if size is None or index(size) < 0 else min(index(size), left)
        if count <= 0:
            return b""
        data: bytes = self._get(self._position, count)
        self._position += count
        return data

    def read_byte(self) -> int:
        """The byte at the position."""
        if not (data := self.read(1)):
            raise ValueError("read byte out of range")
        return data[0]

    def readline(self) -> bytes:
        """The bytes up to and with the next newline."""
        end = self._search(b"\n", None, None, False)
        return self.read(None if end < 0 else end + 1 - self._position)

    def write(self, data: Buffer, /) -> int:
        """Replace bytes from the position."""
        self._require_writable()
        content = _bytes_of(data)
        self._put(self._position, content)
        self._position += len(content)
        return len(content)

    def write_byte(self, byte: int, /) -> None:
        """Replace the byte at the position."""
        self._require_writable()
        if not 0 <= index(byte) < 256:
            raise OverflowError(f"unsigned byte integer is {'less than minimum' if byte < 0 else 'greater than maximum'}")
        if self._position >= len(self):
            raise ValueError("write byte out of range")
        self.write(bytes([byte]))

    def move(self, dest: int, src: int, count: int, /) -> None:
        """Copy count bytes within the map."""
        self._require_writable()
        if min(dest, src, count) < 0 or max(dest, src) + count > len(self):
            raise ValueError("source, destination, or count out of range")
        self._put(dest, self._get(src, count))

    def seek(self, pos: int, whence: int = 0, /) -> int:
        """Move the position, which stays within the map."""
        origins = 0, self._position, len(self)
        if whence not in (0, 1, 2):
            raise ValueError("unknown seek type")
        if not 0 <= (position := origins[whence] + index(pos)) <= len(self):
            raise ValueError("seek out of range")
        self._position = position
        return position

    def seekable(self) -> bool:
        """Always true."""
        return True

    def tell(self) -> int:
        """The position."""
        self._require_open()
        return self._position

    def size(self) -> int:
        """The size of the file, which may differ from the map's."""
        self._require_open()
        if self._descriptor == -1 or not self._is_tracked:
            raise _failure(errno.EBADF)
        return os.fstat(self._descriptor).st_size

    def resize(self, newsize: int, /) -> None:
        """Change the size of the map, and of its file."""
        self._require_open()
        if not self._is_tracked:
            raise ValueError("mmap can't resize with trackfd=False.")
        if self._access in (ACCESS_READ, ACCESS_COPY):
            raise TypeError("mmap can't resize a readonly or copy-on-write memory map.")
        if index(newsize) <= 0:
            raise ValueError("new size out of range") if newsize else _failure(errno.EINVAL)
        if self._descriptor == -1:
            self._show_bytes(self, newsize, True)
        elif self._is_private:
            raise NotImplementedError("resizing a MAP_PRIVATE map of a file is not supported in this sandbox")
        else:
            os.ftruncate(self._descriptor, self._offset + newsize)
            self._show_file(self._descriptor, self._offset, newsize)

    def flush(self, offset: int = 0, size: int | None = None, /) -> None:
        """Raise the error of any write that the file has refused. Writes reach it without this."""
        size = len(self) if size is None else size
        if min(offset, size) < 0 or offset + size > len(self):
            raise ValueError("flush values out of range")
        if self._descriptor != -1 and self._access != ACCESS_READ and not self._is_private:
            os.fsync(self._descriptor)

    def madvise(self, option: int, start: int = 0, length: int | None = None, /) -> None:
        """Take a hint of how the map will be read, which has no effect."""
        self._require_open()
        if option not in (MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED):
            raise NotImplementedError(f"madvise({option}) is not supported in this sandbox")
