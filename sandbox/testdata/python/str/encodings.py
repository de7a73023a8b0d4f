import codecs

codecs.register_error('mark', lambda e: (f'[{e.start}:{e.end}]', e.end))
codecs.register_error('wrong', lambda e: 1)
codecs.register_error('far', lambda e: ('', 99))


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
['aé€😀'.encode(name) for name in ('UTF8', 'utf-8-sig', 'utf-16', 'utf_16_be', 'UTF-16LE', 'utf-32', 'utf-32-be', 'unicode_escape', 'raw_unicode_escape')]
['aé€😀b'.encode('latin-1', name) for name in ('ignore', 'replace', 'xmlcharrefreplace', 'backslashreplace', 'namereplace', 'mark')]
'aéèb'.encode('ascii')
'a€'.encode('latin1')
'aĀ'.encode('windows-1252')
'€'.encode('cp1252')
'é'.encode('ascii', 'nope')
'é'.encode('ascii', 'wrong')
'é'.encode('ascii', 'far')
'é'.encode('ascii', 'surrogateescape')
'a'.encode('nope')
'a'.encode('hex')
'a'.encode(None)
'a'.encode(errors=1)
'a'.encode('a\0')
b'a'.decode('base64')
b''.decode('nope')
b'\xff'.decode()
b'a\xc3'.decode()
b'\xe2\x82'.decode()
b'\xe2\x82a'.decode()
b'\xed\xa0\x80'.decode()
b'\xf0\x9f\x98a'.decode()
b'\xc0\x80'.decode()
b'\xf4\x90'.decode()
b'\xe9'.decode('ascii')
b'\x81'.decode('cp1252')
b'\xff'.decode('utf8', 'xmlcharrefreplace')
[b'a\xf0\x9f\x98b\xff\xed\xa0\x80\xef\xbf\xbd\xe2'.decode('utf-8', name) for name in ('ignore', 'replace', 'backslashreplace', 'mark')]
b'\xef\xbb\xbfa'.decode('utf-8-sig'), b'\xef\xbb\xbfa'.decode(), b'\xfe\xff\x00a'.decode('utf-16'), b'a\x00'.decode('utf-16'), '😀'.encode('utf-32').decode('utf-32')
b'a'.decode('utf-16')
b'\x00\xd8'.decode('utf-16')
b'\x00\xdc'.decode('utf-16')
b'\x00\xd8a\x00'.decode('utf-16')
b'\xff\xff\xff\xff'.decode('utf-32-be')
b'\x00\xd8\x00\x00'.decode('utf-32')
rb'\n\x41\u00e9\U0001f600\101\N{BULLET}\\\''.decode('unicode_escape'), rb'\\u0041\u0041\n'.decode('raw_unicode_escape'), 'a\'\\\n\x7f'.encode('unicode_escape')
b'\\'.decode('unicode_escape')
rb'\x4g'.decode('unicode_escape')
rb'\U00110000'.decode('unicode_escape')
rb'\N{nope}'.decode('unicode_escape')
'Bücher.Example.'.encode('idna'), 'straße。例え'.encode('idna'), b'xn--bcher-kva.de'.decode('idna'), 'bücher'.encode('punycode'), b'bcher-kva'.decode('punycode')
'a..b'.encode('idna')
('a' * 64).encode('idna')
codecs.encode('Hello', 'rot13'), codecs.decode('6162', 'hex'), codecs.encode(b'a', 'base64'), codecs.decode(codecs.encode(b'a', 'zlib'), 'zlib'), codecs.decode('é\\n', 'unicode_escape'), codecs.encode('é'), codecs.decode(b'\xff', errors='ignore')
[codecs.lookup(name).name for name in ('UTF8', 'latin1', 'Windows-1252', 'us-ascii', 'ISO-8859-15', 'utf_16_le')], codecs.getencoder('utf8')('é'), codecs.BOM_UTF8, codecs.BOM
codecs.lookup('nope')
codecs.encode(1)
codecs.decode('a')
codecs.register_error('a', 1)
""")

import zlib

for page in ('cp1250 cp1251 cp1252 cp1253 cp1254 cp1256 cp1257 cp1258 cp874 cp037 cp437 cp850 cp852 cp866 '
             'cp855 cp858 cp860 cp862 cp863 cp865 cp1140 latin3 latin4 arabic hebrew latin6 latin7 latin8 latin10 mac-cyrillic '
             'latin2 iso8859-5 iso8859-7 latin5 latin9 koi8-r koi8-u cp1255 iso8859-11 mac-roman latin1').split():
    characters = bytes(range(256)).decode(page, 'replace')
    print(page, zlib.crc32(characters.encode()), zlib.crc32(characters.encode(page, 'replace')))
