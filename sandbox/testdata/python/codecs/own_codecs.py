import codecs
import io


class Upper(codecs.Codec):
    def encode(self, input, errors="strict"):
        return input.upper().encode(), len(input)

    def decode(self, input, errors="strict"):
        return bytes(input).decode().lower(), len(input)


class Writer(Upper, codecs.StreamWriter):
    pass


class Reader(Upper, codecs.StreamReader):
    pass


class Pairs(codecs.BufferedIncrementalDecoder):
    def _buffer_decode(self, data, errors, final):
        used = len(data) // 2 * 2
        return data[:used].hex(), used


def search(name):
    if name == "shout_case":
        return codecs.CodecInfo(Upper().encode, Upper().decode, Reader, Writer, incrementaldecoder=Pairs, name="shout")


codecs.register(search)
print("abc".encode("Shout-Case"), b"ABC".decode("shout_case"), codecs.encode("x", "shout case"), codecs.lookup("shout-case").name)
stream = io.BytesIO()
codecs.getwriter("shout_case")(stream).writelines(["a\n", "b"])
stream.seek(0)
print(stream.getvalue(), list(codecs.getreader("shout_case")(stream)), list(codecs.iterdecode([b"a", b"bc", b"d"], "shout_case")))
codecs.unregister(search)
try:
    "abc".encode("shout_case")
except LookupError as error:
    print(error)

encode, decode, reader, writer = codecs.lookup("utf8")
print(encode("é"), decode(b"\xc3\xa9"), codecs.lookup("utf8") is codecs.lookup("utf8"))
for cut in b"a\xe2\x82", b"a\xf0\x9f\x98", b"a\xc3\xa9":
    print(codecs.utf_8_decode(cut), codecs.utf_8_decode(cut, "replace", True))
print(codecs.utf_16_le_decode(b"a\0=\xd8\0"), codecs.utf_16_be_decode(b"\0a\xd8="), codecs.latin_1_encode("é"))
print(codecs.escape_decode(rb"a\n\x41\101"), codecs.escape_encode(b"a'\"\n\xff"))
table = "ab" + "\ufffe" * 254
print(codecs.charmap_decode(b"\1\0\7", "replace", table), codecs.charmap_encode("bac", "ignore", codecs.charmap_build(table)))
error = UnicodeEncodeError("ascii", "aé", 1, 2, "no")
print([codecs.lookup_error(name)(error) for name in ("ignore", "replace", "xmlcharrefreplace", "backslashreplace", "namereplace")])
