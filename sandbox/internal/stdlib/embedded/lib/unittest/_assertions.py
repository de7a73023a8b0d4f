"""The assert methods of a test case."""

from __future__ import annotations

import re

from ._differences import count_differences, pretty_diff, sequence_difference, text_diff
from ._expectations import Logs, Raises, Warns
from .util import _contrasted, safe_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Iterable, Mapping, Sequence
    from logging import Logger
    from typing import Any, NoReturn

    Kinds = type[BaseException] | tuple[type[BaseException], ...]
    Regex = str | re.Pattern[str]

__unittest = True

COMPARERS: dict[type, str] = {
    dict: "assertDictEqual",
    list: "assertListEqual",
    tuple: "assertTupleEqual",
    set: "assertSetEqual",
    frozenset: "assertSetEqual",
    str: "assertMultiLineEqual",
}


def _tolerance(places: int | None, delta: object) -> str:
    if places is not None and delta is not None:
        raise TypeError("specify delta or places not both")
    return f"{7 if places is None else places!r} places" if delta is None else f"{safe_repr(delta)} delta"


class Assertions:
    """Private names here and in TestCase start with _case_, to keep clear of the helpers that tests define."""

    failureException: type[BaseException] = AssertionError
    longMessage = True
    maxDiff: int | None = 640
    _diffThreshold = 65536
    _type_equality_funcs: dict[type, str | Callable[..., object]]

    def _formatMessage(self, msg: object, standardMsg: str) -> object:
        if self.longMessage and msg is not None:
            return f"{standardMsg} : {msg!s}"
        return msg or standardMsg

    def _truncateMessage(self, message: str, diff: str) -> str:
        if self.maxDiff is not None and len(diff) > self.maxDiff:
            diff = f"\nDiff is {len(diff)} characters long. Set self.maxDiff to None to see it."
        return message + diff

    def _case_fail(self, msg: object, explanation: str) -> NoReturn:
        raise self.failureException(self._formatMessage(msg, explanation))

    def _case_require(self, holds: object, msg: object, template: str, *values: object) -> None:
        if not holds:
            self.fail(self._formatMessage(msg, template.format(*map(safe_repr, values))))

    def fail(self, msg: object = None) -> NoReturn:
        raise self.failureException(msg)

    def assertTrue(self, expr: object, msg: object = None) -> None:
        if not expr:
            self._case_fail(msg, f"{safe_repr(expr)} is not true")

    def assertFalse(self, expr: object, msg: object = None) -> None:
        if expr:
            self._case_fail(msg, f"{safe_repr(expr)} is not false")

    def assertIs(self, expr1: object, expr2: object, msg: object = None) -> None:
        self._case_require(expr1 is expr2, msg, "{} is not {}", expr1, expr2)

    def assertIsNot(self, expr1: object, expr2: object, msg: object = None) -> None:
        self._case_require(expr1 is not expr2, msg, "unexpectedly identical: {}", expr1)

    def assertIsNone(self, obj: object, msg: object = None) -> None:
        self._case_require(obj is None, msg, "{} is not None", obj)

    def assertIsNotNone(self, obj: object, msg: object = None) -> None:
        self._case_require(obj is not None, msg, "unexpectedly None")

    def assertIn(self, member: object, container: Container[object], msg: object = None) -> None:
        self._case_require(member in container, msg, "{} not found in {}", member, container)

    def assertNotIn(self, member: object, container: Container[object], msg: object = None) -> None:
        self._case_require(member not in container, msg, "{} unexpectedly found in {}", member, container)

    def assertIsInstance(self, obj: object, cls: type | tuple[type, ...], msg: object = None) -> None:
        self._case_require(isinstance(obj, cls), msg, "{} is not an instance of {}", obj, cls)

    def assertNotIsInstance(self, obj: object, cls: type | tuple[type, ...], msg: object = None) -> None:
        self._case_require(not isinstance(obj, cls), msg, "{} is an instance of {}", obj, cls)

    def assertLess(self, a: Any, b: object, msg: object = None) -> None:
        self._case_require(a < b, msg, "{} not less than {}", a, b)

    def assertLessEqual(self, a: Any, b: object, msg: object = None) -> None:
        self._case_require(a <= b, msg, "{} not less than or equal to {}", a, b)

    def assertGreater(self, a: Any, b: object, msg: object = None) -> None:
        self._case_require(a > b, msg, "{} not greater than {}", a, b)

    def assertGreaterEqual(self, a: Any, b: object, msg: object = None) -> None:
        self._case_require(a >= b, msg, "{} not greater than or equal to {}", a, b)

    def addTypeEqualityFunc(self, typeobj: type, function: Callable[..., object]) -> None:
        self._type_equality_funcs[typeobj] = function

    def assertEqual(self, first: object, second: object, msg: object = None) -> None:
        comparer = self._type_equality_funcs.get(type(first)) if type(first) is type(second) else None
        if comparer is None:
            self._baseAssertEqual(first, second, msg)
        else:
            (getattr(self, comparer) if isinstance(comparer, str) else comparer)(first, second, msg=msg)

    def _baseAssertEqual(self, first: object, second: object, msg: object = None) -> None:
        if not first == second:
            self._case_fail(msg, " != ".join(_contrasted(first, second)))

    def assertNotEqual(self, first: object, second: object, msg: object = None) -> None:
        if not first != second:
            self._case_fail(msg, f"{safe_repr(first)} == {safe_repr(second)}")

    def assertAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: object = None, delta: Any = None
    ) -> None:
        if first == second:
            return
        tolerance, gap = _tolerance(places, delta), abs(first - second)
        if not (round(gap, 7 if places is None else places) == 0 if delta is None else gap <= delta):
            self._case_fail(msg, f"{safe_repr(first)} != {safe_repr(second)} within {tolerance} ({safe_repr(gap)} difference)")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: object = None, delta: Any = None
    ) -> None:
        tolerance, gap = _tolerance(places, delta), abs(first - second)
        if first == second or not (round(gap, 7 if places is None else places) != 0 if delta is None else gap > delta):
            difference = "" if delta is None else f" ({safe_repr(gap)} difference)"
            self._case_fail(msg, f"{safe_repr(first)} == {safe_repr(second)} within {tolerance}{difference}")

    def _case_fail_with_diff(self, msg: object, summary: str, diff: str) -> None:
        self.fail(self._formatMessage(msg, self._truncateMessage(summary, diff)))

    def assertSequenceEqual(
        self, seq1: Sequence[object], seq2: Sequence[object], msg: object = None, seq_type: type | None = None
    ) -> None:
        if seq_type is not None:
            for side, sequence in (("First", seq1), ("Second", seq2)):
                if not isinstance(sequence, seq_type):
                    raise self.failureException(f"{side} sequence is not a {seq_type.__name__}: {safe_repr(sequence)}")
        if summary := sequence_difference(seq1, seq2, seq_type.__name__ if seq_type else "sequence", seq_type is None):
            self._case_fail_with_diff(msg, summary, pretty_diff(seq1, seq2))

    def assertListEqual(self, list1: list[object], list2: list[object], msg: object = None) -> None:
        self.assertSequenceEqual(list1, list2, msg, seq_type=list)

    def assertTupleEqual(self, tuple1: tuple[object, ...], tuple2: tuple[object, ...], msg: object = None) -> None:
        self.assertSequenceEqual(tuple1, tuple2, msg, seq_type=tuple)

    def assertSetEqual(self, set1: set[object], set2: set[object], msg: object = None) -> None:
        lines = []
        for side, other_side, own, other in (("first", "second", set1, set2), ("second", "first", set2, set1)):
            try:
                surplus = own.difference(other)
            except TypeError as fault:
                self.fail(f"invalid type when attempting set difference: {fault}")
            except AttributeError as fault:
                self.fail(f"{side} argument does not support set difference: {fault}")
            if surplus:
                lines += [f"Items in the {side} set but not the {other_side}:", *map(repr, surplus)]
        if lines:
            self.fail(self._formatMessage(msg, "\n".join(lines)))

    def assertDictEqual(self, d1: Mapping[object, object], d2: Mapping[object, object], msg: object = None) -> None:
        for side, value in (("First", d1), ("Second", d2)):
            self.assertIsInstance(value, dict, side + " argument is not a dictionary")
        if d1 != d2:
            self._case_fail_with_diff(msg, " != ".join(_contrasted(d1, d2)), pretty_diff(d1, d2))

    def assertMultiLineEqual(self, first: str, second: str, msg: object = None) -> None:
        for side, value in (("First", first), ("Second", second)):
            self.assertIsInstance(value, str, side + " argument is not a string")
        if first != second:
            if max(len(first), len(second)) > self._diffThreshold:
                self._baseAssertEqual(first, second, msg)
            self._case_fail_with_diff(msg, " != ".join(_contrasted(first, second)), text_diff(first, second))

    def assertCountEqual(self, first: Iterable[object], second: Iterable[object], msg: object = None) -> None:
        if lines := count_differences(first, second):
            self._case_fail_with_diff(msg, "Element counts were not equal:\n", "\n".join(lines))

    def assertRegex(self, text: str, expected_regex: Regex, msg: object = None) -> None:
        if isinstance(expected_regex, (str, bytes)):
            if not expected_regex:
                raise AssertionError("expected_regex must not be empty.")
            expected_regex = re.compile(expected_regex)
        if not expected_regex.search(text):
            self._case_fail(msg, f"Regex didn't match: {expected_regex.pattern!r} not found in {text!r}")

    def assertNotRegex(self, text: str, unexpected_regex: Regex, msg: object = None) -> None:
        pattern = re.compile(unexpected_regex) if isinstance(unexpected_regex, (str, bytes)) else unexpected_regex
        if found := pattern.search(text):
            self._case_fail(msg, f"Regex matched: {found[0]!r} matches {pattern.pattern!r} in {text!r}")

    def assertRaises(self, expected_exception: Kinds, *args: object, **kwargs: object) -> Any:
        return Raises(expected_exception, self).handle("assertRaises", args, kwargs)

    def assertRaisesRegex(self, expected_exception: Kinds, expected_regex: Regex, *args: object, **kwargs: object) -> Any:
        return Raises(expected_exception, self, expected_regex).handle("assertRaisesRegex", args, kwargs)

    def assertWarns(self, expected_warning: Kinds, *args: object, **kwargs: object) -> Any:
        return Warns(expected_warning, self).handle("assertWarns", args, kwargs)

    def assertWarnsRegex(self, expected_warning: Kinds, expected_regex: Regex, *args: object, **kwargs: object) -> Any:
        return Warns(expected_warning, self, expected_regex).handle("assertWarnsRegex", args, kwargs)

    def assertLogs(self, logger: Logger | str | None = None, level: int | str | None = None) -> Logs:
        return Logs(self, logger, level, is_wanted=True)

    def assertNoLogs(self, logger: Logger | str | None = None, level: int | str | None = None) -> Logs:
        return Logs(self, logger, level, is_wanted=False)
