"""Configuration from a dict."""

from __future__ import annotations

import logging
import logging.handlers
import re
from contextlib import contextmanager

from .._levels import as_number
from ._shared import close_all_handlers, find_object, settle_other_loggers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any

    Settings = dict[str, Any]


@contextmanager
def _blaming(message: str) -> Iterator[None]:
    try:
        yield
    except Exception as cause:
        raise ValueError(message) from cause


def _own_copy(value: Any) -> Any:
    return {key: _own_copy(item) for key, item in value.items()} if isinstance(value, dict) else value


def _with_attributes(made: Any, attributes: Mapping[str, object] | None) -> Any:
    for name, value in (attributes or {}).items():
        setattr(made, name, value)
    return made


class BaseConfigurator:
    """Resolves dotted names, and the ext:// and cfg:// references in a configuration."""

    value_converters = {"ext": "ext_convert", "cfg": "cfg_convert"}
    importer = staticmethod(__import__)

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config: Settings = _own_copy(dict(config))

    def resolve(self, s: str) -> Any:
        try:
            return find_object(s, self.importer)
        except ImportError as cause:
            raise ValueError(f"Cannot resolve {s!r}: {cause}") from cause

    def ext_convert(self, value: str) -> Any:
        return self.resolve(value)

    def _step(self, container: Any, key: str | int) -> Any:
        return container[key]

    def cfg_convert(self, value: str) -> Any:
        path = "." + value.strip()
        found: Any = self.config
        while step := re.match(r"\.\s*(\w+)\s*|\[([^][]*)\]\s*", path):
            key: Any = step[1] or step[2]
            if step[2] and key.isdigit() and (not isinstance(found, dict) or int(key) in found):
                key = int(key)
            found, path = self._step(found, key), path[step.end() :]
        if path:
            raise ValueError(f"Unable to convert {value!r}" + ("" if found is self.config else f" at {path!r}"))
        return self.convert(found)

    def convert(self, value: Any) -> Any:
        if isinstance(value, str):
            scheme, separator, rest = value.partition("://")
            return getattr(self, self.value_converters[scheme])(rest) if separator and scheme in self.value_converters else value
        if isinstance(value, dict):
            return {key: self.convert(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self.convert, value))
        return value

    def _callable(self, factory: Any) -> Any:
        return factory if callable(factory) else self.resolve(factory)

    def configure_custom(self, config: Mapping[str, Any]) -> Any:
        arguments = {key: self.convert(value) for key, value in config.items() if key.isidentifier()}
        return _with_attributes(self._callable(self.convert(config["()"]))(**arguments), self.convert(config.get(".")))

    def as_tuple(self, value: Any) -> Any:
        return tuple(value) if isinstance(value, list) else value


class DictConfigurator(BaseConfigurator):
    """Carries out one configuration. Each entry of its sections is replaced by the object that it describes."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__(config)
        self._handlers_under_way: set[str] = set()

    def configure(self) -> None:
        if "version" not in self.config:
            raise ValueError("dictionary doesn't specify a version")
        if self.config["version"] != 1:
            raise ValueError(f"Unsupported version: {self.config['version']}")
        is_incremental = self.config.get("incremental", False)
        if is_incremental:
            self._adjust_handlers()
        else:
            close_all_handlers()
            self._build_parts()
        earlier = set(logging.root.manager.loggerDict)
        loggers = self.config.get("loggers", {})
        for name, settings in loggers.items():
            with _blaming(f"Unable to configure logger {name!r}"):
                self.configure_logger(name, settings, is_incremental)
        if not is_incremental:
            settle_other_loggers(earlier, loggers, self.config.get("disable_existing_loggers", True))
        if self.config.get("root"):
            with _blaming("Unable to configure root logger"):
                self.configure_root(self.config["root"], is_incremental)

    def _adjust_handlers(self) -> None:
        for name, settings in self.config.get("handlers", {}).items():
            handler = logging.getHandlerByName(name)
            if handler is None:
                raise ValueError(f"No handler found with name {name!r}")
            with _blaming(f"Unable to configure handler {name!r}"):
                if settings.get("level"):
                    handler.setLevel(self.convert(settings["level"]))

    def _build_parts(self) -> None:
        for kind, build in (("formatter", self.configure_formatter), ("filter", self.configure_filter)):
            section = self.config.get(kind + "s", {})
            for name in section:
                with _blaming(f"Unable to configure {kind} {name!r}"):
                    section[name] = build(section[name])
        for name in sorted(self.config.get("handlers", {})):
            with _blaming(f"Unable to configure handler {name!r}"):
                self._handler(name)

    def _handler(self, name: str) -> logging.Handler:
        """Return a handler, building it first if need be, so that one may refer to another in any order."""
        section = self.config["handlers"]
        if isinstance(section[name], dict):
            if name in self._handlers_under_way:
                raise ValueError(f"handler {name!r} refers to itself")
            self._handlers_under_way.add(name)
            section[name] = self.configure_handler(section[name])
            section[name].name = name
        handler: logging.Handler = section[name]
        return handler

    def _step(self, container: Any, key: str | int) -> Any:
        is_from_another_handler = self._handlers_under_way and key not in self._handlers_under_way
        if isinstance(key, str) and container is self.config.get("handlers") and is_from_another_handler:
            return self._handler(key)
        return container[key]

    def configure_formatter(self, config: Settings) -> Any:
        if "()" in config:
            try:
                return self.configure_custom(config)
            except TypeError as fault:
                if "'format'" not in str(fault):
                    raise
            return self.configure_custom({"fmt" if key == "format" else key: value for key, value in config.items()})
        config = self.convert(config)
        arguments = [config.get("format"), config.get("datefmt"), config.get("style", "%")]
        if "validate" in config:
            arguments.append(config["validate"])
        keywords = {} if config.get("defaults") is None else {"defaults": config["defaults"]}
        return self._callable(config.get("class") or logging.Formatter)(*arguments, **keywords)

    def configure_filter(self, config: Settings) -> Any:
        return self.configure_custom(config) if "()" in config else logging.Filter(config.get("name", ""))

    def configure_handler(self, config: Settings) -> logging.Handler:
        options = self.convert(config)
        formatter, level, filters = (options.pop(key, None) for key in ("formatter", "level", "filters"))
        if formatter:
            with _blaming(f"Unable to set formatter {formatter!r}"):
                formatter = self.config["formatters"][formatter]
        is_custom = "()" in options
        factory = self._callable(options.pop("()" if is_custom else "class"))
        kind = factory if isinstance(factory, type) and not is_custom else object
        arguments = {key: value for key, value in options.items() if key.isidentifier()}
        if issubclass(kind, logging.handlers.MemoryHandler):
            if "flushLevel" in arguments:
                arguments["flushLevel"] = as_number(arguments["flushLevel"])
            if "target" in arguments:
                with _blaming(f"Unable to set target handler {arguments['target']!r}"):
                    arguments["target"] = self._handler(arguments["target"])
        is_queued = issubclass(kind, logging.handlers.QueueHandler)
        handler: logging.Handler = self._queue_handler(factory, **arguments) if is_queued else factory(**arguments)
        if formatter:
            handler.setFormatter(formatter)
        if level is not None:
            handler.setLevel(level)
        self.add_filters(handler, filters or ())
        _with_attributes(handler, options.get("."))
        return handler

    def _queue_handler(
        self,
        factory: Any,
        queue: Any = "queue.Queue",
        listener: Any = None,
        handlers: Iterable[str] = (),
        respect_handler_level: bool = False,
        **arguments: object,
    ) -> Any:
        if isinstance(queue, str):
            queue = self.resolve(queue)()
        elif isinstance(queue, dict) and "()" in queue:
            queue = self.configure_custom(queue)
        elif not (hasattr(queue, "put_nowait") and hasattr(queue, "get")):
            raise TypeError(f"Invalid queue specifier {queue!r}")
        if isinstance(listener, dict) and "()" in listener:
            listener = self.configure_custom(listener)
        elif isinstance(listener, str):
            listener = self.resolve(listener)
        if listener is not None and not callable(listener):
            raise TypeError(f"Invalid listener specifier {listener!r}")
        targets = []
        for name in handlers:
            with _blaming(f"Unable to set required handler {name!r}"):
                targets.append(self._handler(name))
        handler = factory(queue, **arguments)
        handler.listener = (listener or logging.handlers.QueueListener)(
            queue, *targets, respect_handler_level=respect_handler_level
        )
        return handler

    def add_filters(self, filterer: logging.Filterer, filters: Iterable[Any]) -> None:
        for entry in filters:
            with _blaming(f"Unable to add filter {entry!r}"):
                is_object = callable(entry) or callable(getattr(entry, "filter", None))
                filterer.addFilter(entry if is_object else self.config["filters"][entry])

    def add_handlers(self, logger: logging.Logger, handlers: Iterable[str]) -> None:
        for name in handlers:
            with _blaming(f"Unable to add handler {name!r}"):
                logger.addHandler(self.config["handlers"][name])

    def common_logger_config(self, logger: logging.Logger, config: Settings, incremental: bool = False) -> None:
        config = self.convert(config)
        if config.get("level") is not None:
            logger.setLevel(config["level"])
        if not incremental:
            logger.handlers.clear()
            self.add_handlers(logger, config.get("handlers") or ())
            self.add_filters(logger, config.get("filters") or ())

    def configure_logger(self, name: str, config: Settings, incremental: bool = False) -> None:
        logger = logging.getLogger(name)
        self.common_logger_config(logger, config, incremental)
        logger.disabled = False
        if config.get("propagate") is not None:
            logger.propagate = config["propagate"]

    def configure_root(self, config: Settings, incremental: bool = False) -> None:
        self.common_logger_config(logging.root, config, incremental)
