import os
import pydoc
import sys

FILES = {
    "shop/__init__.py": '"""Shop things.\n\nMore.\n  Indented.\n"""\nfrom .core import Item\n__version__ = "1.2"\nLIMIT = 3\n',
    "shop/parts/__init__.py": "# A comment\n# for a docstring.\n",
    "shop/chosen.py": '"""One\ntwo"""\nfrom .core import Item, price\n__all__ = ["price", "_KEPT"]\n_KEPT = LEFT = 1\n',
    "shop/broken.py": "1 / 0\n",
    "shop/core.py": r'''"""One line."""
from __future__ import annotations
import os
from math import sqrt
from textwrap import dedent
BIG, TEXT, TABLE, RAW, DEEP = list(range(100)), "x" * 200, {"b": 1, "a": [1, 2]}, "a\\b", [[[[[[[[1]]]]]]]]
class Item:
    "An item."
class Mixin:
    __slots__ = ()
class Book(Item): pass
class Both(Book, Mixin): pass
# Above it.
def price(item: Item) -> int: pass
cost, sample = price, Item()
''',
}
os.makedirs("shop/parts")
for name, text in FILES.items():
    with open(name, "w") as file:
        file.write(text)
sys.path.insert(0, os.getcwd())

help("shop.core.price")
for name in "shop", "shop.parts", "shop.chosen", "shop.core":
    print(pydoc.render_doc(name, renderer=pydoc.plaintext).replace(os.getcwd(), ""))
print(pydoc.locate("shop.core.RAW"), pydoc.locate("shop.absent"), pydoc.locate("int"), pydoc.resolve("shop.LIMIT"), pydoc.resolve(3))
for name in "shop.absent", "shop.broken":
    try:
        pydoc.resolve(name)
    except Exception as error:
        print(type(error), error)
