class Spy:
    def __getitem__(self, key):
        global step, spy, index
        print("get", key)
        step, spy, index = step + 1, None, "changed"
        return 10

    def __setitem__(self, key, value):
        print("set", key, value)

    def __getattr__(self, name):
        return self[name]

    def __setattr__(self, name, value):
        self[name] = value


step, spy, index = 1, Spy(), "key"
spy[index] += step
spy = Spy()
spy.size -= step * 2
spy = Spy()
spy[1:step] *= step
spy = Spy()
print(spy[step:index], step)

for statement in "{}[1] += missing", "[0][0] += missing", "missing[1 // 0] += 1", "step.real += 1", "step.absent += missing":
    try:
        exec(statement)
    except Exception as error:
        print(type(error).__name__)

held = ([],)
more = [1]
try:
    held[0] += more
except TypeError as error:
    print(error, held)
