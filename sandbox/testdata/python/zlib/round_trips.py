import random
import zlib

CASES = 60
rng = random.Random(1)
WORDS = [bytes(rng.choices(b'etaoinshrdlucmfw', k=rng.randint(1, 9))) for _ in range(900)]
# Counts that grow like Fibonacci's numbers make Huffman codes too wide.
SKEWED = bytearray(b''.join(bytes([i]) * int(1.65 ** i + 1) for i in range(20)))
rng.shuffle(SKEWED)
SOURCES = [
    b' '.join(rng.choices(WORDS, [1 / (i + 1) for i in range(900)], k=40000)),
    rng.randbytes(200000),
    b''.join(b'{"id": %d, "size": %d}\n' % (i, i * i % 977) for i in range(8000)),
    b''.join(rng.randbytes(rng.randint(1, 3)) * rng.randint(1, 400) for _ in range(600)),
    bytes(rng.choices(b'abcd', k=40000)),
    bytes(SKEWED),
    bytes(200000),
]


def sample():
    size = rng.choice([0, 3, 20, 300, 300, 3000, 3000, 40000, 200000])
    parts = []
    for source in rng.choices(SOURCES, k=rng.choice([1, 1, 3])):
        count = min(rng.randint(size // 3, size), len(source))
        start = rng.randint(0, len(source) - count)
        parts.append(source[start:start + count])
    return b''.join(parts)


def in_pieces(data, level):
    bits = rng.choice([15, 15, rng.randint(9, 15)])
    wbits = rng.choice([bits, -bits, bits + 16])
    options = {'memLevel': rng.choice([8, rng.randint(1, 9)]), 'strategy': rng.choice([0, rng.randint(0, 4)])}
    if wbits < 16 and rng.random() < 0.25:
        options['zdict'] = sample()
    c, out, at = zlib.compressobj(level, wbits=wbits, **options), [], 0
    while at < len(data):
        count = rng.choice([0, 1, 2, rng.randint(1, len(data))])
        out.append(c.compress(data[at:at + count]))
        at += count
        while rng.random() < 0.2:
            out.append(c.flush(rng.choice([0, 1, 2, 3, 5])))
        if rng.random() < 0.1:
            original, c = c, c.copy()
            original.compress(SOURCES[0][:999])
    d = zlib.decompressobj(wbits, options.get('zdict', b''))
    return d.decompress(b''.join(out) + c.flush())


for case in range(CASES):
    data, level = sample(), rng.randint(-1, 9)
    assert data == (in_pieces(data, level) if case % 2 else zlib.decompress(zlib.compress(data, level))), case

print([zlib.compress(b'', level)[:2].hex() for level in range(-1, 10)], zlib.compress(b'a', 9, 31)[:10])
print([len(zlib.compress(source)) < len(source) // 2 for source in SOURCES])

# After a full flush, a reader needs nothing that came before.
c = zlib.compressobj(wbits=-15)
c.compress(SOURCES[0][:999]), c.flush(zlib.Z_FULL_FLUSH)
print(zlib.decompress(c.compress(SOURCES[0][:999]) + c.flush(), -15) == SOURCES[0][:999])

c = zlib.compressobj(zdict=SOURCES[1][:999])
print(len(c.compress(SOURCES[1][:999]) + c.flush()) < 99)

c = zlib.compressobj()
for call in [lambda: c.flush(6), lambda: bool(c.flush()), c.flush, c.copy, lambda: c.flush(0), lambda: c.compress(b''),
             lambda: zlib.compressobj(wbits=-8), lambda: zlib.compress(b'', wbits=24), lambda: zlib.compressobj(memLevel=0)]:
    try:
        print(call())
    except (zlib.error, ValueError) as error:
        print(type(error).__name__, error)
