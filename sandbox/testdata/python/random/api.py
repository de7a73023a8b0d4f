import copy
import random as module
from random import *


class Steps(Random):
    value = 0.0

    def random(self):
        self.value = (self.value + 0.37) % 1
        return self.value


def draws(name, *args):
    seed(7)
    return [getattr(module, name)(*args) for _ in range(6)]


def shuffled(items):
    Random(3).shuffle(items)
    return items


def replayed():
    state = getstate()
    first = gauss(), gauss()
    setstate(state)
    return first == (gauss(), gauss())


for number, case in enumerate([
    lambda: [Random(s).random() for s in (0, 42, -42, 10**40, 1.5, -1.5, "text", b"bytes", True)],
    lambda: draws("random"),
    lambda: draws("getrandbits", 70),
    lambda: draws("getrandbits", 0),
    lambda: draws("randbytes", 5),
    lambda: draws("randint", 1, 6),
    lambda: draws("randrange", 10**25),
    lambda: draws("randrange", 100, 0, -7),
    lambda: draws("choice", "abcdef"),
    lambda: draws("sample", range(10), 4),
    lambda: draws("sample", range(10**9), 2),
    lambda: draws("sample", range(80), 7),
    lambda: Random(1).sample("ab", 4, counts=[4, 2]),
    lambda: draws("choices", "abc"),
    lambda: Random(1).choices("abc", [1, 5, 0.5], k=9),
    lambda: Random(1).choices("abc", cum_weights=[1, 2, 9], k=9),
    lambda: shuffled(list(range(12))),
    lambda: draws("uniform", 1, 5),
    lambda: draws("triangular", 0, 10, 2),
    lambda: draws("gauss", 5, 2),
    lambda: draws("normalvariate"),
    lambda: draws("lognormvariate", 0, 1),
    lambda: draws("expovariate", 2),
    lambda: draws("vonmisesvariate", 1, 4),
    lambda: draws("gammavariate", 0.5, 2),
    lambda: draws("gammavariate", 1, 2),
    lambda: draws("gammavariate", 3, 2),
    lambda: draws("betavariate", 2, 5),
    lambda: draws("paretovariate", 3),
    lambda: draws("weibullvariate", 1, 1.5),
    lambda: draws("binomialvariate"),
    lambda: draws("binomialvariate", 20, 0.2),
    lambda: draws("binomialvariate", 1000, 0.7),
    lambda: Steps().sample(range(100), 3),
    lambda: replayed(),
    lambda: copy.deepcopy(Random(5)).random(),
    lambda: 0 <= SystemRandom().randrange(5) < 5,
    lambda: SystemRandom().getstate(),
    lambda: seed([]),
    lambda: randrange(0),
    lambda: randrange(1, 1, 2),
    lambda: randrange(1, 5, 0),
    lambda: randrange(1, step=2),
    lambda: randrange(1.0),
    lambda: randint(2, 1),
    lambda: choice([]),
    lambda: choice({1}),
    lambda: sample({1}, 1),
    lambda: sample([1], 2),
    lambda: sample([1], 1, counts=[1, 2]),
    lambda: choices([1], 3),
    lambda: choices([1], [1, 2]),
    lambda: choices([1], [0]),
    lambda: choices([]),
    lambda: getrandbits(-1),
    lambda: expovariate(0),
    lambda: gammavariate(0, 1),
    lambda: binomialvariate(1, 2),
    lambda: setstate((1,)),
    lambda: setstate((3, (1,), None)),
    lambda: shuffle((1, 2)),
    lambda: randint(1),
]):
    try:
        print(number, repr(case()))
    except Exception as error:
        print(number, type(error).__name__, error)

drawn = Random(5)
print([drawn.randbytes(size).hex() for size in range(10)])
large = drawn.randbytes(3_000_001)
print(len(large), large[-9:].hex(), drawn.random())
