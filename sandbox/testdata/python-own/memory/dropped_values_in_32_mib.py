# Each loop would pass the memory limit if what it drops stayed alive.
def catch_many():
    for n in range(150):
        try:
            raise ValueError("x" * 400_000 + str(n))
        except ValueError:
            pass


class Holder:
    def __init__(self):
        self.first = None


def outgrown_instance(big):
    holder = Holder()
    holder.first = big
    holder.b = holder.c = holder.d = holder.e = 1
    holder.first = None
    return holder


def outgrown_dict(big):
    made = {"first": big, "b": 1}
    made.update(c=1, d=1, e=1)
    del made["first"]
    return made


def outgrown_set(big):
    made = {big}
    made.update([1, 2, 3])
    made.remove(3)
    made.add(3)
    made.remove(big)
    return made


catch_many()
Holder()
for outgrow in (outgrown_instance, outgrown_dict, outgrown_set):
    kept = [outgrow("x" * 400_000 + str(n)) for n in range(150)]
    assert len(kept) == 150
