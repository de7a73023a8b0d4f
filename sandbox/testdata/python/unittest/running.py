import contextlib
import io
import re
import types
import unittest


class Broken(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(print, "class cleanup")
        raise OSError("no fixture")

    def test_never(self):
        print("never")


class Sample(unittest.TestCase):
    def setUp(self):
        self.addCleanup(print, "cleanup")
        self.value = self.enterContext(contextlib.nullcontext(2))

    def tearDown(self):
        print("tearDown")

    def _fail(self):
        return "a helper of the test's own"

    def test_passes(self):
        """Has a summary.

        And more."""
        self.assertEqual(self.value, 2)

    def test_fails(self):
        print("shown because it fails")
        self.assertEqual(self.value, 3)

    def test_raises(self):
        raise KeyError("k")

    def test_subtests(self):
        for number in range(3):
            with self.subTest("odd", number=number):
                if number == 2:
                    self.skipTest("two")
                self.assertFalse(number)

    @unittest.skipUnless(False, "never here")
    def test_skipped(self):
        print("never")

    @unittest.expectedFailure
    def test_known(self):
        self.fail()

    @unittest.expectedFailure
    def test_mended(self):
        print("mended")


module = types.ModuleType("sample")
module.Broken, module.Sample = Broken, Sample
for arguments in (["-v", "-b"], ["-k", "passes"], ["-f", "Sample"], ["Sample.zzz"], ["-k", "nothing"]):
    report = io.StringIO()
    try:
        with contextlib.redirect_stderr(report):
            unittest.main(module, argv=["sample", *arguments], testLoader=unittest.TestLoader())
    except SystemExit as ending:
        print("status", int(ending.code))
    # CPython has no source lines for a snippet.
    print(re.sub(r"(?m)^    .*\n| in [\d.]+s$", "", report.getvalue()))
