def inner():
    try:
        print("got", (yield "a"))
        yield "b"
    except KeyError as e:
        return ("handled", e.args)
    finally:
        print("inner done")
def outer():
    print("result", (yield from inner()))
    yield from [1, 2]
g = outer()
print(next(g), g.gi_yieldfrom.__name__, g.send(7), g.throw(KeyError("k")))
print(g.send("to a list"))
