import copy


def message(expected, call, *args):
    try:
        call(*args)
    except expected as error:
        return str(error)
    return "nothing raised"


for function in (input, breakpoint):
    assert "is not supported" in message(NotImplementedError, function), function
assert "sandbox boundary" in message(PermissionError, open, "a.txt")
grown = bytearray(b"ab")
view = memoryview(grown)
grown.append(0)
assert "was resized" in message(BufferError, view.tobytes)
assert message(SystemExit, exit, 3) == message(SystemExit, quit, "3") == "3"
assert "copying or pickling a 'list_iterator' object" in message(NotImplementedError, copy.copy, iter([]))
assert list(set("cab")) == ["c", "a", "b"]
