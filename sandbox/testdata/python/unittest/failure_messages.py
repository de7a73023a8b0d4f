import logging
import unittest
import warnings

case = unittest.TestCase()


def within(manager, action=lambda: None):
    with manager:
        action()


for name, *arguments in [
    ("assertEqual", 1, 2, "note"),
    ("assertEqual", b"a" * 100 + b"x", b"a" * 100 + b"y"),
    ("assertEqual", b"x" * 100, b"y" * 100),
    ("assertEqual", "one\ntwo", "one\ntoo\n"),
    ("assertEqual", [1, 2], [1, 3, 4]),
    ("assertEqual", list(range(300)), []),
    ("assertEqual", {1, 2}, {2, 3}),
    ("assertEqual", {"a": 1}, {"a": 2}),
    ("assertNotEqual", 1, 1.0),
    ("assertTrue", []),
    ("assertIs", 1, None),
    ("assertIsNotNone", None),
    ("assertIn", "{}", "text"),
    ("assertIsInstance", 1, (str, bytes)),
    ("assertGreaterEqual", 1, 2),
    ("assertAlmostEqual", 1, 1.1),
    ("assertNotAlmostEqual", 1, 1.25, None, None, 0.5),
    ("assertSequenceEqual", (1, 2), [1]),
    ("assertListEqual", (1,), [1]),
    ("assertCountEqual", [1, 1, [2]], [1, 3]),
    ("assertRegex", "abc", "^b"),
    ("assertNotRegex", "abc", "b."),
    ("assertRaises", KeyError, int, "1"),
    ("assertRaisesRegex", ValueError, "other", int, "x"),
    ("assertWarns", UserWarning, print),
    ("assertWarnsRegex", UserWarning, "other", warnings.warn, "this"),
]:
    try:
        getattr(case, name)(*arguments)
    except AssertionError as failure:
        print(name, failure)

for manager, action in ((case.assertLogs("app", "ERROR"), lambda: None), (case.assertNoLogs(), lambda: logging.info("noise"))):
    try:
        within(manager, action)
    except AssertionError as failure:
        print(failure)

with case.assertLogs() as logs, case.assertWarns(DeprecationWarning) as warned, case.assertRaises(LookupError) as raised:
    logging.getLogger("a.b").warning("%s", 1)
    warnings.warn("old", DeprecationWarning, stacklevel=1)
    raise KeyError("k")
print(logs.output, repr(warned.warning), warned.lineno, repr(raised.exception))
