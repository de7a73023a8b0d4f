import collections, datetime, functools, itertools, json, math, os, re, sys


class Plain:
    def method(self):
        pass


class Number(int):
    pass


natives = [len, print, int, object, type, str.split, "".join, [].append, dict.fromkeys, math, math.sin, json.dumps, re.compile, sys, os.getcwd,
           itertools.chain, collections.OrderedDict, datetime.date.today, ValueError, UnicodeError, ValueError(), 1, "", object(), object.__init__, functools.wraps(len)(lambda: 0)]
print([value for value in natives if not isinstance(value.__doc__, str) or not value.__doc__])
print(Plain.__doc__, Plain().__doc__, Plain.method.__doc__, Number.__doc__, Number().__doc__, (1).__doc__ == int.__doc__, property().__doc__)
bound, error = functools.partial(len), ValueError()
bound.__doc__ = error.__doc__ = "mine"
print(bound.__doc__, error.__doc__)
