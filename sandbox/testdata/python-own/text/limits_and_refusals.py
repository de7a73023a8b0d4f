import binascii, codecs, hashlib, hmac, shlex, struct, textwrap, unicodedata, zlib


def raises(kind, cases):
    for case in cases.strip().splitlines():
        try:
            eval(case.strip())
        except kind:
            continue
        raise AssertionError(case)


HUGE = 10**10
MEGA = 'a' * 10**6

raises(MemoryError, r"""
    'a' * HUGE
    b'a' * HUGE
    bytes(HUGE)
    bytearray(b'a').__imul__(HUGE)
    'a'.center(HUGE)
    b'a'.zfill(2**63 - 1)
    'a'.ljust(2**62, '😀')
    '\t'.expandtabs(2**31 - 1)
    MEGA.replace('a', MEGA)
    MEGA.replace('', MEGA)
    MEGA.join(MEGA)
    (MEGA * 20).split('a')
    '%*s' % (HUGE, 'a')
    '%0*d' % (2**63 - 1, 1)
    '%.2000000000d' % 1
    '%.2000000000f' % 1
    '{:{}}'.format('a', HUGE)
    textwrap.indent('a\n' * 1000, MEGA)
    struct.pack(f'{HUGE}x')
    hashlib.shake_128().digest(HUGE)
    hashlib.pbkdf2_hmac('md5', b'', b'', 1, HUGE)
""")


raises(NotImplementedError, r"""
    'a'.encode('iso2022_jp')
    unicodedata.ucd_3_2_0
    unicodedata.normalize('NFD', 'a' + '\u0301' * 40)
    binascii.b2a_uu
    codecs.StreamRecoder
    shlex.shlex().get_token()
    codecs.register_error('replace', print)
    hashlib.scrypt(b'', salt=b'', n=2**16, r=1, p=2**10)
    hmac.new(b'', b'', object)
    zlib.ZLIB_VERSION
""")

raises(PermissionError, """
    codecs.open('name')
    shlex.shlex('').sourcehook('name')
""")


class Emptying:
    """An index that empties the bytearray that it is used on."""

    def __index__(self):
        target.clear()
        return 1


for statement in ('target[Emptying()]', 'target[2] = Emptying()', 'target.pop(Emptying())', 'del target[Emptying()]'):
    target = bytearray(b'abc')
    raises(IndexError, f'exec({statement!r})')

target = bytearray(b'abc')
raises(struct.error, "struct.pack_into('b', target, 2, Emptying())")
target = bytearray(b'abc')
assert target.find(b'c', Emptying()) == -1

# What was made from a bytearray doesn't change with it.
target = bytearray(b'abc')
made = [b'' + target, b''.join([target]), target.decode(), b'abc'.partition(target)[1], *struct.unpack('3s', target)]
target[0] = 0
assert made == [b'abc', b'abc', 'abc', b'abc', b'abc']
