import io

import yaml

for text in [
    "", "# only a comment", "---\n...", "a: 1\nb: [x, {c: d}, 'q', \"\\t\\u00e9\"]\nc:\n- 1\n-\n  - 2\n", "on: push\nno: ~\ny: n\nempty:",
    "[010, 0o10, 0x_1F, 0b11, 1_000, 1:30, 1e3, 1.0e+3, 1.e-2, .5, -.5, -.inf, 1:30.5, 08, +1, 3.10]",
    "[2020-01-02, 2020-1-2, 2020-01-02 03:04:05.6, 2020-01-02T03:04:05Z, 2020-01-02t03:04:05 -5:30]", "2020-13-01",
    "[!!str 1, !!int '2', !!float 3, !!binary aGk=, !!set {a}, !!omap [a: 1], !!pairs [a: 1, a: 2], !!null x, !!bool Yes]",
    "a: |\n  one\n   two\n\nb: >-\n  one\n  two\n\n  three\nc: |+\n  kept\n\nd: plain\n  continued\n",
    "base: &b {x: 1, y: 2}\nmore: &m {y: 3, z: 4}\nall:\n  w: 0\n  <<: [*b, *m]\n  x: 9\n", "<<: 1", "<<: [1]", "&a [*a]", "&a {<<: *a, b: 1}",
    "? [a]\n: 1", "{a: 1, a: 2}", "a: b: c", "a: 'open", "a:\n\t- b", "a: @b", "a: *nowhere", "a: !Ref b", "a: 1\n---\nb: 2", "a: \x07", "- =",
    "!!python/tuple [1]", "!!python/object/apply:os.getcwd []", "%YAML 1.1\n%TAG !e! tag:yaml.org,2002:\n--- !e!str 1", "\ufeffa: 1\r\nb: 2\r\n",
    "a: [\n1,\n2\n]", "a:\n  b: [\n  1\n  ]", "a:\n  b: {\n    c: 1\n}", "a:\n  b: 'one\ntwo'", "[a:b, http://x.y/z, {c:d}, {e}]", "a: ${{ b.c }}", "a: {{ b }}",
    "a: b # c\nd: e#f", "a: [b,]", "a: \"\\/ \\_\"", "a: |\n\n  b", "a: |\n \tb", "a: |-\n  b\n  ", "a: &x 1",
    b"a: \xc3\xa9", "a: é".encode("utf-16"), io.StringIO("k: [1]"), io.StringIO("a: b: c"), "x: " + "long " * 12 + ": " + "tail " * 12,
]:
    try:
        print(yaml.safe_load(text))
    except (yaml.YAMLError, ValueError) as error:
        print(type(error).__module__, type(error).__name__, error)

# The parser words these in its own way.
for text in ["a: 1\n b: 2", "a:\n  b: 1\n c: 2", "- a\nb: 1", "a: [1, 2\nb: 3", "a: {b: 1", "a: 1\nb\nc: 2", "a: 1\n- b", "a: ]"]:
    try:
        yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        print(type(error).__name__, error.context, error.problem_mark.line, error.problem_mark.column)

print(list(yaml.safe_load_all("a\n---\n---\n- b\n...\n---\nc: 1")), yaml.load("a: [1, yes]", yaml.BaseLoader))
documents = yaml.safe_load_all("a: 1\n---\n[")
print(next(documents))
root = yaml.compose("a:\n  - 'é'\n  - {b: c}")
print(root, [(n.start_mark.line, n.start_mark.column, n.start_mark.index) for n in root.value[0][1].value], yaml.serialize(root))
print(yaml.full_load("[!!python/tuple [1], !!python/complex 1+2j, !!python/name:len '']"))
