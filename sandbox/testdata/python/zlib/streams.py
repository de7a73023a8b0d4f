import copy
import zlib

DATA = b''.join(b'line %d\n' % (i * i) for i in range(9000))
PACKED = zlib.compress(DATA)


def fed(size):
    d = zlib.decompressobj()
    stream = PACKED + b'extra'
    out = b''.join(d.decompress(stream[i:i + size]) for i in range(0, len(stream), size))
    return out + d.flush() == DATA, d.eof, d.unused_data


def drained(limit):
    d, rest, pieces = zlib.decompressobj(), PACKED, []
    while rest:
        pieces.append(d.decompress(rest, limit))
        rest = d.unconsumed_tail
    return max(map(len, pieces)), b''.join(pieces) + d.flush() == DATA, d.eof


def synced(**options):
    c, d = zlib.compressobj(**options), zlib.decompressobj(**options)
    return d.decompress(c.compress(b'abc') + c.flush(zlib.Z_SYNC_FLUSH)), d.eof, d.decompress(c.compress(b'def') + c.flush()), d.eof


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
zlib.decompress(bytes.fromhex('789c4b4c4a0600024d0127')), zlib.decompress(bytes.fromhex('1f8b08000000000000034b040043beb7e801000000'), 47)
[zlib.decompress(zlib.compress(DATA, level, wbits), wbits) == DATA for level in (0, 1, 9) for wbits in (15, -15, 31)]
fed(4001), fed(len(PACKED) - 2), drained(1000), drained(50000)
synced(), synced(wbits=-15), synced(wbits=31), synced(zdict=b'abcdef')
zlib.crc32(DATA), zlib.adler32(DATA), zlib.adler32(b'b', zlib.adler32(b'a')), zlib.adler32(b'')
zlib.decompress(b'abc')
zlib.decompress(b'')
zlib.decompress(PACKED[:-1])
zlib.decompress(PACKED[:99])
zlib.decompress(PACKED[:-1] + b'x')
zlib.decompress(PACKED, 31)
zlib.decompress(PACKED, 9)
zlib.decompress(PACKED, 3)
copy.copy(zlib.decompressobj()).decompress(copy.deepcopy(zlib.compressobj()).flush())
zlib.compress('a')
zlib.compress(b'', 10)
zlib.compressobj(10)
zlib.decompressobj().decompress(b'', -1)
""")
