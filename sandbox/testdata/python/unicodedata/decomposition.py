import unicodedata, zlib

print([unicodedata.decomposition(c) for c in "aéﬁ½ǖ한\u00a0\U0002f800"])
print(zlib.crc32("|".join(unicodedata.decomposition(chr(code)) for code in range(0xD800)).encode()))
