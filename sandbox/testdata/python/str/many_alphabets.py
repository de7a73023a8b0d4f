import random
from zlib import crc32


def digest(results):
    return crc32(repr(results).encode())


EVERY = ''.join(map(chr, [*range(0xd800), *range(0xe000, 0x20000)]))
CASINGS = ['lower', 'upper', 'title', 'capitalize', 'casefold', 'swapcase']
for name in [*CASINGS, 'split', 'rsplit', 'splitlines']:
    print(name, digest(getattr(EVERY, name)()), digest(getattr('a'.join(EVERY), name)()))
for test in [str.isalpha, str.islower, str.isupper, str.istitle, str.isprintable, str.isspace]:
    print(test.__name__, crc32(bytes(map(test, EVERY))))

rng = random.Random(3)
ALPHABETS = ['аАбеЕѵ ', 'ΣσαΑ.ΐ ', 'aZßİıȺǆŉſé\0 ', '天気한，\u3000\u2003\xa0\x85—…a', 'ԱաႠệ😀𐐀я ', 'яя', 'я\u044e\u04cf']
for alphabet in [*ALPHABETS, ''.join(ALPHABETS)]:
    cased, cut, found = [], [], []
    for _ in range(60):
        text = ''.join(rng.choices(alphabet, k=rng.choice([1, 5, 40, 700])))
        part = ''.join(rng.choices(alphabet, k=rng.randint(1, 4)))
        start, stop = rng.randint(-50, 50), rng.choice([None, rng.randint(-50, 700)])
        cased += [getattr(text, name)() for name in CASINGS]
        cut += [text[start:stop:step] for step in (-17, -16, -3, -1, 2, 3, 16, 17)]
        cut += [text[::-1], text[::2], text.split(), text.rsplit(None, 2), text.strip(), text.split(part), text.partition(part)]
        found += [text.find(part), text.rfind(part), text.find(part, start, stop), text.count(part), part in text, text.replace(part, 'ё')]
        found += [text.encode().find(part.encode()[1:]), text.encode().split()]
    print(digest(cased), digest(cut), digest(found))
