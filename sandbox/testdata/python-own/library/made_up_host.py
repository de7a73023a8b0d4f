import getpass
import locale
import logging.handlers
import os
import platform
import sysconfig

assert tuple(platform.uname()) == ("Linux", "sandbox", "", "", "x86_64", "")
assert platform.platform() == "Linux-x86_64" and platform.libc_ver() == ("", "")
assert sysconfig.get_path("purelib") == "/sandbox/lib/python3.13/site-packages"
assert locale.getlocale() == ("C", "UTF-8")
assert getpass.getuser() == "sandbox"
os.environ["USER"] = "named"
assert getpass.getuser() == "named"

for refusal, attempt in (
    (locale.Error, lambda: locale.setlocale(locale.LC_ALL, "en_US.UTF-8")),
    (NotImplementedError, lambda: locale.normalize("de")),
    (PermissionError, logging.handlers.SysLogHandler),
):
    try:
        attempt()
    except refusal:
        continue
    raise AssertionError(f"no {refusal.__name__}")
