import io
import zlib

NAMES = "shift_jis cp932 euc_jp gbk gb2312 gb18030 big5 cp950 euc_kr cp949".split()


def is_private(text):
    return any("\ue000" <= c <= "\ue864" for c in text)


# Every pair is read, and every character written, but for those that the sandbox leaves out.
for name in NAMES:
    pairs = [bytes([lead, trail]) for lead in range(0x80, 0x100) for trail in range(0x3F, 0x100)]
    letters = [chr(point) for point in range(0x10000)]
    if name == "euc_jp":
        pairs += [b"\x8f" + pair for pair in pairs]
    elif name in ("big5", "cp950"):
        pairs = [pair for pair in pairs if pair[0] not in (0xC6, 0xC7)]
        letters = [c for c in letters if not ("\u0400" <= c <= "\u0451" or "\u2460" <= c <= "\u247d" or "\u3005" <= c <= "\u30fe")]
    elif name == "euc_kr":
        pairs.remove(b"\xa4\xd4")
        letters = [c for c in letters if not "가" <= c <= "힣"] + ["한", "글"]
    elif name == "gb18030":
        letters = [c for c in letters if not is_private(c)] + ["\U00010000", "\U0010ffff"]
        pairs = [c.encode(name, "ignore") for c in letters] + [b"\x80", b"\xff\xff", b"\x81\x30", b"\x85\x30\x81\x30", b"\xe4\x30\x81\x30"]
    read, written = b"\n".join(pairs).decode(name, "backslashreplace"), "".join(letters).encode(name, "replace")
    print(name, len(read), zlib.crc32(read.encode()), len(written), zlib.crc32(written))

for name in NAMES:
    text = "日本 a\n" * 3000
    data = text.encode(name)
    stream = io.TextIOWrapper(io.BytesIO(data), name)
    print(stream.readline() == text[:5], stream.tell(), "".join(stream) == text[5:])
    for call in lambda: data[:3].decode(name), lambda: b"a\x81\x20".decode(name), lambda: "a\ud800\ud800".encode(name):
        try:
            call()
        except UnicodeError as error:
            print(error)
print(["日".encode(alias) for alias in ("Shift-JIS", "SJIS", "EUC-JP", "cp936", "ks_c_5601-1987", "windows-31j")])
