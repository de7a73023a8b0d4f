"""The option flags, and the comparison of output with what was expected."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._parser import Example

OPTIONFLAGS_BY_NAME: dict[str, int] = {}
BLANKLINE_MARKER = "<BLANKLINE>"
ELLIPSIS_MARKER = "..."


def register_optionflag(name: str) -> int:
    """The flag with a name, made if it is new."""
    if name not in OPTIONFLAGS_BY_NAME:
        OPTIONFLAGS_BY_NAME[name] = 2 ** len(OPTIONFLAGS_BY_NAME)
    return OPTIONFLAGS_BY_NAME[name]


DONT_ACCEPT_TRUE_FOR_1, DONT_ACCEPT_BLANKLINE, NORMALIZE_WHITESPACE, ELLIPSIS, SKIP, IGNORE_EXCEPTION_DETAIL = map(
    register_optionflag,
    "DONT_ACCEPT_TRUE_FOR_1 DONT_ACCEPT_BLANKLINE NORMALIZE_WHITESPACE ELLIPSIS SKIP IGNORE_EXCEPTION_DETAIL".split(),
)
COMPARISON_FLAGS = sum(OPTIONFLAGS_BY_NAME.values())
REPORT_UDIFF, REPORT_CDIFF, REPORT_NDIFF, REPORT_ONLY_FIRST_FAILURE, FAIL_FAST = map(
    register_optionflag, "REPORT_UDIFF REPORT_CDIFF REPORT_NDIFF REPORT_ONLY_FIRST_FAILURE FAIL_FAST".split()
)
REPORTING_FLAGS = sum(OPTIONFLAGS_BY_NAME.values()) - COMPARISON_FLAGS


def indented(text: str, margin: str = "    ") -> str:
    return "\n".join([line and margin + line for line in text.split("\n")])


def _fits_ellipses(want: str, got: str) -> bool:
    if ELLIPSIS_MARKER not in want:
        return want == got
    head, *middle, tail = want.split(ELLIPSIS_MARKER)
    if len(head) + len(tail) > len(got) or not got.startswith(head) or not got.endswith(tail):
        return False
    rest = got[len(head) : len(got) - len(tail)]
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def _differences(want: str, got: str, flags: int) -> tuple[str, Iterable[str]] | None:
    """A heading and the lines of a diff, if the flags ask for one and the texts are long enough to need it."""
    is_long = min(want.count("\n"), got.count("\n")) > 2
    if not flags & REPORT_NDIFF and not (is_long and flags & (REPORT_UDIFF | REPORT_CDIFF)):
        return None
    import difflib

    old, new = want.splitlines(True), got.splitlines(True)
    if flags & REPORT_UDIFF:
        return "unified diff with -expected +actual", [*difflib.unified_diff(old, new, n=2)][2:]
    if flags & REPORT_CDIFF:
        return "context diff with expected followed by actual", [*difflib.context_diff(old, new, n=2)][2:]
    return "ndiff with -expected +actual", difflib.ndiff(old, new)


class OutputChecker:
    """Decides whether an example's output is right, and says how it differs."""

    __module__ = "doctest"

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        """Whether the output matches, under the flags."""
        want, got = (text.encode("ascii", "backslashreplace").decode() for text in (want, got))
        if want == got or not optionflags & DONT_ACCEPT_TRUE_FOR_1 and (want, got) in (("1\n", "True\n"), ("0\n", "False\n")):
            return True
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            want = "\n".join(["" if line.rstrip() == BLANKLINE_MARKER else line for line in want.split("\n")])
            got = "\n".join(["" if line.isspace() else line for line in got.split("\n")])
        if optionflags & NORMALIZE_WHITESPACE:
            want, got = (" ".join(text.split()) for text in (want, got))
        return _fits_ellipses(want, got) if optionflags & ELLIPSIS else want == got

    def output_difference(self, example: Example, got: str, optionflags: int) -> str:
        """The part of a failure's report that shows both outputs."""
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            *lines, last = got.split("\n")
            got = "\n".join([*(line if line.strip(" ") else BLANKLINE_MARKER for line in lines), last])
        if diff := _differences(example.want, got, optionflags):
            return f"Differences ({diff[0]}):\n{indented(''.join(diff[1]))}"
        sides = ("Expected", example.want), ("Got", got)
        return "".join(f"{title}:\n{indented(text)}" if text else f"{title} nothing\n" for title, text in sides)
