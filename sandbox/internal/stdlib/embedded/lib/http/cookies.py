"""Reading Cookie headers, and writing Set-Cookie headers."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, NoReturn

__all__ = ["BaseCookie", "CookieError", "SimpleCookie"]

_is_token = re.compile(r"[-\w!#$%&'*+.^`|~:]+", re.ASCII).fullmatch
_LOOSE = r"-\w!#$%&'*+.^`|~:<>@,/?(){}="
_PAIR = re.compile(
    rf"""\s*([{_LOOSE}]+?)(?:\s*=\s*("(?:\\.|[^"\\])*"|\w\w\w,\s[-\w\s]{{9,11}}\s[\d:]{{8}}\sGMT|[{_LOOSE}\[\]]*))?\s*(?:\s|;|$)""",
    re.ASCII,
)


class CookieError(Exception):
    """A cookie's name or attribute is not allowed."""


def _quote(text: str) -> str:
    if text is None or _is_token(text):
        return text
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"%s"' % re.sub(r"[\x00-\x1f,;\x7f-\xff]", lambda found: f"\\{ord(found[0]):03o}", escaped)


def _unquote(text: str) -> str:
    if text is None or len(text) < 2 or text[0] + text[-1] != '""':
        return text
    return re.sub(r"\\([0-3][0-7][0-7]|.)", lambda found: chr(int(found[1], 8)) if len(found[1]) == 3 else found[1], text[1:-1])


class Morsel(dict[str, "Any"]):
    """One cookie: its name and value, and a dict of its attributes."""

    _reserved = {name.lower(): name for name in "expires Path Comment Domain Max-Age Secure HttpOnly Version SameSite".split()}
    _flags = {"secure", "httponly"}

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(self._reserved, ""))
        self._key = self._value = self._coded_value = None

    key = property(lambda self: self._key)
    value = property(lambda self: self._value)
    coded_value = property(lambda self: self._coded_value)

    def isReservedKey(self, K: str) -> bool:
        return K.lower() in self._reserved

    def _attribute(self, name: str) -> str:
        if self.isReservedKey(name):
            return name.lower()
        raise CookieError(f"Invalid attribute {name.lower()!r}")

    def __setitem__(self, name: str, value: object) -> None:
        super().__setitem__(self._attribute(name), value)

    def setdefault(self, key: str, val: object = None) -> Any:
        return super().setdefault(self._attribute(key), val)

    def update(self, values: Mapping[str, object] | Iterable[tuple[str, object]]) -> None:  # type: ignore[override]
        super().update({self._attribute(name): value for name, value in dict(values).items()})

    def __eq__(self, other: object) -> bool:
        return (
            super().__eq__(other) and self.__getstate__() == other.__getstate__() if isinstance(other, Morsel) else NotImplemented
        )

    __ne__ = object.__ne__

    def __getstate__(self) -> dict[str, object]:
        return {"key": self._key, "value": self._value, "coded_value": self._coded_value}

    def __setstate__(self, state: Mapping[str, object]) -> None:
        vars(self).update({"_" + name: value for name, value in state.items()})

    def copy(self) -> Morsel:
        twin = Morsel()
        dict.update(twin, self)
        vars(twin).update(vars(self))
        return twin

    def set(self, key: str, val: object, coded_val: str) -> None:
        if self.isReservedKey(key):
            raise CookieError(f"Attempt to set a reserved key {key!r}")
        if not _is_token(key):
            raise CookieError(f"Illegal key {key!r}")
        self.__setstate__({"key": key, "value": val, "coded_value": coded_val})

    def _written(self, name: str, value: Any) -> str:
        if name in self._flags:
            return self._reserved[name] if value else ""
        if name == "expires" and isinstance(value, int):
            import time

            value = time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(time.time() + value))
        return f"{self._reserved[name]}={_quote(value) if name == 'comment' and isinstance(value, str) else value}"

    def OutputString(self, attrs: Iterable[str] | None = None) -> str:
        wanted = self._reserved if attrs is None else [name.lower() for name in attrs]
        attributes = [self._written(name, self[name]) for name in sorted(self) if name in wanted and self[name] != ""]
        return "; ".join([f"{self.key}={self.coded_value}", *filter(None, attributes)])

    def output(self, attrs: Iterable[str] | None = None, header: str = "Set-Cookie:") -> str:
        return f"{header} {self.OutputString(attrs)}"

    __str__ = output

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.OutputString()}>"

    def js_output(self, attrs: Iterable[str] | None = None) -> NoReturn:
        raise NotImplementedError("js_output is not supported in this sandbox")


class BaseCookie(dict[str, Morsel]):
    """Cookies by name. Their values are kept as they are."""

    def __init__(self, input: str | Mapping[str, object] | None = None) -> None:
        if input:
            self.load(input)

    def value_decode(self, val: str) -> tuple[object, str]:
        return val, val

    def value_encode(self, val: object) -> tuple[object, str]:
        return str(val), str(val)

    def _store(self, name: str, values: tuple[object, str]) -> Morsel:
        morsel = self.get(name, Morsel())
        morsel.set(name, *values)
        return super().setdefault(name, morsel)

    def __setitem__(self, key: str, value: object) -> None:
        if isinstance(value, Morsel):
            super().__setitem__(key, value)
        else:
            self._store(key, self.value_encode(value))

    def load(self, rawdata: str | Mapping[str, object]) -> None:
        if not isinstance(rawdata, str):
            for name, value in rawdata.items():
                self[name] = value
            return
        for name, text, attributes in _cookies_in(rawdata):
            self._store(name, self.value_decode(text)).update(attributes)

    def output(self, attrs: Iterable[str] | None = None, header: str = "Set-Cookie:", sep: str = "\r\n") -> str:
        return sep.join(self[name].output(attrs, header) for name in sorted(self))

    __str__ = output

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(f'{name}={self[name].value!r}' for name in sorted(self))}>"

    js_output = Morsel.js_output


def _cookies_in(header: str) -> list[tuple[str, str, dict[str, object]]]:
    """Return each cookie's name, text and attributes; or nothing, if the header is malformed."""
    cookies: list[tuple[str, str, dict[str, object]]] = []
    place = 0
    while pair := _PAIR.match(header, place):
        name, text, place = pair[1], pair[2], pair.end()
        if name.startswith("$"):
            if cookies:
                cookies[-1][2][name[1:]] = text
        elif name.lower() not in Morsel._reserved and text is not None:
            cookies.append((name, text, {}))
        elif cookies and (text is not None or name.lower() in Morsel._flags):
            cookies[-1][2][name] = True if text is None else _unquote(text)
        else:
            return []
    return cookies


class SimpleCookie(BaseCookie):
    """Cookies whose values are any text, quoted where HTTP needs it."""

    def value_decode(self, val: str) -> tuple[object, str]:
        return _unquote(val), val

    def value_encode(self, val: object) -> tuple[object, str]:
        return str(val), _quote(str(val))
