package sandbox

import (
	"testing"
	"time"
)

// Each of these takes a fraction of a second, and would take many minutes if a round read all its data.
func TestLoopsThatAreLinearInCPythonAreLinear(t *testing.T) {
	for name, source := range map[string]string{
		"append, and read the end":    "s = 'é' * 10**7\nfor _ in range(10**5):\n    s += 'é word'\n    s[-1]",
		"append, and read the middle": "s = 'é' * 10**7\nfor _ in range(10**5):\n    s += 'é word'\n    s[len(s) // 2]",
		"consume by slices":           "s = 'é word' * 10**7\nfor _ in range(10**5):\n    s[0], s[100], s.find('w', 70)\n    s = s[5:]",
		"rfind within bounds":         "s = 'é word\\n' * 10**7\nfor i in range(10**5):\n    s.rfind('\\n', 0, len(s) // 2 + i)",
		"isascii":                     "s = 'a' * 10**8\nfor _ in range(10**5):\n    s.isascii()",
		"match at a position":         "s = 'é word\\n' * 10**7\np = re.compile('w')\nfor i in range(10**5):\n    p.search(s, 500 * i).end()",
		"match in a bytearray":        "b = bytearray(b'word ' * 10**7)\np = re.compile(b'w')\nfor i in range(10**5):\n    p.search(b, i).group()",
		"seek in a StringIO":          "import io\nf = io.StringIO('é word' * 10**7)\nfor i in range(10**5):\n    f.seek(3 * 10**7 + i)\n    f.read(3)",
		"a long key of bytes":         "b = b'word ' * 10**7\nd = {b: 1}\nfor _ in range(10**5):\n    d[b]",
		"a BytesIO of long bytes":     "import io\nb = b'word ' * 10**7\nfor _ in range(10**5):\n    io.BytesIO(b).getvalue()",
		"results that are an operand": "s = 'word ' * 10**7\nb, t = s.encode(), (0,) * 10**6\n" +
			"for _ in range(10**5):\n    '%s' % s, '{}'.format(s), s.replace('w', '', 0), b''.join([b]), () + t",
		"format by many names":  "d = {f'k{i}': i for i in range(5 * 10**5)}\nassert ('{k499999}' * 5 * 10**5).format(**d)[:6] == '499999'",
		"delete from the front": "q = [0] * 5 * 10**6\nfor _ in range(2 * 10**5):\n    del q[:10]",
		"find the first element": "import xml.etree.ElementTree as ET\nr = ET.fromstring('<r>' + '<t><f/></t>' * 10**5 + '</r>')\n" +
			"for _ in range(10**5):\n    r.find('t'), r.findtext('.//f'), next(r.iterfind('t/f'))",
	} {
		t.Run(name, func(t *testing.T) {
			valueOf(t, open(t, Config{Limits: Limits{Timeout: time.Minute}}), source+"\n'done'")
		})
	}
}
