from collections import UserDict

try:
    UserDict().popitem()
except KeyError as error:
    print(repr(error), error.__suppress_context__)
