import copy


class Loud(dict):
    pass


class Plain:
    pass


thing, given = Plain(), Loud(a=1)
thing.__dict__ = given
thing.b = 2
print(type(vars(thing)).__name__, thing.__dict__ is given, given, thing.a, vars(copy.copy(thing)))
thing.__dict__ = {"c": 3}
print(type(vars(thing)).__name__, vars(thing), given)
