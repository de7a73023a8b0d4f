"""Setting logging up from a dict or an INI file."""

from __future__ import annotations

from _publishing import publish

from ._dicts import BaseConfigurator, DictConfigurator
from ._files import fileConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, NoReturn

__all__ = ["BaseConfigurator", "DictConfigurator", "dictConfig", "fileConfig", "listen"]

DEFAULT_LOGGING_CONFIG_PORT = 9030
dictConfigClass = DictConfigurator
publish(globals())


def dictConfig(config: Mapping[str, Any]) -> None:
    """Set up formatters, filters, handlers and loggers as a dict describes them."""
    dictConfigClass(config).configure()


def listen(port: int = DEFAULT_LOGGING_CONFIG_PORT, verify: object = None) -> NoReturn:
    """Refuse: there is no network to take configurations from."""
    raise PermissionError("logging.config.listen needs the network, which is outside the sandbox. Use dictConfig or fileConfig.")
