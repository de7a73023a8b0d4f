# gpython's "is" panics on tuples and bytes, and its NotImplemented is an exception.
pair, data, table = (1, [2]), b"ab", {}
print(pair is pair, pair is (1, [2]), data is data, table is table, table is {})
print(NotImplemented, isinstance(NotImplemented, BaseException), (1).__add__("x") is NotImplemented)
nan = float("nan")
print(nan is nan, nan in [nan], nan in [float("nan")], (1, 2) + (3,), {(1, 2)})
