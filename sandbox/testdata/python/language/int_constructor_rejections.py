def call(fn, *args, **kwargs):
    try:
        result = fn(*args, **kwargs)
        print("ok ", type(result).__name__, repr(result))
    except Exception as err:
        print("err", repr(err))

for v in ["", " 1_0 ", "1__0", "0x1f", "١٢", "1.0", None, [], b"12", float("nan"), float("inf"), -2.9]:
    call(int, v)
for v, base in [("z", 36), ("010", 0), ("0b11", 0), ("1", 1), (5, 10), ("9", 8), ("1", 2.0)]:
    call(int, v, base)
call(int, base=2)
call(int, x="1")
