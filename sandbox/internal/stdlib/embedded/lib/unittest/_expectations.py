"""The context managers behind assertRaises, assertWarns and assertLogs."""

from __future__ import annotations

import re
import sys
import types
import warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from logging import Logger, LogRecord
    from typing import Any, NoReturn, Self

    from ._assertions import Assertions

__unittest = True


def _are_subclasses(expected: object, base: type) -> bool:
    if isinstance(expected, tuple):
        return all(_are_subclasses(member, base) for member in expected)
    return isinstance(expected, type) and issubclass(expected, base)


class Expectation:
    base: type = BaseException
    wanted = "an exception type or tuple of exception types"

    def __init__(self, expected: Any, test_case: Assertions, expected_regex: str | re.Pattern[str] | None = None) -> None:
        self.expected, self.test_case = expected, test_case
        self.expected_regex = None if expected_regex is None else re.compile(expected_regex)
        self.msg: object = None
        self.obj_name: str | None = None

    def __class_getitem__(cls, item: object) -> object:
        return types.GenericAlias(cls, item)

    def __enter__(self) -> Self:
        return self

    __exit__: Callable[..., bool | None]

    def handle(self, name: str, args: tuple[Any, ...], kwargs: dict[str, object]) -> Any:
        """Return the context manager; or, given a function and its arguments, call it within."""
        if not _are_subclasses(self.expected, self.base):
            raise TypeError(f"{name}() arg 1 must be {self.wanted}")
        if args:
            self.obj_name = getattr(args[0], "__name__", None) or str(args[0])
            with self:
                args[0](*args[1:], **kwargs)
            return None
        self.msg = kwargs.pop("msg", None)
        for stray in kwargs:
            raise TypeError(f"{stray!r} is an invalid keyword argument for this function")
        return self

    def _fail_as_absent(self, verb: str) -> NoReturn:
        name = getattr(self.expected, "__name__", self.expected)
        self.test_case._case_fail(self.msg, f"{name} not {verb}" + (f" by {self.obj_name}" if self.obj_name else ""))

    def _matches(self, found: object) -> bool:
        return self.expected_regex is None or self.expected_regex.search(str(found)) is not None

    def _fail_as_unmatched(self, found: object) -> NoReturn:
        self.test_case._case_fail(self.msg, f'"{self.expected_regex and self.expected_regex.pattern}" does not match "{found!s}"')


class Raises(Expectation):
    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> bool:
        if kind is None or error is None:
            self._fail_as_absent("raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error.with_traceback(None)
        if not self._matches(error):
            self._fail_as_unmatched(error)
        return True


class Warns(Expectation):
    base = Warning
    wanted = "a warning type or tuple of warning types"

    def __enter__(self) -> Self:
        self._catcher = warnings.catch_warnings(record=True)
        self.warnings = self._catcher.__enter__()
        for category in self.expected if isinstance(self.expected, tuple) else [self.expected]:
            warnings.simplefilter("always", category)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: types.TracebackType | None
    ) -> None:
        self._catcher.__exit__(kind, error, traceback)
        if kind is not None:
            return
        candidates = [caught for caught in self.warnings if isinstance(caught.message, self.expected)]
        if not candidates:
            self._fail_as_absent("triggered")
        for caught in candidates:
            if self._matches(caught.message):
                self.warning, self.filename, self.lineno = caught.message, caught.filename, caught.lineno
                return
        self._fail_as_unmatched(candidates[0].message)


class Logs:
    def __init__(self, test_case: Assertions, logger: Logger | str | None, level: int | str | None, is_wanted: bool) -> None:
        import logging

        self.test_case, self.is_wanted = test_case, is_wanted
        self.logger = logger if isinstance(logger, logging.Logger) else logging.getLogger(logger)
        self.level = level or logging.INFO

    def __enter__(self) -> Any:
        import logging
        from collections import namedtuple

        self.seen = seen = namedtuple("_LoggingWatcher", "records output")([], [])  # type: ignore[call-arg]

        class Collector(logging.Handler):
            def emit(self, record: LogRecord) -> None:
                seen[0].append(record)
                seen[1].append(self.format(record))

        self.collector = Collector(self.level)
        self.collector.setFormatter(logging.Formatter(logging.BASIC_FORMAT))
        self.saved = self._install([self.collector], self.collector.level, False)
        return seen if self.is_wanted else None

    def _install(self, handlers: list[Any], level: int, propagate: bool) -> tuple[list[Any], int, bool]:
        before = self.logger.handlers, self.logger.level, self.logger.propagate
        self.logger.handlers, self.logger.propagate = handlers, propagate
        self.logger.setLevel(level)
        return before

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: object) -> None:
        self._install(*self.saved)
        self.collector.close()
        output = self.seen[1]
        if kind is None and output and not self.is_wanted:
            self.test_case._case_fail(None, f"Unexpected logs found: {output!r}")
        if kind is None and self.is_wanted and not output:
            level = sys.modules["logging"].getLevelName(self.collector.level)
            self.test_case._case_fail(None, f"no logs of level {level} or higher triggered on {self.logger.name}")
