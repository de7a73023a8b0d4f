import copy, io, struct
from array import array, typecodes, _array_reconstructor


def show(source):
    try:
        print(source, "->", repr(eval(source)), a)
    except Exception as e:
        print(source, "->", type(e).__name__, e, a)


class Sub(array):
    pass


for code in typecodes.replace("u", "").replace("w", ""):
    a = array(code, [1, 2, 100])
    print(a, a.itemsize, a.tobytes().hex())
    for value in (-1, 2**7, 2**8, 2**15, 2**16, 2**31, 2**32, 2**63, 2**64, -(2**63), 0.1, "a"):
        try:
            a[0] = value
            print(a[0], end=" ")
        except (OverflowError, TypeError) as e:
            print(type(e).__name__, end=" ")
a = array("i", range(8))
for source in """len(a); a[-1]; a[8]; a["a"]; a[1:3]; a[::-3]; a + a[:1]; a + [1]; a + array("b"); 2 * a[:2]; a == array("d", range(8)); a < array("i", [0, 2]); a == list(a); 3 in a; a.count(3); a.index(3); a.index(3, 4)
a.append(9); a.insert(-2, 7); a.insert(99, 1); a.pop(); a.pop(0); a.pop(50); a.remove(7); a.remove(70); a.reverse(); a.extend(a); a.extend(array("b")); a.extend((1, 2)); a.__delitem__(slice(None, None, -2))
a.__setitem__(slice(1, 3), array("i", [5])); a.__setitem__(slice(None, None, 4), array("i", [0, 0])); a.__setitem__(slice(None, None, 2), array("i", [0])); a.__setitem__(slice(0, 1), [1]); a.__delitem__(slice(1, 6))
a.fromlist([1, "a"]); a.frombytes(b"abc"); a.frombytes(b"\\1\\0\\0\\0"); a.byteswap(); a.byteswap(); a.__imul__(2); a.__iadd__([1]); bytes(a[:1]); a.tolist(); a.tounicode(); hash(a); copy.copy(a); copy.deepcopy([a]); sum(a)
a.fromfile(io.BytesIO(b"\\2\\0\\0\\0"), 2); struct.pack_into("i", a, 0, -5); memoryview(a).format; memoryview(a).__setitem__(1, 42); a.clear(); bool(a); a.pop()
array("w", "hé😀"); array("w", "ab").tounicode(); array("w", "ab")[0]; array("i", "ab"); array("z"); array(1); array("B", b"ab"); array("h", b"abc"); array("f", [0.1]); array("b", [128]); array("B", [-1]); Sub("b", [1]); array[int]
_array_reconstructor(array, "i", 9, b"\\0\\0\\1\\0"); _array_reconstructor(Sub, "b", 1, b"\\xff"); array("d", [float("nan")]) == array("d", [float("nan")])""".replace("\n", ";").split(";"):
    show(source.strip())
