class B(bytes):
    pass


class A(bytearray):
    pass


class Convertible:
    def __bytes__(self):
        return b'own'


def after(statement):
    b = bytearray(b'abcdef')
    exec(statement, {'b': b})
    return b


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
bytes(), bytes(2), bytes([1, 255]), bytes('é', 'utf8'), bytes(Convertible()), bytes(bytearray(b'a')), bytearray(range(2)), A(b'a'), type(B(b'a')), type(B.fromhex('61'))
bytes('a')
bytes(-1)
bytes(1.5)
bytes([256])
bytearray([256])
bytes(['a'])
bytes(1, 'utf8')
bytes(errors='x')
bytearray(None)
bytes(10**30)
b'\'', b'\'"', bytearray(b"'"), b'\t\x00\x7f\xff\\', str(bytearray(b'a')), list(b'a\xff'), b'abc'[1], b'abc'[::-1], bytearray(b'abc')[1:]
b'a'[1]
bytearray()[0]
b'a'['a']
bytearray()['a']
b'a' + 'a'
b'a' + bytearray(b'b'), bytearray(b'b') + b'a', b'a' * 2, b'a' == bytearray(b'a'), b'a' < bytearray(b'b')
b'a' < 'a'
hash(bytearray())
97 in b'a', b'' in b''
'a' in b'a'
256 in b'a'
b'a\xffa'.find(255), b'\xc3\xa9'.count(b''), b'\xc3\xa9'.replace(b'', b'-'), b'\xc3\xa9'.strip(b'\xc3'), b'\x1c a\x85'.split(), b'a\vb\r\nc'.splitlines(), bytearray(b'a,b').partition(b','), b','.join([b'a', bytearray(b'b')])
b'a'.find('a')
b'a'.index(b'b')
b'a'.startswith('a')
b'a'.startswith(('a',))
b'a'.split('a')
b'a'.strip('a')
b'a'.replace('a', 'b')
b''.join(['a'])
b'a'.center(3, 'a')
b'a'.ljust(3, b'ab')
bytes(range(256)).lower(), bytes(range(256)).upper(), b'\xe9a b'.title(), b'\xe9aB'.upper(), b'\xc9aB'.swapcase(), b'aB'.capitalize(), b'\xe9'.isalpha(), b'\xe9a'.islower(), b'\x1c'.isspace(), b'\xb2'.isdigit(), b'a'.center(4, b'\xff'), b'-1'.zfill(4), b'\xc3\xa9\t'.expandtabs(4)
b'abcde'.hex(), b'abcde'.hex(':'), b'abcde'.hex(b' ', 2), b'abcde'.hex('-', -2), b''.hex(':'), bytes.fromhex(' 61 fF\n'), bytearray.fromhex(''), b''.fromhex('61')
b'a'.hex('ab')
b'ab'.hex('é')
b'a'.hex(1)
bytes.fromhex('6')
bytes.fromhex('6 1')
bytes.fromhex('zz')
bytes.fromhex(b'61')
b'abc'.translate(bytes.maketrans(b'a', b'x'), b'c'), b'abc'.translate(None, delete=b'b')
b'a'.translate(b'a')
bytes.maketrans(b'a', b'')
after('b[0] = 65; b[-1] = 66')
after('b[1:3] = b"xyz"')
after('b[4:2] = [1]')
after('b[::2] = b"123"')
after('b[::-1] = b')
after('b[::2] = b""')
after('b[::2] = b"1"')
after('b[:] = 1')
after('b[:] = "a"')
after('b[9] = 1')
after('b[0] = 256')
after('b[0] = b"a"')
after('del b[::-2]')
after('del b[:2]; del b[-1]')
after('del b[1::3]')
after('b += b[:]; b *= 2')
after('b += "a"')
after('b += [1]')
after('b.append(1); b.extend([2]); b.insert(-99, 3); b.insert(99, 4); b.remove(98); b.pop(); b.pop(0); b.reverse()')
after('b.extend("a")')
after('b.extend(1)')
after('b.remove(0)')
after('b.pop(9)')
after('b.clear(); b.pop()')
after('b.copy().clear(); b.strip().clear(); b[:].clear()')
sorted(name for name in dir(bytearray) if name[0] != '_')
""")
