import codecs, csv, fnmatch, io, json, pprint, re, textwrap, unicodedata, urllib.parse, hashlib, html, shlex, difflib


def show(f, *args):
    try:
        print(ascii(f(*args)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)))


high, low = "\ud83d", chr(0xDE00)
pair = high + low
text = "a\udc80 É" + pair + "😀 z\udfff"
print(len(pair), pair == "😀", pair == "\ud83d" "\ude00", repr(text), [hex(ord(c)) for c in text], len(text * 9), ascii((text * 9)[70:75]))
print(sorted(["\ue000", high, "\ud7ff", "😀", low]), high in pair, high in "😀", text.find(low), text.rfind("\udfff"), text.count(high), "\ufffd" in text)
for name in "upper lower title swapcase casefold capitalize split isprintable isalpha isidentifier isascii splitlines expandtabs".split():
    show(getattr(text, name))
for expression in """text[::-1]; text[1::2]; list(reversed(pair)); text.strip("a\\udfff"); text.strip("a\\udffe"); text.replace(high, "-"); pair.replace("", "|")
text.center(14, low); text.rsplit(high); text.partition(low); text.zfill(12); f"{pair:>4}|{pair:.1}|{1:\\udc80<3}"; "%c%5s%.1s" % (0xD800, low, pair); format(0xDC00, "c")
text.translate({0xDC80: 0xD800, 0xDFFF: None}); str.maketrans(pair, "ab"); int(high); max(text); "AΣ\\ud800".lower()
re.findall("[\\ud800-\\udbff][\\udc00-\\udfff]", text); re.findall(r"[\\ud800-\\udfff]", text); re.sub(high, low + r"\\g<0>", text); re.search("z.", text).span(); re.escape(text); re.findall(r"\\w+", text)
re.findall("\\udc80 |" + pair, text); re.split(r"(?i)é\\ud83d", text); re.findall("\\ufffd", text); re.findall("[^\\udc80]", text)
json.dumps(text); json.dumps(text, ensure_ascii=False); json.loads(r'"\\ud800 \\ud800\\u0041 \\ud83d\\ude00 \\ude00\\ud83d"'); json.loads(b'"\\xed\\xa0\\x80"')
unicodedata.category(high); unicodedata.normalize("NFD", text); unicodedata.name(high, None); pprint.pformat([text] * 3, width=30); textwrap.wrap(text, 4)
list(csv.reader([text + "," + low])); fnmatch.fnmatchcase(pair, "??"); urllib.parse.quote(low); urllib.parse.unquote("%ff", errors="surrogateescape")
html.escape(text); shlex.split(text); codecs.encode(text, "rot13"); difflib.SequenceMatcher(None, pair, low).ratio(); eval(repr(text)) == text""".replace("\n", ";").split(";"):
    show(eval, expression.strip())
for encoding in "utf-8 utf-8-sig ascii latin-1 cp1252 utf-16 utf-16-be utf-32-le unicode_escape raw_unicode_escape".split():
    for errors in "strict ignore replace backslashreplace xmlcharrefreplace surrogateescape surrogatepass".split():
        for sample in ("a\udc80\udcffb", "\ud83d\ude00"):
            if errors != "surrogateescape" or not encoding.startswith(("utf-16", "utf-32")):
                show(sample.encode, encoding, errors)
for data, encoding in [(b"a\xff\xe2\x82", "utf-8"), (b"\xed\xa0\xbd\xed\xb8\x80", "utf-8"), (b"\x80a", "ascii"), (b"\x81", "cp1252"), (b"\x00\xd8a\x00", "utf-16-le"), (b"\x00\x00\xdc\x00", "utf-32-be"), (rb"\ud83d\ude00", "unicode_escape")]:
    for errors in ("strict", "surrogateescape", "surrogatepass"):
        show(data.decode, encoding, errors)
print(pair.encode("utf-16", "surrogatepass").decode("utf-16"))
show(print, high)
