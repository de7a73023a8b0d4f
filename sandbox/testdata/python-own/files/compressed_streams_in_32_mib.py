import bz2, lzma, random, zipfile, zlib


def raises(kind, words, action):
    try:
        action()
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


def with_filter(stream, fields):
    "An xz stream with other fields in its first block's header."
    header = b"\2" + fields.ljust(7, b"\0")
    return stream[:12] + header + zlib.crc32(header).to_bytes(4, "little") + stream[24:]


chain = [{"id": lzma.FILTER_LZMA2}]
short, alone = lzma.compress(b"abc"), lzma.compress(b"abc", lzma.FORMAT_ALONE)
raises(NotImplementedError, "filters", lambda: lzma.compress(b"", filters=chain))
raises(NotImplementedError, "FORMAT_RAW", lambda: lzma.decompress(b"", lzma.FORMAT_RAW, filters=chain))
raises(NotImplementedError, "BCJ", lambda: lzma.decompress(with_filter(short, b"\1\4\0\x21\1\0")))

# A dictionary of 4 GiB is refused, unless the data is known to need less.
random.seed(1)
noise, largest = random.randbytes(200_000), b"\0\x21\1\x28"
assert lzma.decompress(with_filter(short, largest)) == b"abc"
assert lzma.decompress(alone[:1] + b"\xff" * 4 + (3).to_bytes(8, "little") + alone[13:]) == b"abc"
for stream in with_filter(lzma.compress(noise), largest)[:-100], alone[:1] + b"\xff" * 4 + alone[5:]:
    raises(MemoryError, "", lambda: lzma.decompress(stream))
    raises(MemoryError, "", lambda: lzma.LZMADecompressor().decompress(stream))

# CPython drops these later streams without a word.
assert lzma.decompress(short + bytes(16) + short + bytes(4)) == b"abcabc"
raises(lzma.LZMAError, "Corrupt", lambda: lzma.decompress(short + short[:-1] + b"?"))

for module, compressor, decompressor in (lzma, lzma.LZMACompressor(), lzma.LZMADecompressor), (bz2, bz2.BZ2Compressor(), bz2.BZ2Decompressor):
    bomb = b"".join([compressor.compress(bytes(1 << 20)) for _ in range(20)]) + compressor.flush()
    assert decompressor().decompress(bomb, 5) == bytes(5)
    raises(MemoryError, "", lambda: decompressor().decompress(bomb))
    # Those that are let go of in the middle of a stream are freed.
    for _ in range(50):
        assert decompressor().decompress(bomb, 1) == b"\0"

    # Damage gives an exception, or is of no consequence.
    text = b"".join(b"%d\n" % (i * i) for i in range(300))
    stream = module.compress(text)
    for _ in range(100):
        damaged, d = bytearray(stream), decompressor()
        damaged[random.randrange(len(stream))] = random.randrange(256)
        try:
            assert d.decompress(damaged) == text or not d.eof
        except (lzma.LZMAError, OSError):
            raises((lzma.LZMAError, OSError), "", lambda: d.decompress(b""))

    # What is still open is whole whenever it is looked at.
    method = zipfile.ZIP_LZMA if module is lzma else zipfile.ZIP_BZIP2
    archive = zipfile.ZipFile("open.zip", "w", method)
    member, log = archive.open("a", "w"), module.open("open.log", "wt")
    for expected in "1", "12":
        member.write(expected[-1].encode())
        log.write(expected[-1])
        assert zipfile.ZipFile("open.zip").read("a") == module.open("open.log").read() == expected.encode()
    archive.close()
    archive = zipfile.ZipFile("open.zip")
    assert archive.getinfo("a").compress_type == method and archive.read("a") == b"12"
