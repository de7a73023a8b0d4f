# gpython's CALL_FUNCTION passes a slice of the live stack, and at most 255 arguments.
def keep(*args):
    return args


first, second = keep(1, 2, 3), keep(4, 5, 6)
print(first, second)
print(sum(eval("keep(" + ", ".join(f"abs({n})" for n in range(1000)) + ")")))
