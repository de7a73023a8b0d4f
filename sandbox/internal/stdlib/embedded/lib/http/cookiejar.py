"""A jar of cookies, which HTTP clients keep even where their transport is a mock."""

from __future__ import annotations

import time
from email.utils import mktime_tz, parsedate_tz
from threading import RLock
from urllib.parse import urlsplit

import _loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

__all__ = ["Cookie", "CookieJar", "CookiePolicy", "DefaultCookiePolicy"]


class Cookie:
    """One cookie, with where and until when it holds."""

    def __init__(
        self, version: int | None, name: str, value: str | None, port: str | None, port_specified: bool, domain: str,
        domain_specified: bool, domain_initial_dot: bool, path: str, path_specified: bool, secure: bool, expires: int | None,
        discard: bool, comment: str | None, comment_url: str | None, rest: Mapping[str, object], rfc2109: bool = False,
    ) -> None:  # fmt: skip
        self.version, self.name, self.value, self.port, self.port_specified = version, name, value, port, port_specified
        self.domain, self.domain_specified, self.domain_initial_dot = domain.lower(), domain_specified, domain_initial_dot
        self.path, self.path_specified, self.secure, self.discard = path, path_specified, secure, discard
        self.expires = None if expires is None else int(float(expires))
        self.comment, self.comment_url, self._rest, self.rfc2109 = comment, comment_url, dict(rest), rfc2109

    def has_nonstandard_attr(self, name: str) -> bool:
        """Tell whether it has an attribute such as HttpOnly."""
        return name in self._rest

    def get_nonstandard_attr(self, name: str, default: object = None) -> object:
        """Give such an attribute."""
        return self._rest.get(name, default)

    def is_expired(self, now: float | None = None) -> bool:
        """Tell whether its time is over."""
        return self.expires is not None and self.expires <= (time.time() if now is None else now)

    def __str__(self) -> str:
        return f"<Cookie {self.name}{'' if self.value is None else '=' + self.value} for {self.domain}{self.path}>"


class CookiePolicy:
    """Decides which cookies are kept and sent."""

    def set_ok(self, cookie: Cookie, request: Any) -> bool:
        """Tell whether to keep one."""
        raise NotImplementedError

    def return_ok(self, cookie: Cookie, request: Any) -> bool:
        """Tell whether to send one."""
        raise NotImplementedError


def _host(request: Any) -> str:
    host = urlsplit(request.get_full_url()).hostname or ""
    return host if "." in host else host + ".local"


class DefaultCookiePolicy(CookiePolicy):
    """Goes by domain, path, scheme and time. It takes no options."""

    def set_ok(self, cookie: Cookie, request: Any) -> bool:
        """Keep a cookie for the request's own domain."""
        domain = cookie.domain.lstrip(".")
        return not domain or f".{_host(request)}".endswith((f".{domain}", f".{domain}.local"))

    def return_ok(self, cookie: Cookie, request: Any) -> bool:
        """Send a cookie that covers the request."""
        url = urlsplit(request.get_full_url())
        is_below = f"{url.path}/".startswith(cookie.path.rstrip("/") + "/")
        is_safe = not cookie.secure or url.scheme in ("https", "wss")
        return is_below and is_safe and not cookie.is_expired() and DefaultCookiePolicy.set_ok(self, cookie, request)


def _parse(header: str, request: Any) -> Cookie:
    first, *others = ([side.strip() for side in part.split("=", 1)] for part in header.split(";"))
    given = {pair[0].lower(): "".join(pair[1:]) for pair in others}
    known = ("domain", "path", "secure", "expires", "max-age", "version", "port")
    rest = {pair[0]: pair[1] if pair[1:] else None for pair in others if pair[0] and pair[0].lower() not in known}
    expires = None
    if given.get("max-age", "").lstrip("-").isdigit():
        expires = int(time.time()) + int(given["max-age"])
    elif date := parsedate_tz(given.get("expires", "").strip('"')):
        expires = mktime_tz(date)
    domain, path = given.get("domain", ""), given.get("path", "")
    return Cookie(
        0, first[0], first[1] if first[1:] else None, None, False,
        "." + domain.lstrip(".") if domain else _host(request), bool(domain), domain.startswith("."),
        path or urlsplit(request.get_full_url()).path.rpartition("/")[0] or "/", bool(path),
        "secure" in given, expires, expires is None, None, None, rest,
    )  # fmt: skip


class CookieJar:
    """Cookies by domain, path and name."""

    def __init__(self, policy: CookiePolicy | None = None) -> None:
        self._policy, self._cookies_lock = policy or DefaultCookiePolicy(), RLock()
        self._cookies: dict[str, dict[str, dict[str, Cookie]]] = {}

    def set_policy(self, policy: CookiePolicy) -> None:
        """Use another policy."""
        self._policy = policy

    def set_cookie(self, cookie: Cookie) -> None:
        """Keep a cookie, whatever the policy."""
        self._cookies.setdefault(cookie.domain, {}).setdefault(cookie.path, {})[cookie.name] = cookie

    def extract_cookies(self, response: Any, request: Any) -> None:
        """Keep what a response sets, and drop what it expires."""
        for header in response.info().get_all("Set-Cookie", []):
            cookie = _parse(header, request)
            if cookie.is_expired():
                self._cookies.get(cookie.domain, {}).get(cookie.path, {}).pop(cookie.name, None)
            elif cookie.name and self._policy.set_ok(cookie, request):
                self.set_cookie(cookie)

    def add_cookie_header(self, request: Any) -> None:
        """Give a request its cookies, the longest paths first."""
        due = sorted((c for c in CookieJar.__iter__(self) if self._policy.return_ok(c, request)), key=lambda c: -len(c.path))
        if due and not request.has_header("Cookie"):
            pairs = (cookie.name if cookie.value is None else f"{cookie.name}={cookie.value}" for cookie in due)
            request.add_unredirected_header("Cookie", "; ".join(pairs))

    def clear(self, domain: str | None = None, path: str | None = None, name: str | None = None) -> None:
        """Drop one cookie, those of a path or a domain, or all."""
        keys = [key for key in (domain, path, name) if key is not None]
        if keys != [domain, path, name][: len(keys)]:
            raise ValueError("a name needs its path, and a path its domain")
        level: Any = self._cookies
        for key in keys[:-1]:
            level = level[key]
        if keys:
            del level[keys[-1]]
        else:
            level.clear()

    def __iter__(self) -> Iterator[Cookie]:
        return iter([cookie for paths in self._cookies.values() for named in paths.values() for cookie in named.values()])

    def __len__(self) -> int:
        return sum(1 for _ in CookieJar.__iter__(self))

    def __str__(self) -> str:
        return f"<{type(self).__name__}[{', '.join(map(str, self))}]>"


def __getattr__(name: str) -> object:
    if name in ("FileCookieJar", "LWPCookieJar", "MozillaCookieJar", "LoadError"):
        raise _loader.unsupported_attribute(f"http.cookiejar.{name}")
    raise AttributeError(f"module 'http.cookiejar' has no attribute {name!r}")
