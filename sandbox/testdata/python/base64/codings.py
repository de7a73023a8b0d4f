import binascii
from base64 import *

SAMPLES = [b'', b'a', b'\xfb\xff', b'\0\0\0\0    abc', bytes(range(250, 256))]


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
[[encode(s) for s in SAMPLES] for encode in (b64encode, urlsafe_b64encode, b32encode, b32hexencode, b16encode, b85encode, a85encode, z85encode)]
[[eval(name + 'decode')(eval(name + 'encode')(s).decode()) for s in SAMPLES] == SAMPLES for name in 'b64 standard_b64 urlsafe_b64 b32 b32hex b16 b85 a85 z85'.split()]
b64encode(b'\xfb\xff', b'*$'), b64decode('*$8=', '*$'), encodebytes(b'a' * 58), decodebytes(b'YQ==\n'), b32decode('me======', True), b32decode('10======', map01='L'), b16decode('ff', True), a85encode(SAMPLES[3], foldspaces=True, adobe=True, wrapcol=4), a85decode('<~z y\n@/~>', adobe=True, foldspaces=True), b85encode(b'a', pad=True)
b64decode('a')
b64decode('ab')
b64decode('a!b==cd')
b64decode('ab=cd')
b64decode('=ab', validate=True)
b64decode('ab==c', validate=True)
b64decode('ab=c', validate=True)
b64decode('abcd=', validate=True)
b64decode('a!', validate=True)
b64decode('é')
b64decode(1)
b64encode('a')
b64encode(b'', b'a')
encodebytes('a')
b32encode('a')
b32decode('A')
b32decode('A=======')
b32decode('AAA=====')
b32decode('========')
b32decode('1AAAAAAA')
b16decode('ff')
b16decode('F')
b85decode('a"')
b85decode('~~~~~')
z85decode('#####')
a85decode('!z')
a85decode('x')
a85decode('uuuuu')
a85decode('', adobe=True)
binascii.hexlify(b'abc', ':'), binascii.unhexlify('6A'), binascii.b2a_base64(b'a'), binascii.a2b_base64('YQ=='), binascii.crc32(b'a', -1), binascii.crc_hqx(b'abc', 0), binascii.a2b_qp('a=3D=\r\nb_=zz==', header=True)
binascii.unhexlify('zz')
binascii.unhexlify(1)
binascii.crc32('a')
""")
