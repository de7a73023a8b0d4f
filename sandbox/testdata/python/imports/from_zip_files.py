import importlib
import inspect
import os
import pkgutil
import runpy
import sys
import traceback
import zipfile
import zipimport
from importlib import resources

with zipfile.ZipFile("kit.whl", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("kit/__init__.py", "from .tools import fail\n")
    archive.writestr("kit/tools.py", "\ndef fail():\n    raise KeyError('é')\n")
    archive.writestr("kit/data/sizes.txt", "1 2 3")
    archive.writestr("deep/single.py", "VALUE = 4\n")
    archive.mkdir("bare")
    archive.writestr("bare/part.py", "")
    archive.writestr("__main__.py", "import kit\nprint(__name__, __file__, kit.fail.__name__)\n")
with open("plain.txt", "w") as file:
    file.write("no archive")

print(runpy.run_path("kit.whl", run_name="__main__")["__spec__"].origin, "kit.whl" in sys.path)
try:
    runpy.run_path("kit.whl/deep")
except ImportError as error:
    print(error)
sys.path[:0] = ["missing.zip", "plain.txt", "kit.whl", "kit.whl/deep"]
kit, single, part = map(importlib.import_module, ("kit", "single", "bare.part"))
print(kit.__file__, kit.__path__, kit.__loader__, kit.tools.__loader__, single.__file__, single.VALUE, part.__file__)
print([(found.name, found.ispkg) for found in pkgutil.walk_packages(["kit.whl"])])
print(inspect.getsource(kit.fail), pkgutil.get_data("kit", "data/sizes.txt"))
try:
    kit.fail()
except KeyError as error:
    last = traceback.extract_tb(error.__traceback__)[-1]
    print(last.filename, last.lineno, last.line)
with resources.as_file(resources.files("kit") / "data") as folder:
    print(os.listdir(folder), (folder / "sizes.txt").read_text())
print(folder.exists())

importer = zipimport.zipimporter("kit.whl/kit/")
print(importer.archive, importer.prefix, importer.is_package("tools"), importer.find_spec("absent"))
for attempt in (lambda: importer.get_source("absent"), lambda: importer.get_data("absent"), lambda: zipimport.zipimporter("plain.txt"),
                lambda: zipimport.zipimporter("missing.zip"), lambda: zipimport.zipimporter("")):
    try:
        attempt()
    except (ImportError, OSError) as error:
        print(type(error).__name__, error)

with zipfile.ZipFile("kit.whl", "a") as archive:
    archive.writestr("later.py", "print('later')\n")
kit.__loader__.invalidate_caches()
print(importlib.import_module("later").__file__)
