import importlib

# Whatever a module holds has an id, wherever the interpreter keeps it.
for name in "math", "cmath", "sys", "typing", "string", "decimal", "time", "inspect":
    values = list(vars(importlib.import_module(name)).values())
    print(name, [id(value) for value in values] == [id(value) for value in values])
zero = 1.5 - 1.5
print(id(zero) == id(zero), id(zero) != id(2.5), object.__hash__(zero) == object.__hash__(zero))
