import re

match = re.match(r"(\w)=(\d)", "a=1")


def unpack():
    whole, name, value = match


def loop():
    for group in match:
        print(group)


for attempt in (loop, lambda: list(match), lambda: [g for g in match], lambda: print(*zip(match, "ab"))):
    try:
        attempt()
    except TypeError as error:
        print(error)

for attempt in (unpack, lambda: "a" in match, lambda: dict(re.finditer(r"(\w)=", "a= b=")), lambda: ",".join(match)):
    try:
        print(attempt())
    except TypeError:
        print("TypeError")

print(match[1], hasattr(match, "__iter__"))
