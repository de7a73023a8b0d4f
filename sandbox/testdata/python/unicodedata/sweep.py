"""Every character below U+3300 and a sample of the rest. Each line is a checksum of one property."""
import unicodedata
import zlib

CODES = [*range(0x3300), *range(0x3300, 0xd800, 37), *range(0xe000, 0x32400, 37)]
PROPERTIES = {
    **{name: getattr(str, name) for name in dir(str) if name.startswith('is')},
    **{name: getattr(str, name) for name in 'lower upper title casefold swapcase __repr__'.split()},
    **{name: getattr(unicodedata, name) for name in 'category bidirectional east_asian_width combining mirrored'.split()},
    **{name: lambda c, name=name: getattr(unicodedata, name)(c, None) for name in 'name digit decimal numeric'.split()},
    'in a name': lambda c: ('a' + c).isidentifier(),
    'beside a sigma': lambda c: f'A{c}Σ {c}Σ AΣ{c}a'.lower(),
}
characters = list(map(chr, CODES))
for name, get in PROPERTIES.items():
    print(name, zlib.crc32(repr(list(map(get, characters))).encode()))
