import collections, io, json


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for text in ['{"a": [1, 2.0, -0, -0.0, 1E3, 1e999, true, false, null], "a": {}, "": []}', " 12345678901234567890123 ", "[NaN, -Infinity]",
             r'"\u00e9\ud83d\ude00\/\b\f\n\r\t\"\\"', "", " ", "[", "[1", "[1,", "[1,]", "[1 2]", "{", '{"a"', '{"a":', '{"a":1', '{"a":1,',
             '{"a":1 , }', "{'a':1}", '{"a" 1}', '"abc', '"a\\', '"a\nb"', r'"\q"', r'"\u12"', r'"\u12g4"', r'"\u1234', r'"\u+123"', "01", "1.", "1e", "-",
             "+1", ".5", "nul", "None", "1 2", '["é",\n "ü" x]', "\ufeff{}", "[\x00]", "1" * 5000, b'{"a": "\xc3\xa9"}', b"\xef\xbb\xbf1", b"\xff",
             bytearray(b"[]"), "[1]".encode("utf-16"), "[1]".encode("utf-32-be"), None, {}]:
    show(lambda: json.loads(text))
try:
    json.loads('{\n"é": }')
except json.decoder.JSONDecodeError as error:
    print(error.msg, error.pos, error.lineno, error.colno, repr(error.doc), error.args, isinstance(error, ValueError), type(error))
print(json.JSONDecodeError("Bad", "a\nbc", 3))


class Tagged(json.JSONDecoder):
    def __init__(self, **options):
        super().__init__(object_hook=self.tag, **options)

    def tag(self, members):
        return "object", members


text = '{"a": {"b": 1.50, "b": 7}, "c": NaN}'
for options in [{"object_hook": sorted}, {"object_pairs_hook": list, "object_hook": len}, {"object_pairs_hook": collections.OrderedDict},
                {"parse_float": str, "parse_int": float, "parse_constant": len}, {"cls": Tagged}, {"cls": Tagged, "parse_int": str}, {"other": 1}]:
    show(lambda: json.loads(text, **options))
show(lambda: json.loads('"a\tb"', strict=False))
show(lambda: json.load(io.StringIO("[1]")))
show(lambda: json.load("[1]"))
decoder = json.JSONDecoder()
for start in [0, 1, 2, 7, 8, 99, -1]:
    show(lambda: decoder.raw_decode('é ["ü"] 12x', start))
show(lambda: decoder.decode(" [1] x"))
show(lambda: decoder.decode(b"1"))
show(lambda: json.decoder.scanstring('"é\\n" x', 1))
