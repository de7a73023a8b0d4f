import io
from shlex import *


def tokens(text, settings={}, **options):
    lexer = shlex(text, **options)
    vars(lexer).update(settings)
    return list(lexer), lexer.lineno


def stacked():
    lexer = shlex('a b')
    lexer.push_token('first')
    lexer.push_source(io.StringIO('inner'), 'name')
    return lexer.error_leader(), list(lexer), lexer.get_token()


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
split('a "b c"d \'\' e\\ f "\\"\\x" #g'), split('a#b\nc', comments=True), split('a "b c"d e\\ f', posix=False), split('')
split('"a')
split('a\\')
split(None)
split(1)
quote(''), quote('a/b-1'), quote("it's"), quote('é'), join(['a b', 'c'])
quote(1)
tokens('a.b=c # x\n"d e"f')
tokens('a&&b >c;(d) ~/e*', posix=True, punctuation_chars=True)
tokens('a,b c', {'whitespace': ',', 'whitespace_split': True}, posix=True)
stacked()
""")
