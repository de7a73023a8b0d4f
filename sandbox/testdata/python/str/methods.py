class S(str):
    pass


class Two:
    def __index__(self):
        return 2


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
str()
str(b'a')
str(b'\xc3\xa9', 'utf8')
str(b'\xff', errors='replace')
str('a', 'utf8')
str(1, 'utf8')
str(b'', 1)
str(object=5)
str(encoding='x')
type(S('a') + 'b'), type(S('a').strip()), type(S('a')[:]), type(str(S('a'))), type(S(5)), type(S('a') * 1), type(''.join([S('a')]))
'héllo'[1], 'héllo'[-1], 'héllo'[::-1], 'héllo'[1::2], 'héllo'[3:1], 'héllo'[Two()], 'hello'[::-2], 'hé'[-10**30:10**30], 'hé'[::10**30]
'a'[1]
'a'['x']
'a'[1.0]
'a'[10**30]
'a'[::0]
'a'['x':]
'a' + 1
1 + 'a'
'a' + b''
'a' * 1.0
'a' * 'a'
None * 'a'
'a' * 10**30
'ab' * 2**62
'' * 2**62
-1 * 'a', True * 'é', 'a' * Two()
1 in 'a'
'a' < 1
'a' == b'a', S('a') == 'a', 'é' > 'z', '\U0001f600' > '\uffff', hash(S('a')) == hash('a')
'a\'b', "a'b\"", '\t\n\r\x00\x7f\x80\xa0\xadé\u2028\ufeff\U0001f600\U000e0001\\'
'héllo'.find('l'), 'héllo'.rfind('l'), 'héllo'.find('', 5), 'héllo'.find('', 6), 'héllo'.rfind('', 1, 3), 'héllo'.index('o', -2), 'héllo'.count(''), 'héllo'.count('', 3, 2)
'a'.find(1)
'a'.find()
'a'.find('a', 1, 2, 3)
'a'.find(sub='a')
'a'.find('a', 'b')
'a'.index('b')
'a'.count(None)
'a'.rindex(b'a')
'ab'.startswith(('x', 'a')), 'ab'.endswith('a', 0, 1), 'ab'.startswith('', 3), 'ab'.startswith(())
'a'.startswith(['a'])
'a'.endswith((1,))
'a'.startswith(None)
'aéa'.replace('', '-'), 'aéa'.replace('', '-', 2), 'aaa'.replace('a', 'bb', count=2), ''.replace('', 'x'), 'aaa'.replace('aa', '')
'a'.replace(1, 'a')
'a'.replace('a', None)
'a'.replace('a')
'a'.replace('a', 'b', 'c')
'ab'.removeprefix('a'), 'ab'.removesuffix('a')
'a'.removeprefix(('a',))
' a\u3000b\x1c c\xa0'.split(), ' a b  c '.split(None, 1), ' a b  c '.rsplit(None, 1), ' a '.split(maxsplit=0), 'a,,b'.split(','), 'aaa'.rsplit('aa'), ''.split(','), ''.split()
'a'.split('')
'a'.split(1)
'a'.split(',', None)
'a'.split(x=1)
'a'.split(1, 2, 3)
'a\r\nb\rc\vd\x85e\u2028f\x1f\n\n'.splitlines(), 'a\r\nb'.splitlines(keepends=True)
'a=b=c'.partition('='), 'a=b=c'.rpartition('='), 'a'.partition('='), 'a'.rpartition('=')
'a'.partition('')
'a'.partition(None)
'a'.partition()
'\u2003a\x1f'.strip(), 'éaèé'.strip('é'), 'xxa'.lstrip('x'), 'axx'.rstrip('x'), 'a'.strip('')
'a'.strip(1)
'a'.lstrip(chars='a')
'a'.strip('a', 'b')
','.join('aé'), ','.join(c for c in 'ab'), ','.join({'a': 1}), ','.join([])
','.join(1)
','.join(None)
','.join(['a', 1])
','.join([None])
','.join([b'a'])
','.join('a', 'b')
'é'.center(4, '*'), 'ab'.center(5), 'a'.ljust(3, 'é'), 'a'.rjust(-1), '-é'.zfill(4), ''.zfill(2), '+'.zfill(2)
'a'.center(3, 'ab')
'a'.center(3, 1)
'a'.ljust('a')
'a'.ljust(10**30)
'a'.zfill(1.0)
'é\tb\n\tc\r12\t'.expandtabs(4), 'a\tb'.expandtabs(0), 'a\t'.expandtabs(tabsize=-1)
'a'.expandtabs(2**40)
'ßǆŉﬁ'.upper(), 'İΣ ΑΣ ΑΣ.Α Α.Σ'.lower(), 'ßẞΣςᏸ'.casefold(), "ǆa they're ﬁn 3rd".title(), 'ǆΑΣ'.capitalize(), 'aΑΣßǅ'.swapcase()
'a'.lower(1)
[name for name in dir(str) if name.startswith('is') and getattr('', name)()]
[[name[2:] for name in dir(str) if name.startswith('is') and getattr(s, name)()] for s in ('a1', 'A b', 'Ab Cd', '²', '½', '五', '٣', 'ǅ', 'ª', '_x', '\x1c', '·')]
str.maketrans('ab', 'xé', 'c'), str.maketrans({'a': None, 98: 'zz'})
'abcé'.translate({97: 'xx', 98: None, 233: 101}), 'abc'.translate('x' * 98)
'a'.translate({97: 1.5})
'a'.translate({97: -1})
'a'.translate(1)
str.maketrans('a')
str.maketrans('a', 'bc')
str.maketrans(1, 'a')
str.maketrans('a', 1)
str.maketrans({'ab': 1})
str.maketrans({1.5: 1})
'a'.__getnewargs__()
str.lower(1)
sorted(name for name in dir(str) if name[0] != '_')
""")
