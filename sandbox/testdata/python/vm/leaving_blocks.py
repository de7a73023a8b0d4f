# gpython's CONTINUE_LOOP leaves the stack unwound wrongly, and its WITH_CLEANUP wants exactly True.
for i in range(3):
    try:
        raise ValueError(i)
    finally:
        print("finally", i)
        continue


class Swallow:
    def __enter__(self):
        return self

    def __exit__(self, *details):
        print("exit", details[0])
        return "truthy"


for i in range(3):
    with Swallow():
        if i == 0:
            continue
        if i == 1:
            raise KeyError
        break


def overridden():
    for i in range(2):
        try:
            try:
                return i
            finally:
                print("inner", i)
        finally:
            if i == 0:
                continue


print(overridden())
