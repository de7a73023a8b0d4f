"""Seeded random inputs. Each line is a checksum of many results: set VERBOSE to find one that differs."""
import base64
import binascii
import shlex
import textwrap
from html.parser import HTMLParser
import zlib

VERBOSE = False
COUNT = 400
state = 1


def pick(choices):
    global state
    state = (state * 48271) % 2147483647
    return choices[state % len(choices)]


def text(pieces, most):
    return ''.join([pick(pieces) for _ in range(pick(range(most + 1)))])


def check(name, function, arguments):
    total = 0
    for _ in range(COUNT):
        given = arguments()
        try:
            result = function(*given)
        except Exception as error:
            result = type(error).__name__, str(error)
        total = zlib.crc32(repr(result).encode(), total)
        if VERBOSE:
            print(name, given, repr(result))
    print(name, total)


LETTERS = ['a', 'b', 'A', 'é', 'Σ', '😀', ' ', '\t', '\n', '\r', '\x85', "'", '.', '1']
BOUNDS = [None, *range(-7, 8), 40]
for convert in (str, str.encode, lambda s: bytearray(s, 'utf-8')):
    def word(most):
        return convert(text(LETTERS[:4], most))

    check('search', lambda s, name, *a: getattr(s, name)(*a), lambda: (
        word(7), pick(['find', 'rfind', 'index', 'count', 'startswith', 'endswith']), word(2), pick(BOUNDS), pick(BOUNDS)))
    check('slice', lambda s, *a: s[slice(*a)], lambda: (word(50), pick(BOUNDS), pick(BOUNDS), pick(BOUNDS)))
    check('split', lambda s, *a: (s.split(*a), s.rsplit(*a), s.strip(a[0]), s.splitlines(a[1])), lambda: (
        convert(text(LETTERS, 12)), pick([None, word(2)]), pick([-1, 0, 1, 2, 9])))
    check('replace', lambda s, *a: s.replace(*a), lambda: (word(7), word(2), word(2), pick(range(-1, 4))))
    check('case', lambda s: (s.lower(), s.title(), s.swapcase(), s.capitalize(), s.istitle(), s.isupper(), s.expandtabs(3)),
          lambda: (convert(text(LETTERS, 6)),))
    check('percent', lambda f, a: f % a, lambda: (
        convert('%' + text([*'-+ #0*.l', '5', '.2'], 3) + pick('sdrxXoefgc%')), pick([-7, 65, 1.5, word(3), (3, 40), (-6, 2, 0.5)])))

check('format', lambda f: f.format('ab', [3], a={'a': 2}), lambda: (text([*'{{}}01a:!r[].>5', '{}', '{0', '{a[a]}'], 6),))
check('decode', bytes.decode, lambda: (
    text('a\0\x80\x90\xa0\xc2\xd8\xdc\xe0\xed\xf0\xf4\xfe\xff', 7).encode('latin-1'),
    pick(['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-be', 'utf-32']), pick(['strict', 'replace'])))
check('base64', lambda s, strict: binascii.a2b_base64(s, strict_mode=strict), lambda: (text('abZ==\n', 9), pick([True, False])))
check('base32', base64.b32decode, lambda: (''.join([pick('AB7C2DEF1=') for _ in range(pick(range(9)))]).ljust(8, '='),))
check('base85', lambda s: (base64.b85decode(s), base64.a85decode(s)), lambda: (text('!09Aasuz', 11),))
check('ascii85', lambda s, width, adobe, pad: base64.a85encode(s, wrapcol=width, adobe=adobe, pad=pad, foldspaces=True), lambda: (
    text(['\0', '\0\0\0', '    ', 'a'], 5).encode(), pick(range(7)), pick([True, False]), pick([True, False])))

check('wrap', lambda s, options: textwrap.wrap(s, **options), lambda: (
    text(['a', 'bc', 'é', '1', '-', '-', '--', ' ', ' ', '.', '\n', '\xa0', '_'], 18),
    {'width': pick(range(1, 12)), 'max_lines': pick([None, None, 1, 2]), 'placeholder': pick([' ~', '']), 'subsequent_indent': pick(['', '>']),
     **{name: pick([True, True, False]) for name in ('break_long_words', 'break_on_hyphens', 'drop_whitespace', 'fix_sentence_endings')}}))
check('dedent', textwrap.dedent, lambda: (text([' ', '  ', '\t', '\n', '\n ', 'a', '\r'], 10),))


def lex(command, posix, punctuation, on_spaces):
    lexer = shlex.shlex(command, posix=posix, punctuation_chars=punctuation)
    lexer.whitespace_split = on_spaces
    return list(lexer), lexer.lineno


SHELL = [*'ab  \n\\#;&-é"\'', '"a b"', "''"]
check('words', shlex.split, lambda: (text(SHELL, 8), pick([True, False]), pick([True, False])))
check('tokens', lex, lambda: (text(SHELL, 8), pick([True, False]), pick([True, False]), pick([True, False])))


def parse(first, second, convert):
    parser, events = HTMLParser(convert_charrefs=convert), []
    for hook in 'starttag endtag data comment decl pi charref entityref'.split():
        setattr(parser, 'handle_' + hook, lambda *args, hook=hook: events.append((hook, args, parser.getpos())))
    parser.feed(first)
    parser.feed(second)
    parser.close()
    return events


MARKUP = [*'<>>/="\' \n&;#aB1-', '<a', '<a ', ' b=', '</', '<!--', '-->', '<!', '<?', '&lt', '&#65', '<style>', '</style>']
check('html', parse, lambda: (text(MARKUP, 9), text(MARKUP, 3), pick([True, False])))
