"""Configuration from an INI file."""

from __future__ import annotations

import logging
import logging.handlers
import os

from ._shared import close_all_handlers, find_object, settle_other_loggers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from configparser import RawConfigParser, SectionProxy
    from typing import IO, Any


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")] if text else []


def _evaluate(expression: str) -> Any:
    import sys

    return eval(expression, {**vars(logging), "sys": sys, "os": os})


def _read(
    source: str | os.PathLike[str] | IO[str] | RawConfigParser, defaults: Mapping[str, str] | None, encoding: str | None
) -> RawConfigParser:
    import configparser

    if isinstance(source, configparser.RawConfigParser):
        return source
    if isinstance(source, str) and not os.path.exists(source):
        raise FileNotFoundError(f"{source} doesn't exist")
    if isinstance(source, str) and not os.path.getsize(source):
        raise RuntimeError(f"{source} is an empty file")
    parser = configparser.ConfigParser(defaults)
    try:
        if isinstance(source, (str, os.PathLike)):
            with open(source, encoding=encoding) as file:
                parser.read_file(file)
        else:
            parser.read_file(source)
    except configparser.ParsingError as fault:
        raise RuntimeError(f"{source} is invalid: {fault}")
    return parser


def _formatter(section: SectionProxy) -> logging.Formatter:
    kind: Callable[..., logging.Formatter] = find_object(section.get("class") or "logging.Formatter")
    defaults = section.get("defaults", raw=True)
    options = {} if defaults is None else {"defaults": _evaluate(defaults)}
    return kind(section.get("format", raw=True), section.get("datefmt", raw=True), section.get("style", "%", raw=True), **options)


def _handler(name: str, section: SectionProxy, formatters: Mapping[str, logging.Formatter]) -> logging.Handler:
    try:
        kind = _evaluate(section["class"])
    except (AttributeError, NameError):
        kind = find_object(section["class"])
    handler: logging.Handler = kind(*_evaluate(section.get("args", "()")), **_evaluate(section.get("kwargs", "{}")))
    handler.name = name
    if "level" in section:
        handler.setLevel(section["level"])
    if section.get("formatter"):
        handler.setFormatter(formatters[section["formatter"]])
    return handler


def fileConfig(
    fname: str | os.PathLike[str] | IO[str] | RawConfigParser,
    defaults: Mapping[str, str] | None = None,
    disable_existing_loggers: bool = True,
    encoding: str | None = None,
) -> None:
    """Set up formatters, handlers and loggers as an INI file describes them."""
    parser = _read(fname, defaults, encoding)

    def sections(kind: str) -> dict[str, SectionProxy]:
        return {name: parser[f"{kind}_{name}"] for name in _names(parser[kind + "s"]["keys"])}

    formatters = {name: _formatter(section) for name, section in sections("formatter").items()}
    close_all_handlers()
    handlers = {name: _handler(name, section, formatters) for name, section in sections("handler").items()}
    for name, handler in handlers.items():
        target = parser["handler_" + name].get("target")
        if target and isinstance(handler, logging.handlers.MemoryHandler):
            handler.setTarget(handlers[target])

    earlier, configured = set(logging.root.manager.loggerDict), []
    for name, section in {"root": parser["logger_root"], **sections("logger")}.items():
        logger = logging.root if name == "root" else logging.getLogger(section["qualname"])
        if "level" in section:
            logger.setLevel(section["level"])
        logger.handlers[:] = [handlers[wanted] for wanted in _names(section["handlers"])]
        if name != "root":
            logger.propagate, logger.disabled = int(section.get("propagate", "1")), False  # type: ignore[assignment]  # It stays 0 or 1.
            configured.append(logger.name)
    settle_other_loggers(earlier, configured, disable_existing_loggers)
