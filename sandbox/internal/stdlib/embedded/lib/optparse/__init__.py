"""The older parser of command-line options."""

from __future__ import annotations

from _publishing import publish

from ._errors import AmbiguousOptionError as AmbiguousOptionError
from ._errors import BadOptionError, OptionConflictError, OptionError, OptionValueError, OptParseError
from ._help import HelpFormatter, IndentedHelpFormatter, TitledHelpFormatter
from ._options import NO_DEFAULT as NO_DEFAULT
from ._options import SUPPRESS_HELP, SUPPRESS_USAGE, Option, Values, check_choice
from ._options import check_builtin as check_builtin
from ._parser import OptionContainer, OptionGroup, OptionParser

__version__ = "1.5.3"
__all__ = [
    "SUPPRESS_HELP", "SUPPRESS_USAGE", "BadOptionError", "HelpFormatter", "IndentedHelpFormatter", "OptParseError", "Option",
    "OptionConflictError", "OptionContainer", "OptionError", "OptionGroup", "OptionParser", "OptionValueError",
    "TitledHelpFormatter", "Values", "check_choice", "make_option",
]  # fmt: skip

make_option = Option
publish(globals())
