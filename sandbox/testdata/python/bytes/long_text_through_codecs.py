import zlib

text = "".join(map(chr, range(128))) * 5 + "é✓한\ud7ff😀\udc80" + "ascii again " * 30 + "ÿ"
for encoding in "ascii latin-1 cp1252 cp437 cp037 mac-roman koi8-r utf-8 utf-16 utf-16-be utf-32 utf-32-be".split():
    for errors in "ignore", "replace", "backslashreplace":
        data = text.encode(encoding, errors)
        print(zlib.crc32(data), zlib.crc32((data + b"\xff").decode(encoding, errors).encode()), end=" ")
    try:
        text.encode(encoding)
    except UnicodeEncodeError as error:
        print(encoding, error.start, error.end)

table = {ord("a"): None, ord("s"): "é", ord("i"): "II", ord(" "): ord("_"), ord("é"): "e", 0: ""}
print(ascii(text.translate(table)[-700:]))
