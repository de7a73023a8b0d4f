"""A message's headers, and the MIME parameters in them."""

from __future__ import annotations

from . import _parameters, errors
from ._parameters import collapse_rfc2231_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ._parameters import Value

_CONTENT_TYPE = "content-type"


class HeaderList:
    """Headers in order. Names may repeat, and match in any case."""

    policy: Any
    _headers: list[tuple[str, Any]]

    def _places(self, name: str) -> list[int]:
        wanted = name.lower()
        return [place for place, header in enumerate(self._headers) if header[0].lower() == wanted]

    def __len__(self) -> int:
        return len(self._headers)

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __contains__(self, name: str) -> bool:
        return bool(self._places(name))

    def __getitem__(self, name: str) -> Any:
        return self.get(name)

    def __setitem__(self, name: str, val: object) -> None:
        limit = self.policy.header_max_count(name)
        if limit and len(self._places(name)) >= limit:
            raise ValueError(f"There may be at most {limit} {name} headers in a message")
        self._headers.append(self.policy.header_store_parse(name, val))

    def __delitem__(self, name: str) -> None:
        for place in reversed(self._places(name)):
            del self._headers[place]

    def keys(self) -> list[str]:
        return [header[0] for header in self._headers]

    def values(self) -> list[Any]:
        return [self.policy.header_fetch_parse(*header) for header in self._headers]

    def items(self) -> list[tuple[str, Any]]:
        return list(zip(self.keys(), self.values(), strict=True))

    def get(self, name: str, failobj: object = None) -> Any:
        places = self._places(name)
        return self.policy.header_fetch_parse(*self._headers[places[0]]) if places else failobj

    def get_all(self, name: str, failobj: object = None) -> Any:
        return [self.policy.header_fetch_parse(*self._headers[place]) for place in self._places(name)] or failobj

    def set_raw(self, name: str, value: object) -> None:
        self._headers.append((name, value))

    def raw_items(self) -> Iterator[tuple[str, Any]]:
        return iter(list(self._headers))

    def add_header(self, _name: str, _value: str | None, **_params: Value | None) -> None:
        parameters = [_parameters.written(key.replace("_", "-"), value) for key, value in _params.items()]
        self[_name] = "; ".join(parameters if _value is None else [_value, *parameters])

    def replace_header(self, _name: str, _value: object) -> None:
        if not (places := self._places(_name)):
            raise KeyError(_name.lower())
        self._headers[places[0]] = self.policy.header_store_parse(self._headers[places[0]][0], _value)


class MIMEHeaders(HeaderList):
    """Headers that give a type, a disposition, and their parameters."""

    _default_type: str

    def _main_value(self, header: str) -> str | None:
        return str(self.get(header)).partition(";")[0].strip().lower() if header in self else None

    def get_content_type(self) -> str:
        stated = self._main_value(_CONTENT_TYPE)
        if stated is None:
            return self.get_default_type()
        return stated if stated.count("/") == 1 else "text/plain"

    def get_content_maintype(self) -> str:
        return self.get_content_type().partition("/")[0]

    def get_content_subtype(self) -> str:
        return self.get_content_type().partition("/")[2]

    def get_content_disposition(self) -> str | None:
        return self._main_value("content-disposition")

    def get_default_type(self) -> str:
        return self._default_type

    def set_default_type(self, ctype: str) -> None:
        self._default_type = ctype

    def get_params(self, failobj: object = None, header: str = _CONTENT_TYPE, unquote: bool = True) -> Any:
        if header not in self:
            return failobj
        return [
            (name, _parameters.unquoted(value) if unquote else value)
            for name, value in _parameters.parameters_of(str(self.get(header)))
        ]

    def get_param(self, param: str, failobj: object = None, header: str = _CONTENT_TYPE, unquote: bool = True) -> Any:
        return next((value for name, value in self.get_params((), header, unquote) if name.lower() == param.lower()), failobj)

    def _rewrite(self, header: str, parameters: list[tuple[str, Value]], requote: bool, in_place: bool = False) -> None:
        text = "; ".join(filter(None, (_parameters.written(name, value, requote) for name, value in parameters)))
        if in_place:
            self.replace_header(header, text)
        elif text != self.get(header):
            del self[header]
            self[header] = text

    def set_param(
        self,
        param: str,
        value: Value,
        header: str = "Content-Type",
        requote: bool = True,
        charset: str | None = None,
        language: str = "",
        replace: bool = False,
    ) -> None:
        new = param, (charset, language, value) if charset and not isinstance(value, tuple) else value
        if self.get_param(param, header=header):
            parameters = [new if pair[0].lower() == param.lower() else pair for pair in self.get_params((), header, requote)]
        else:
            parameters = [(str(self.get(header, "text/plain" if header.lower() == _CONTENT_TYPE else "")), ""), new]
        self._rewrite(header, parameters, requote, replace)

    def del_param(self, param: str, header: str = _CONTENT_TYPE, requote: bool = True) -> None:
        if header in self:
            self._rewrite(
                header, [pair for pair in self.get_params((), header, requote) if pair[0].lower() != param.lower()], requote
            )

    def set_type(self, type: str, header: str = "Content-Type", requote: bool = True) -> None:
        if type.count("/") != 1:
            raise ValueError
        if header.lower() == _CONTENT_TYPE:
            del self["mime-version"]
            self["MIME-Version"] = "1.0"
        self._rewrite(header, [(type, ""), *self.get_params([], header, requote)[1:]], requote)

    def get_filename(self, failobj: object = None) -> Any:
        name = self.get_param("filename", self.get_param("name"), "content-disposition")
        return failobj if name is None else collapse_rfc2231_value(name).strip()

    def get_boundary(self, failobj: object = None) -> Any:
        boundary = self.get_param("boundary")
        return failobj if boundary is None else collapse_rfc2231_value(boundary).rstrip()

    def set_boundary(self, boundary: str) -> None:
        if _CONTENT_TYPE not in self:
            raise errors.HeaderParseError("No Content-Type header found")
        parameters = dict(self.get_params(unquote=False), boundary=f'"{boundary}"')
        self.replace_header(_CONTENT_TYPE, "; ".join(f"{name}={value}" if value else name for name, value in parameters.items()))

    def get_content_charset(self, failobj: object = None) -> Any:
        stated = self.get_param("charset")
        name = collapse_rfc2231_value(stated) if isinstance(stated, tuple) else stated
        return name.lower() if name is not None and name.isascii() else failobj
