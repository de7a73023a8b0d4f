import sys

print(sys.version_info >= (3, 13), sys.version_info.major, sys.version_info[:2], sys.maxsize, sys.getrecursionlimit())
print(sys.float_info.epsilon, sys.float_info.max, sys.float_info.min, sys.stdout.write("é\n"), sys.exc_info())
print("to the other stream", file=sys.stderr)
sys.stdout.writelines(["a", "b\n"])
for status in (None, 3, "reason"):
    try:
        sys.exit(status)
    except SystemExit as error:
        print(error.code, error.args, sys.exc_info()[0], sys.exception() is error)


class Collector(list):
    write = list.append


sys.stdout = collected = Collector()
print(1, 2)
sys.stdout = sys.__stdout__
print(collected)

import io

sys.stdout.flush()
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
print("wrapped é")
