"""The C expression that a catalogue gives for choosing a plural form."""

from __future__ import annotations

import operator
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Term = Callable[[int], int]

_LOOSEST_FIRST: list[dict[str, Callable[[int, int], int]]] = [
    {"||": operator.or_},
    {"&&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": operator.floordiv, "%": operator.mod},
]


def _joined(symbol: str, apply: Callable[[int, int], int], left: Term, right: Term) -> Term:
    # The logical operators skip their right side, which may divide by zero.
    if symbol == "||":
        return lambda n: bool(left(n) or right(n))
    if symbol == "&&":
        return lambda n: bool(left(n) and right(n))
    return lambda n: apply(left(n), right(n))


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(re.findall(r"\w+|[<>=!]=|&&|\|\||[^ \t]", text))]

    def take(self, wanted: str) -> bool:
        return self.tokens[-1] == wanted and self.tokens.pop() == wanted

    def expect(self, wanted: str) -> None:
        if not self.take(wanted):
            raise self.fault()

    def fault(self) -> ValueError:
        token = self.tokens[-1]
        return ValueError(f"unexpected token in plural form: {token}" if token else "unexpected end of plural form")

    def conditional(self) -> Term:
        test = self.binary(0)
        if not self.take("?"):
            return test
        if_true = self.conditional()
        self.expect(":")
        if_false = self.conditional()
        return lambda n: if_true(n) if test(n) else if_false(n)

    def binary(self, rank: int) -> Term:
        if rank == len(_LOOSEST_FIRST):
            return self.operand()
        term = self.binary(rank + 1)
        while self.tokens[-1] in _LOOSEST_FIRST[rank]:
            symbol = self.tokens.pop()
            term = _joined(symbol, _LOOSEST_FIRST[rank][symbol], term, self.binary(rank + 1))
        return term

    def operand(self) -> Term:
        if self.take("n"):
            return lambda n: n
        if self.take("!"):
            negated = self.operand()
            return lambda n: not negated(n)
        if self.take("("):
            inner = self.conditional()
            self.expect(")")
            return inner
        if not self.tokens[-1].isdecimal():
            raise self.fault()
        number = int(self.tokens.pop())
        return lambda n: number


def compile_rule(expression: str) -> Term:
    if len(expression) > 1000:
        raise ValueError("plural form expression is too long")
    reader = _Reader(expression)
    try:
        term = reader.conditional()
    except RecursionError:
        raise ValueError("plural form expression is too complex") from None
    reader.expect("")

    def choose(n: int) -> int:
        if not hasattr(n, "__round__"):
            raise TypeError(f"Plural value must be an integer, got {type(n).__name__}")
        if not isinstance(n, int):
            import warnings

            warnings.warn(f"Plural value must be an integer, got {type(n).__name__}", DeprecationWarning, 3)
        return int(term(n))

    return choose
