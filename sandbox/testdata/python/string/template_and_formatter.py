import string
from string import Formatter, Template


class Percent(Template):
    delimiter = '%'
    idpattern = r'[a-z.]+'


class Angled(Template):
    pattern = r'<(?:(?P<escaped><) | (?P<named>\w+)> | (?P<braced>\b\B) | (?P<invalid>))'


class Strict(Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, '?') if isinstance(key, str) else super().get_value(key, args, kwargs)

    def check_unused_args(self, used, args, kwargs):
        if len(used) < len(args):
            raise ValueError('unused')


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
string.printable, string.hexdigits, string.octdigits, string.ascii_letters
string.capwords(' a  bC '), string.capwords('a-b', '-')
string.capwords(1)
Template('$a ${b}c $$').substitute({'a': 1, 'b': 2}, b=3)
Template('$a $ ${b').safe_substitute()
Template('$a').substitute()
Template('a\n $1').substitute()
Template('$').substitute({})
Template('$a $b $a $').get_identifiers(), Template('$').is_valid(), Template('$a').is_valid(), Template('x').template
Percent('%a.b %% $a').substitute({'a.b': 1})
Angled('<a> <<').safe_substitute(a=1)
Template()
Formatter().format('{} {:>{}} {a.real!r}', 1, 2, 3, a=4)
list(Formatter().parse('a{{{b[0]!r:>{w}}c{}'))
Formatter().get_field('0[1]', ['ab'], {})
Strict().format('{x}{0}', 1)
Strict().format('', 1)
Formatter().format('{!x}', 1)
Formatter().format('{}{0}', 1)
Formatter().format('{1}', 1)
Formatter().format('{:{:{}}}', 1, 2, 3)
list(Formatter().parse('{'))
Formatter().parse(1)
""")
