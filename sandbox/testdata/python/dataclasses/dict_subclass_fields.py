from dataclasses import asdict, astuple, dataclass


class Public(dict):
    def items(self):
        return [(key, value) for key, value in super().items() if not key.startswith("_")]


@dataclass
class Record:
    extra: dict


record = Record(Public(name="a", _cache="b"))
print(asdict(record), astuple(record))
