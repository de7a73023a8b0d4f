import keyword
from unicodedata import *


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
[(name(c, None), category(c), bidirectional(c), east_asian_width(c), combining(c), mirrored(c)) for c in 'aé(中한\u0301א😀\n\u0378Ａ']
[(decimal(c, None), digit(c, None), numeric(c, None)) for c in '7٣²½Ⅷ万a']
lookup('bullet'), lookup('HANGUL SYLLABLE HAN'), lookup('CJK UNIFIED IDEOGRAPH-4E2D'), unidata_version
[ascii(normalize(form, 'é ﬁ ² 한 e\u0301')) for form in ('NFC', 'NFD', 'NFKC', 'NFKD')], is_normalized('NFC', 'e\u0301'), len(normalize('NFC', 'e\u0301' * 20000))
name('\0')
name('ab')
category(1)
lookup('nope')
normalize('x', 'a')
normalize('NFC', None)
digit('a')
decimal('²')
numeric('a')
keyword.kwlist, keyword.softkwlist, keyword.iskeyword('if'), keyword.iskeyword('match'), keyword.issoftkeyword('match')
""")
