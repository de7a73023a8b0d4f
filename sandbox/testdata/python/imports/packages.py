import importlib
import importlib.util
import os
import pkgutil
import runpy
import sys
import traceback
from pathlib import Path

FILES = {
    "shop/__init__.py": '"""The shop."""\nfrom .prices import total\nfrom . import stock\n__all__ = ["total", "tax"]\n'
    "def __getattr__(name):\n    if name == 'late':\n        return 42\n    raise AttributeError(name)\n",
    "shop/prices.py": "from .stock import count\n\n\ndef total(price):\n    '''Cost.\n\n    Of all.'''\n    return price * count() / price\n",
    "shop/stock.py": "import shop\ndef count():\n    return 3\n",
    "shop/tax.py": "RATE = 2\n",
    "shop/deep/__init__.py": "",
    "shop/deep/down.py": "from .. import tax\nfrom ..tax import RATE as rate\ntry:\n    from ... import nothing\nexcept ImportError as e:\n    print(e)\n",
    "shop/__main__.py": "import sys\nprint('main', __name__, __package__, sys.argv[1:])\n",
    "shop/data.txt": "some data\n",
    "loose/part.py": "NAME = __name__\n",
    "elsewhere/loose/other.py": "NAME = __name__\n",
    "first.py": "import second\nONE = 1\n",
    "second.py": "try:\n    from first import ONE\nexcept ImportError as e:\n    print(str(e).partition(' (')[0])\n",
    "broken.py": "print('never')\ndef unused():\n    x = = 1\n",
    "fails.py": "VALUE = 1\nraise KeyError('at import')\n",
    "replaced.py": "import sys\nsys.modules[__name__] = 'a string'\n",
    "forgetful.py": "def dump():\n    return json.dumps(1)\n",
    "colorsys.py": "MINE = True\n",
    "script.py": "import sys\nprint(__name__, sys.argv[0], GIVEN)\nRESULT = 7\n",
}
for name, text in FILES.items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
sys.dont_write_bytecode = True
sys.path[:0] = [os.getcwd(), os.path.abspath("elsewhere")]
importlib.invalidate_caches()

import shop.deep.down as down
from shop import *

shop = sys.modules["shop"]
print(down.rate, down.__package__, tax.RATE, shop.late, shop.__doc__, total(5), repr(total.__doc__))
print(os.path.relpath(shop.__file__), [os.path.relpath(p) for p in shop.__path__], shop.__spec__.name, shop.__spec__.parent)
print([(m.name, m.ispkg) for m in pkgutil.walk_packages(shop.__path__, "shop.")], pkgutil.get_data("shop", "data.txt"))

import loose.other
import loose.part

print(loose.part.NAME, loose.other.NAME, loose.__file__, len(set(loose.__path__)))
import colorsys
import first
import replaced

print(colorsys.MINE, replaced)

for name in "broken", "fails", "shop.missing", "first.below", "absent":
    try:
        importlib.import_module(name)
    except Exception as error:
        print(type(error).__name__, error, name in sys.modules)
for action in lambda: total(0), lambda: __import__("forgetful").dump():
    try:
        action()
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        print(type(error).__name__, os.path.relpath(last.filename), last.lineno, last.name, last.line)

Path("shop/tax.py").write_text("RATE = 300\n")
print(tax.RATE, importlib.reload(tax) is tax, tax.RATE)
sys.modules["blocked"] = None
try:
    import blocked
except ModuleNotFoundError as error:
    print(error)

spec = importlib.util.spec_from_file_location("by_hand", "shop/tax.py")
module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
print(module.RATE, module.__name__, importlib.util.find_spec("absent"), importlib.util.find_spec("json").name)

sys.argv[:] = ["x", "-v"]
runpy.run_module("shop", run_name="__main__")
print(runpy.run_path("script.py", {"GIVEN": 1}, "__main__")["RESULT"], sys.argv)

from importlib import metadata, resources

print(resources.files("shop").joinpath("data.txt").read_text())
Path("My_Shop-1.2.dist-info").mkdir()
Path("My_Shop-1.2.dist-info/METADATA").write_text("Name: My-Shop\nVersion: 1.2\nRequires-Dist: a\nRequires-Dist: b>1\n\nText\n")
Path("My_Shop-1.2.dist-info/entry_points.txt").write_text("[shop.plugins]\nrate = shop.tax:RATE\n")
print(metadata.version("my-shop"), metadata.requires("my.shop"), [(p, p.load()) for p in metadata.entry_points(group="shop.plugins")])


class Finder:
    def find_spec(self, name, path, target=None):
        return importlib.util.spec_from_loader(name, self) if name == "made_up" else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.ANSWER = 5


sys.meta_path.insert(0, Finder())
from made_up import ANSWER

print(ANSWER)
