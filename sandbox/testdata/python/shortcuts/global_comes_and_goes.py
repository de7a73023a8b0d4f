def use():
    return abs(-1)


def hide():
    global abs
    abs = str


seen = []
for _ in range(3):
    seen.append(use())
    hide()
    seen.append(use())
    del abs
print(seen)


def count():
    global hex
    if hex is original:
        hex = 0
    hex += 1


original = hex
count()
print(hex, __import__("builtins").hex is original)

# Code that has builtins of its own sees them change.
own = {"answer": 1}
space = {"__builtins__": own}
exec("def ask(): return answer", space)
first = space["ask"]()
own.update({f"filler{n}": n for n in range(50)}, answer=2)
print(first, space["ask"]())

# A global that hides a builtin, whatever room the globals have for it.
for fillers in range(12):
    space = {f"filler{n}": n for n in range(fillers)}
    exec("def ask(): return len", space)
    first = space["ask"]()
    space["len"] = fillers
    print(first is len, space["ask"](), end="; ")
