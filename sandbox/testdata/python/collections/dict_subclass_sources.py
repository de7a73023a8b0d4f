from collections import OrderedDict


class Doubling(dict):
    def __getitem__(self, key):
        return super().__getitem__(key) * 2


print(OrderedDict(Doubling(a=1)), OrderedDict(b=1) | Doubling(a=1), dict(Doubling(a=1)))
