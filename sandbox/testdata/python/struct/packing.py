from struct import *


def into(offset, size=5):
    buffer = bytearray(size)
    pack_into('>H', buffer, offset, 258)
    return buffer


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
[(calcsize(f), pack(f, -1, 2, -3, 4).hex(), unpack(f, pack(f, -1, 2, -3, 4))) for f in ('bHlQ', '<bHlQ', '>b x I 2q', '!4h', '=2i2f', 'bPnN0q', '>eded')]
pack('3s3p?c0s', b'abcd', b'abcd', [], b'z', b'a'), unpack('2s3p?c', b'ab\x09cd\x02z'), unpack('>Q', b'\xff' * 8), pack('f', 1e300)
[unpack('<e', pack('<e', f))[0] for f in (0.0, -0.0, 1e-8, 6e-8, 6.1e-5, 0.1, 2049, 2051, 65519, float('inf'), float('nan'))]
pack('e', 65520.0)
pack('<f', 1e300)
pack('b', 200)
pack('>H', -1)
pack('Q', 2**64)
pack('i', 1.0)
pack('f', 'a')
pack('c', b'ab')
pack('s', 'a')
pack('ii', 1)
pack()
pack(1)
pack('y')
pack('1')
pack('<n')
calcsize('9' * 30 + 'i')
unpack('i', b'')
unpack('b', 'a')
unpack_from('b', b'abc', offset=-1), list(iter_unpack('b', b'ab')), into(1), into(-2)
unpack_from('i', b'', 2)
unpack_from('i', b'aaaaa', -2)
unpack_from('i', b'a', -9)
into(4)
into(-1)
pack_into('b', b'a', 0, 1)
pack_into('b')
iter_unpack('i', b'a')
iter_unpack('', b'')
Struct(b'<h'), Struct('<h').size, Struct('<h').unpack(Struct('<h').pack(5)), error
""")
