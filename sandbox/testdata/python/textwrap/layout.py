from textwrap import *

TEXT = 'A well-known rule--or so. Mr. X said "stop." Then\tnon-e-mail supercalifragilistic café\xa0noir.\nEnd'


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
[wrap(TEXT, width) for width in (5, 12, 30)]
wrap(TEXT, 9, break_long_words=False, break_on_hyphens=False)
wrap(TEXT, 20, drop_whitespace=False, replace_whitespace=False, tabsize=2)
fill(TEXT, 40, fix_sentence_endings=True, initial_indent='* ', subsequent_indent='  ')
[wrap(TEXT, 14, max_lines=n) for n in (0, 1, 2, 7)]
wrap(''), wrap('  '), wrap('  a', 5), wrap('ab', 1, initial_indent='>>'), wrap('a b', float('inf'))
[shorten(TEXT, width) for width in (5, 12, 20, 200)], shorten('a  b c', width=4, placeholder='…')
shorten('aaa', 2)
shorten(None, 5)
wrap('a', 0)
wrap('a', nope=1)
wrap(1)
wrap('aaa', 2.5)
vars(TextWrapper(10, max_lines=2))
dedent('  a\n    b\n \n  c'), dedent('\ta\n  b'), dedent(' a\n \r\n b'), dedent('  '), dedent('')
dedent(1)
dedent(b'')
indent('a\n\n b\r\n', '> '), indent('a\n\n', '>', lambda line: True)
indent(None, ' ')
indent('a', 1)
""")
