# gpython's Lnotab only moves forward, and its assembler fails past 64 KiB of code.
import traceback

body = "".join(f"        total += len('{n}')\n" for n in range(40_000))
source = "def long():\n    total = 0\n    for turn in range(2):\n" + body[:-1] + "\n    return total\n"
source = source.replace("        total += len", "     total+=len")
exec(source)
print(long())

try:
    print(
        1,
        [][0],
        3,
    ) if print(
        "the test comes first"
    ) is None else 0
except IndexError as error:
    print(traceback.extract_tb(error.__traceback__)[-1].lineno)
