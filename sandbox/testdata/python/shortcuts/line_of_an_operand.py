def name():
    return (1 +
            missing)


def operation(a, b):
    return [a,
            a / b]


def constants(a):
    return (a +
            1 / 0)


def attribute(a):
    return max(a,
               a.missing)


for attempt in name, lambda: operation(1, 0), lambda: constants(1), lambda: attribute(1):
    try:
        attempt()
    except Exception as error:
        entry = error.__traceback__
        while entry.tb_next:
            entry = entry.tb_next
        print(type(error).__name__, entry.tb_lineno)
