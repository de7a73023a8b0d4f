"""Parsing command lines, and writing their help."""

from __future__ import annotations

from _publishing import publish

# The private classes are here because programs name them, in annotations and isinstance checks.
from ._actions import (  # noqa: F401
    Action,
    BooleanOptionalAction,
    _AppendAction,
    _AppendConstAction,
    _CountAction,
    _ExtendAction,
    _HelpAction,
    _StoreAction,
    _StoreConstAction,
    _StoreFalseAction,
    _StoreTrueAction,
    _SubParsersAction,
    _VersionAction,
)
from ._containers import _ActionsContainer, _ArgumentGroup, _MutuallyExclusiveGroup  # noqa: F401
from ._help import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    MetavarTypeHelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from ._parser import ArgumentParser
from ._values import (  # noqa: F401
    _UNRECOGNIZED_ARGS_ATTR,
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    ArgumentTypeError,
    FileType,
    Namespace,
    _AttributeHolder,
    _get_action_name,
)

__version__ = "1.1"
__all__ = [
    "ONE_OR_MORE", "OPTIONAL", "PARSER", "REMAINDER", "SUPPRESS", "ZERO_OR_MORE", "Action", "ArgumentDefaultsHelpFormatter",
    "ArgumentError", "ArgumentParser", "ArgumentTypeError", "BooleanOptionalAction", "FileType", "HelpFormatter",
    "MetavarTypeHelpFormatter", "Namespace", "RawDescriptionHelpFormatter", "RawTextHelpFormatter",
]  # fmt: skip

publish(globals())
