class Point:
    x = [1, {'k': 'v'}]

    def __format__(self, spec):
        return f'<{spec}>'

    def __repr__(self):
        return 'Pé'


class Default(dict):
    def __missing__(self, key):
        return key.upper()


def show(cases):
    for case in cases.strip().splitlines():
        try:
            print(case, "->", repr(eval(case)))
        except Exception as error:
            print(case, "raises", type(error).__name__, error)


show(r"""
'{} {{}} {}'.format(1, 'a'), '{1}{0}{a}'.format(1, 2, a=3), '{0.x[1][k]} {0!r} {0!a:>8} {0:a{1}b}'.format(Point(), 5), '{[0]}{.real}'.format('a', 2), '{0[:]}{0[-1]}'.format({':': 1, '-1': 2})
'{:é^{}.{}}'.format('abc', 6, 2), format('a', '05'), format('é', '>3s'), '{a}{b}'.format_map(Default(a=1))
'{'.format()
'}'.format()
'{0'.format(1)
'{0!'.format(1)
'{0!r'.format(1)
'{0!}'.format(1)
'{0!rr}'.format(1)
'{0!x}'.format(1)
'{0!é}'.format(1)
'{0:'.format(1)
'{a{}}'.format()
'{0[}'.format(1)
'{0[]}'.format(1)
'{0.}'.format(1)
'{0[0]x}'.format('a')
'{}{0}'.format(1)
'{0}{}'.format(1)
'{}{}'.format(1)
'{a}'.format()
'{"a": 1}'.format()
'{:{:{}}}'.format(1, 2, 3)
'{}'.format_map({})
'{99999999999999999999}'.format()
'{:5}'.format(None)
format('a', 'd')
format('a', '+')
format('a', ' ')
format('a', '#')
format('a', '=5')
format('a', ',')
format('a', 'z')
format('a', '.2f')
'a'.__format__(1)
'%s %r %a %5s|%-5s|%.1s %05s %%' % ('é', 'é', 'é', 'é', 'é', 'éa', 'a')
'%(a)s %(b(c))03d' % {'a': 1, 'b(c)': 2}
'%s' % {'a': 1}, '%s' % [1], 'a' % {}, 'a' % [], '%s' % ((1, 2),), '%c%c%3c' % (233, 'é', 97)
'%d %i %u %+d % d %05d %-05d| %.3d %8.3d %08.3d %ld' % (1.9, True, -3, 4, 5, -6, 7, -8, 9, 10, 10**25)
'%x %#X %#o %#08x %#.4x' % (255, 255, -8, 255, -1)
'%*d|%-*d|%*d|%.*f|%.*s' % (4, 1, 4, 1, -4, 1, 2, 1.005, -1, 'a')
'%f %.0f %#.0f %e %G %g %#g %010.2f %+.1e %05f %F' % (1, 2.5, 2, 1e100, 1e-10, 1e5, 1, -1.5, 0, float('inf'), float('nan'))
'%' % ()
'%s' % ()
'%s' % (1, 2)
'a' % 1
'a' % 'b'
'%y' % 1
'é%é' % 1
'%5%' % ()
'%5%' % 1
'%(a' % {}
'%(a)s' % 1
'%(a)s' % {}
'%(a)s %s' % {'a': 1}
'%d' % 'a'
'%i' % None
'%x' % 1.5
'%f' % 'a'
'%d' % float('nan')
'%c' % 'ab'
'%c' % 1.5
'%c' % -1
'%*d' % ('a', 1)
'%.99999999999d' % 1
'%99999999999999999999d' % 1
'%b' % 1
'a'.__rmod__(1)
b'%s %b %r %a %c%c %5s %d %.2f %x' % (b'a', bytearray(b'b'), 'é', 1, 255, b'a', b'\xff', 1, 1, 255)
b'%(a)s' % {b'a': b'x'}
bytearray(b'%d') % 1
b'%s' % 'a'
b'%c' % 256
b'%c' % 'a'
b'%f' % 'a'
b'%i' % 'a'
b'a' % b''
b'%y' % 1
""")
