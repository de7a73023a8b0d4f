import io

model = list("aé✓😀" * 100)
stream = io.StringIO("".join(model))


def agrees():
    places = [*range(len(model) + 2, 0, -21), *range(0, len(model) + 70, 32)]
    return all(stream.seek(at) == at and stream.read(3) == "".join(model[at : at + 3]) for at in places)


print(agrees())
for at, text in (130, "plain" * 20), (64, "😀"), (390, "é" * 200), (700, "after a gap"), (0, "✓"):
    stream.seek(at)
    stream.write(text)
    model += "\0" * (at - len(model))
    model[at : at + len(text)] = text
    print(agrees())
for size in 640, 129, 0:
    stream.truncate(size)
    stream.seek(size)
    stream.write("✓" * 150)
    model[size:] = "✓" * 150
    print(agrees())
