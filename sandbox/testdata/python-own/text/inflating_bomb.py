import zlib

# After a full flush, a piece stands alone and can be repeated.
c = zlib.compressobj(wbits=-15)
bomb = (c.compress(bytes(1 << 20)) + c.flush(zlib.Z_FULL_FLUSH)) * 3000 + c.flush()
try:
    zlib.decompress(bomb, -15)
except MemoryError:
    pass
else:
    raise AssertionError('3 GB were inflated')
assert zlib.decompressobj(-15).decompress(bomb, 5) == bytes(5)
