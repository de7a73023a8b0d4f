import platform
import sysconfig

print(platform.system(), platform.python_version_tuple()[:2], platform.mac_ver(), platform.win32_ver(), len(platform.uname()))
print(sysconfig.get_python_version(), sysconfig.get_path_names(), sysconfig.get_config_vars("Py_GIL_DISABLED", "NOPE"))
print(sysconfig.get_path("purelib", vars={"base": "/b"}), sysconfig.get_path("scripts", "posix_user", {"userbase": "/u"}))
