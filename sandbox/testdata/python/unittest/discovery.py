import pathlib
import tempfile
import unittest

TEST = "import unittest\nclass Case(unittest.TestCase):\n    def test_it(self): pass\n"
FILES = {
    "test_top.py": TEST,
    "other.py": TEST,
    "test_broken.py": "import no_such_module",
    "test_skips.py": "import unittest\nraise unittest.SkipTest('not here')",
    "inner/__init__.py": "",
    "inner/test_deep.py": TEST + "def setUpModule(): print('setUpModule')\ndef tearDownModule(): print('tearDownModule')",
    "choosy/__init__.py": "def load_tests(loader, tests, pattern): return loader.loadTestsFromName('choosy.picked')",
    "choosy/picked.py": TEST,
    "choosy/test_ignored.py": TEST,
    "no_package/test_lost.py": TEST,
}


def names(suite):
    return [name for test in suite for name in (names(test) if isinstance(test, unittest.TestSuite) else [test.id()])]


with tempfile.TemporaryDirectory() as folder:
    for name, text in FILES.items():
        pathlib.Path(folder, name).parent.mkdir(exist_ok=True)
        pathlib.Path(folder, name).write_text(text)
    loader = unittest.TestLoader()
    suite = loader.discover(folder)
    print(*names(suite), sep="\n")
    result = suite.run(unittest.TestResult())
    print(result, result.skipped[0][1], loader.errors[0].splitlines()[0], loader.errors[0].splitlines()[-1])
