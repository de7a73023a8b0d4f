import io, tomllib


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


text = '''
zebra = 1_000 # a comment with "quotes" and {
"quoted.key" = 'lit\\eral'
dotted.z.y = [0x1f, 0o7, 0b1, -0, true]
1.5 = +1_0.50
dotted.a = [[{ z = 1, a.q = 2e3, b = [{}, { y = 1, x = { k = -inf } }] }], { a = 1, z = 2 },
  # inside
]
long = """
one\\
   two \\u00e9 "" """""
raw = \'\'\'a\r\nb\'\'\'
"" = { "" = 1, b = 2 }

[tool.z]
b = 1
[[item]]
z = 1
a = 2
[item.sub]
k = "v"
[[item]]
a = 3
z = 4
[[item.parts]]
[tool]
m = 0.1
'''
show(lambda: tomllib.loads(text))
show(lambda: tomllib.loads(text, parse_float=str))
show(lambda: tomllib.loads("a = 1.0", parse_float=list))
show(lambda: tomllib.load(io.BytesIO("a = 'é'".encode())))
show(lambda: tomllib.load(io.StringIO("a = 1")))
show(lambda: tomllib.loads(b"a = 1"))
show(lambda: tomllib.loads(""))
for bad in ["a", "a =", "a = 1 b = 2", "a = 1\na = 2", "a.b = 1\na = 2", "[a]\n[a]", "a.b = 1\n[a]", "[a.b]\n[a]\nb.c = 1", "a = {}\n[a.b]", "a = {b = 1}\na.c = 2",
            "a = []\n[[a]]", "[[a]]\n[a]", "a = {b = 1,}", "a = {\nb = 1}", "a = {b = 1\n}", 'a = "\\e"', 'a = "\\x41"', "a = 07:30", "a = 01", 'a = "open', "[a", "a = [1",
            "\ufeffa = 1", "a = 2026-02-30", "a = True", "= 1", "a = [1]\na = [2]"]:
    try:
        print(repr(bad), tomllib.loads(bad))
    except tomllib.TOMLDecodeError as error:
        print(repr(bad), isinstance(error, ValueError), "(at " in str(error))
