import gettext
import io
import struct

entries = {
    "": "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=3; "
        "plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n",
    "file\0files": "plik\0pliki\0plików",
    "menu\x04Open": "Otwórz",
}
texts = [text.encode() for text in [*entries, *entries.values()]]
table, offset = b"", 28 + 8 * len(texts)
for text in texts:
    table += struct.pack("<II", len(text), offset)
    offset += len(text) + 1
header = struct.pack("<7I", 0x950412DE, 0, len(entries), 28, 28 + 8 * len(entries), 0, 0)
polish = gettext.GNUTranslations(io.BytesIO(header + table + b"\0".join(texts) + b"\0"))
print([polish.ngettext("file", "files", n) for n in (1, 2, 5, 12, 22)], polish.pgettext("menu", "Open"), polish.gettext("Open"))
print(polish.charset(), gettext.gettext("as it is"), gettext.ngettext("one", "many", 0))
for attempt in (lambda: gettext.translation("missing"), lambda: gettext.c2py("n +"), lambda: gettext.GNUTranslations(io.BytesIO(b"nope"))):
    try:
        attempt()
    except (OSError, ValueError) as error:
        print(type(error).__name__, error)
