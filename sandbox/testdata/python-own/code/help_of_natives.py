import argparse
import contextlib
import io
import json
import pickle
import pydoc
import re
import sys


def help_on(subject):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        help(subject)
    return output.getvalue()


assert help_on(len) == help_on("len") == "len(obj, /)\n\nCount the items of a container.\n"
assert help_on(re.sub).startswith("sub(pattern, repl, string, count=0, flags=0)\n")
assert help_on(json).startswith("module json\n")
assert help_on(argparse.ArgumentParser).startswith("class argparse.ArgumentParser\n")
assert help_on(json.decoder).startswith("module json.decoder\n")
assert help_on(pickle.PickleError).startswith("class _pickle.PickleError\n")
assert help_on(sys.version_info).startswith("instance of ")
assert help_on([]).startswith("instance of list\n")
assert help_on("no such thing") == "No help for 'no such thing'. help() lists what there is.\n"
assert help_on("help_on").startswith("Help on function help_on in module __main__:\n")

try:
    pydoc.writedoc
except AttributeError as error:
    assert "pydoc.writedoc" in str(error) and "support" in str(error), error
else:
    raise AssertionError("writedoc exists")
