"""What both forms of configuration do."""

from __future__ import annotations

import logging
import sys

from .._outputs import named_handlers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from typing import Any


def find_object(dotted: str, importer: Callable[[str], object] = __import__) -> Any:
    path, *attributes = dotted.split(".")
    found = importer(path)
    for attribute in attributes:
        path += "." + attribute
        if not hasattr(found, attribute):
            importer(path)
        found = getattr(found, attribute) if hasattr(found, attribute) else sys.modules[path]
    return found


def close_all_handlers() -> None:
    named_handlers.clear()
    logging.shutdown()


def settle_other_loggers(earlier: Collection[str], configured: Collection[str], disable: bool) -> None:
    """Reset the earlier loggers that lie below a configured one, and disable the rest if asked to."""
    prefixes = tuple(name + "." for name in configured if name in earlier)
    for name in earlier:
        logger = logging.root.manager.loggerDict[name]
        if name in configured or isinstance(logger, logging.PlaceHolder):
            continue
        if name.startswith(prefixes):
            logger.setLevel(logging.NOTSET)
            logger.handlers, logger.propagate = [], True
        else:
            logger.disabled = disable
