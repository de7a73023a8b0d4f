"""An inert urllib.request: requests can be described, but not sent."""

from __future__ import annotations

import re
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlparse, urlsplit

import _inert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

__all__ = ["HTTPError", "Request", "URLError", "getproxies", "pathname2url", "quote", "unquote", "url2pathname", "urlparse"]

_inert.define(
    globals(), "network", functions="urlopen urlretrieve build_opener install_opener",
    classes="""OpenerDirector BaseHandler HTTPHandler HTTPSHandler HTTPRedirectHandler HTTPCookieProcessor HTTPErrorProcessor
        HTTPDefaultErrorHandler HTTPBasicAuthHandler HTTPDigestAuthHandler HTTPPasswordMgrWithDefaultRealm ProxyHandler""",
)  # fmt: skip


class Request:
    """A URL, with the method, headers and data to send."""

    def __init__(
        self,
        url: str,
        data: object = None,
        headers: Mapping[str, str] | None = None,
        origin_req_host: str | None = None,
        unverifiable: bool = False,
        method: str | None = None,
    ) -> None:
        parts = urlsplit(url)
        if not parts.scheme:
            raise ValueError(f"unknown url type: {url!r}")
        self.full_url, self.type, self.host = url, parts.scheme, parts.netloc
        self.selector = parts.path + ("?" + parts.query if parts.query else "")
        self.data, self.method, self.unverifiable = data, method, unverifiable
        self.origin_req_host = origin_req_host or parts.hostname
        self.headers = {name.capitalize(): value for name, value in (headers or {}).items()}

    def get_method(self) -> str:
        """Give the method, which by default depends on whether there is data."""
        return self.method or ("GET" if self.data is None else "POST")

    def get_full_url(self) -> str:
        """Give the URL."""
        return self.full_url

    def add_header(self, key: str, val: str) -> None:
        """Set a header."""
        self.headers[key.capitalize()] = val

    def has_header(self, header_name: str) -> bool:
        """Tell whether a header is set."""
        return header_name in self.headers

    def get_header(self, header_name: str, default: str | None = None) -> str | None:
        """Give a header's value."""
        return self.headers.get(header_name, default)

    def header_items(self) -> list[tuple[str, str]]:
        """List the headers."""
        return list(self.headers.items())


def pathname2url(pathname: str) -> str:
    """Quote a path."""
    return quote(pathname)


def url2pathname(pathname: str) -> str:
    """Unquote a path."""
    return unquote(pathname)


def getproxies() -> dict[str, str]:
    """Give no proxies."""
    return {}


def proxy_bypass(host: str, proxies: object = None) -> bool:
    """Say no."""
    return False


getproxies_environment, proxy_bypass_environment = getproxies, proxy_bypass


def parse_http_list(s: str) -> list[str]:
    """Part a header at the commas outside quotes, and drop the backslashes within them."""
    items = [""]
    for piece in re.findall(r'"(?:[^"\\]|\\.?)*"?|,|[^",]+', s, re.DOTALL):
        if piece == ",":
            items.append("")
        else:
            items[-1] += re.sub(r"\\(.?)", r"\1", piece) if piece[0] == '"' else piece
    return [item.strip() for item in (items if items[-1] else items[:-1])]


def parse_keqv_list(pairs: Iterable[str], /) -> dict[str, str]:
    """Make a dict of texts such as key="value"."""
    return {key: value[1:-1] if value[0] == value[-1] == '"' else value for key, value in (p.split("=", 1) for p in pairs)}
