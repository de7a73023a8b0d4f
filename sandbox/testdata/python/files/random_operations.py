# Seeded operations on a few names, with files held open across them. Writes are unbuffered, as the sandbox's always are.
import os, random

rng = random.Random(13)
NAMES = ["a", "b", "d", "e", "d/a", "d/e", "e/b", "d/e/a", "a/", "d/", "d/../a", "e/./b", "d/e/.."]
name = lambda: rng.choice(NAMES)
data = lambda: rng.randbytes(rng.choice([0, 1, 7, 300]))
held = []
some = lambda: rng.choice(held)


def hold():
    held.append(open(name(), rng.choice(["rb", "wb", "ab", "r+b", "w+b", "a+b", "xb"]), buffering=0))
    if len(held) > 6:
        held.pop(rng.randrange(6)).close()


OPERATIONS = [
    hold, hold, hold, lambda: some().write(data()), lambda: some().write(data()), lambda: some().read(rng.choice([-1, 3])).hex()[:20],
    lambda: some().seek(rng.randrange(-3, 20), rng.randrange(3)), lambda: some().tell(), lambda: some().truncate(rng.randrange(9)),
    lambda: os.fstat(some().fileno()).st_size, lambda: os.mkdir(name()), lambda: os.rmdir(name()), lambda: os.remove(name()),
    lambda: os.rename(*rng.choices(NAMES[:8], k=2)), lambda: sorted(os.listdir(name())), lambda: os.path.isfile(path := name()) and os.path.getsize(path),
    lambda: open(name(), "rb").read().hex()[:20], lambda: os.truncate(name(), rng.randrange(9)),
]
for step in range(3000):
    index = rng.randrange(len(OPERATIONS) if held else 1)
    try:
        outcome = OPERATIONS[index]()
    except OSError as error:
        outcome = f"E{error.errno}"
    print(f"{index}:{outcome}", end=" " if (step + 1) % 10 else "\n")
