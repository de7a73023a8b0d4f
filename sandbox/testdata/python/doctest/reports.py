import doctest
import linecache
import sys
import types
import unittest

TEXT = r'''"""Module docs.

>>> add(1, 2)
3
>>> add(1,
...     1)
3
"""
def add(a, b):
    """
    >>> print("a\\n\\nb")
    a
    <BLANKLINE>
    c
    >>> add(1, None)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
      ...
    TypeError: unsupported ... 'NoneType'
    >>> import json; json.loads("")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    JSONDecodeError: whatever
    >>> [1,   2] == [1, 2]
    1
    >>> print("a   b"); _  # doctest: +NORMALIZE_WHITESPACE
    a b True
    >>> x = 1
    >>> x
    >>> 1  # doctest: +SKIP
    2
    >>> pass
    1
    >>> print("1\\n2\\n3\\n4 ")  # doctest: +REPORT_NDIFF
    1
    2
    x
    4
    >>> print("1\\n2\\n3\\n4")  # doctest: +REPORT_UDIFF
    1
    2
    x
    4
    >>> print("1\\n2\\n3\\n4")  # doctest: +REPORT_CDIFF
    1
    2
    x
    4
    >>> 1 +
    Traceback (most recent call last):
    SyntaxError: invalid syntax
    """
    return a + b
class K:
    """No tests."""
    @property
    def p(self):
        """
        >>> 1
        1
        """
    def none(self): pass
    @staticmethod
    def s():
        """>>> 2
        2
        >>> 3
        3"""
__test__ = {"extra": ">>> 1\n2\n"}
'''
module = sys.modules["sample"] = types.ModuleType("sample")
module.__file__ = "/nowhere/sample.py"
linecache.cache[module.__file__] = (len(TEXT), None, TEXT.splitlines(True), module.__file__)
exec(compile(TEXT, module.__file__, "exec"), vars(module))

print(doctest.testmod(module))
print(doctest.testmod(module, verbose=True, optionflags=doctest.FAIL_FAST))
print(doctest.testmod(module, optionflags=doctest.REPORT_ONLY_FIRST_FAILURE, report=False), doctest.DocTestFinder().find(module))
doctest.run_docstring_examples(">>> n\n2", {"n": 1}, name="text")
try:
    doctest.DebugRunner().run(doctest.DocTestParser().get_doctest(">>> 1 / 0", {}, "t", None, None))
except doctest.UnexpectedException as stop:
    print(stop, stop.exc_info[1])

suite, result = doctest.DocTestSuite(module), unittest.TestResult()
suite.run(result)
print([(str(case), case.id(), case.shortDescription()) for case in suite], result.failures[0][1].partition("AssertionError")[2])

parser = doctest.DocTestParser()
text = "  a\n   >>> a\n   ... b\n   out\n\n  >>> # c\n\n  >>> x # doctest: +ELLIPSIS, -SKIP\n  Traceback (innermost last):\n  E: a\n  b\n\n end\n"
print([part if isinstance(part, str) else sorted(vars(part).items()) for part in parser.parse(text)], doctest.script_from_examples(text))
for text in [">>>a", " >>> a\n  ... b", "  >>> a\n b", ">>> a # doctest: +X", ">>> # doctest: +SKIP"]:
    try:
        parser.parse(text, "n")
    except ValueError as error:
        print(error)
