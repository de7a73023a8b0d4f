"""An inert socket: its constants, errors and conversions, and no way to connect."""

from __future__ import annotations

import sys
from enum import IntEnum

import _inert

error, timeout = OSError, TimeoutError
has_ipv6 = False
_GLOBAL_DEFAULT_TIMEOUT = object()
_default_timeout: float | None = None

AddressFamily = IntEnum("AddressFamily", {"AF_UNSPEC": 0, "AF_UNIX": 1, "AF_INET": 2, "AF_INET6": 10})
SocketKind = IntEnum("SocketKind", {"SOCK_STREAM": 1, "SOCK_DGRAM": 2, "SOCK_RAW": 3})
globals().update(AddressFamily.__members__, **SocketKind.__members__)
IPPROTO_IP, IPPROTO_TCP, IPPROTO_UDP, IPPROTO_IPV6 = 0, 6, 17, 41
SOL_SOCKET, SOL_TCP, SOMAXCONN = 1, 6, 4096
SO_REUSEADDR, SO_ERROR, SO_SNDBUF, SO_RCVBUF, SO_KEEPALIVE, SO_LINGER, TCP_NODELAY = 2, 4, 7, 8, 9, 13, 1
SHUT_RD, SHUT_WR, SHUT_RDWR, AI_PASSIVE, AI_ADDRCONFIG = 0, 1, 2, 1, 32

_inert.define_errors(globals(), OSError, "gaierror herror")
_inert.define(
    globals(), "network", classes="socket SocketIO",
    functions="""create_connection create_server socketpair fromfd getaddrinfo getnameinfo gethostbyname gethostbyname_ex
        gethostbyaddr getservbyname getservbyport getprotobyname if_nameindex""",
)  # fmt: skip
SocketType = globals()["socket"]


def getdefaulttimeout() -> float | None:
    """Give what setdefaulttimeout was told."""
    return _default_timeout


def setdefaulttimeout(timeout: float | None, /) -> None:
    """Note a timeout."""
    global _default_timeout
    _default_timeout = timeout


def inet_pton(family: int, text: str, /) -> bytes:
    """Pack an address."""
    from ipaddress import IPv4Address, IPv6Address

    try:
        return (IPv4Address if family == AddressFamily.AF_INET else IPv6Address)(text).packed
    except ValueError:
        raise OSError("illegal IP address string passed to inet_pton") from None


def inet_ntop(family: int, packed: bytes, /) -> str:
    """Unpack an address."""
    from ipaddress import IPv4Address, IPv6Address

    return str((IPv4Address if family == AddressFamily.AF_INET else IPv6Address)(bytes(packed)))


def inet_aton(text: str, /) -> bytes:
    """Pack an IPv4 address, whose last part may stand for several bytes."""
    *leading, last = parts = text.split(".")
    try:
        if len(parts) > 4 or not all(part.isascii() and part.isalnum() for part in parts):
            raise ValueError
        numbers = [int(part, 16 if part[:2].lower() == "0x" else 8 if part[0] == "0" else 10) for part in (*leading, last)]
        return bytes(numbers[:-1]) + numbers[-1].to_bytes(4 - len(leading))
    except (ValueError, OverflowError):
        raise OSError("illegal IP address string passed to inet_aton") from None


def inet_ntoa(packed: bytes, /) -> str:
    """Unpack an IPv4 address."""
    return inet_ntop(AddressFamily.AF_INET, packed)


def htons(number: int, /) -> int:
    """Swap two bytes to or from the network's order."""
    return int.from_bytes(number.to_bytes(2), sys.byteorder)


def htonl(number: int, /) -> int:
    """Swap four bytes to or from the network's order."""
    return int.from_bytes(number.to_bytes(4), sys.byteorder)


ntohs, ntohl = htons, htonl


def gethostname() -> str:
    """Give the sandbox's made-up name."""
    import platform

    return platform.node()


def getfqdn(name: str = "") -> str:
    """Give a name back, since none can be looked up."""
    return name.strip() or gethostname()
