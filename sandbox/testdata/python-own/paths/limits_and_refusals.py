import calendar, configparser, copy, datetime, glob, ipaddress, os, pathlib, tempfile, time, zoneinfo
import xml.etree.ElementTree as ET


def raises(kind, words, cases):
    for case in cases.strip().splitlines():
        try:
            eval(case.strip())
        except kind as error:
            assert words in str(error), (case, error)
        else:
            raise AssertionError(case)


assert dict(os.environ) == {} and os.getenv("PATH") is None and os.path.expandvars("$HOME") == "$HOME"
assert time.tzname == ("UTC", "UTC") and zoneinfo.TZPATH == ()

raises(PermissionError, "outside the sandbox boundary", """
    os.system('true')
    os.listdir('.')
    os.walk('.')
    os.getcwd()
    os.path.exists('a')
    os.path.realpath('/a')
    os.path.abspath('a')
    os.path.relpath('/a')
    os.path.relpath('a', '../b')
    os.path.expanduser('~')
    pathlib.Path('a').is_file()
    pathlib.Path('a').read_text()
    pathlib.Path('a').glob('*')
    pathlib.Path('a').absolute()
    pathlib.Path.cwd()
    pathlib.Path.home()
    open('a')
    glob.glob('*')
    tempfile.mkdtemp()
    configparser.ConfigParser().read('setup.cfg')
    ET.parse('a.xml')
    ET.ElementTree(ET.Element('a')).write('a.xml')
""")

raises(zoneinfo.ZoneInfoNotFoundError, "No time zone", """
    zoneinfo.ZoneInfo('localtime')
    zoneinfo.ZoneInfo('Europe')
""")

raises(NotImplementedError, "not supported", """
    calendar.LocaleHTMLCalendar
    ET.canonicalize
    ET.fromstring('<!DOCTYPE a [<!ENTITY x "<b/>">]><a>&x;</a>')
    ET.fromstring('<!DOCTYPE a [<!ATTLIST a b CDATA "1">]><a/>')
    ipaddress.ip_network('fe80::%1/64')
    time.strptime('a' * 5000, 'a' * 5000)
""")

ring = ET.Element("a")
ring.append(ring)
raises(RecursionError, "depth", """
    ET.fromstring('<a>' * 10**6)
    ET.tostring(ring)
    ET.indent(ring)
    list(ring.iter())
    ring.findall('.//b')
    copy.deepcopy(ring)
""")

raises(MemoryError, "", """
    datetime.date.min.strftime('%9999999999Y')
    time.strftime('%9999999999a')
    calendar.month(2024, 1, 2**31 - 1)
    calendar.calendar(2024, c=2**31 - 1, m=2**31 - 1)
    ET.indent(ring, level=10**10)
    os.urandom(10**10)
""")

laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
raises(ET.ParseError, "amplification", """
    ET.fromstring('<!DOCTYPE a [<!ENTITY e0 "' + 'ha' * 500 + '">' + laughs + ']><a>&e12;</a>')
""")
