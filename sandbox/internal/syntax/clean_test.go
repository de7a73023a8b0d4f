package syntax

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClean(t *testing.T) {
	for source, want := range map[string]string{
		"\ufeffa\r\nb\r\n":                      "a\nb\n",
		"\n```python\na\n```\n\n":               "a\n",
		"```\n\na```":                           "\na",
		"~~~Python3 title=x\na\n~~~":            "a\n",
		"```py\na\n":                            "a\n",
		"  ```py\r\n  if a:\r\n    b\r\n  ```":  "if a:\n  b\n",
		"````\na = '''\n```\n'''\n````":         "a = '''\n```\n'''\n",
		"\n# note\n\tif a:\n\n\t\tb\n":          "\n# note\nif a:\n\n\tb\n",
		"  a = [\n1,\n  ]\n":                    "a = [\n1,\n]\n",
		"  a = '''\n   b\n\n  c'''\n  d":        "a = '''\n b\n\nc'''\nd",
		"  a = '''\n   b\nc'''\n  d":            "a = '''\n   b\nc'''\nd",
		"  a = f'''\n   b{c}\n{d}\n  '''\n  e":  "a = f'''\n   b{c}\n{d}\n  '''\ne",
		"  a = (\n  b = 'unterminated\n  c = 1": "a = (\nb = 'unterminated\nc = 1",
	} {
		assert.Equal(t, want, Clean(source), source)
	}
}

func TestCleanLeavesTheRest(t *testing.T) {
	for _, source := range []string{
		"", "a = '''\n```\n  b\n```'''", "  a\nb", "    a\n  b", "a\n  b", "~~~x", "```print(1)\n```", "```import a\n```", "```py a```",
	} {
		assert.Equal(t, source, Clean(source))
	}
}

func TestIsIncomplete(t *testing.T) {
	for _, source := range []string{
		"f(1,\n", "[\n\n", "'''a\n\n", "f'''{a\n", "f'''a\n", "'a\\\n", "a + \\\n", "@d\n", "if a:\n", "if a: b\n",
		"def f():\n  a\n", "  for a in b:\n    c\n", "try:\n  a\n", "match a:\n  case 1: b\n", "if a = 1:\n  b\n",
		"a\nwhile b:\n  c\n\n  d\n", "```python\n", "```python\na\n\n",
	} {
		assert.True(t, IsIncomplete(source), source)
	}
	for _, source := range []string{
		"", "\n", "# note:\n", "a\n", "  a\n", "f(1,\n2)\n", "a +\n", "'a\n", "(]\n", "match = 1\n", "if a:\n\n",
		"if a:\n  b\n\n", "if a:\n  b\n  \n", "if a:\n  b\nc\n", "```python\nif a:\n  b\n```\n",
	} {
		assert.False(t, IsIncomplete(source), source)
	}
}
