import fnmatch


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


names = ["a.py", "A.PY", "dir/b.py", ".hidden", "é", "a\nb", "[", "]", "-", "!", "^", "\\", ""]
for pattern in ["*.py", "*", "?", "**a*.*y", "a?b", "[a-z]*", "[!a-z]", "[]]", "[!]]", "[", "[]", "[!]", "[a-]", "[-a]", "[z-a]", "[!z-a]", "[^a]", "[[]", "[\\]", "[a&|~]", ""]:
    print(repr(pattern), fnmatch.filter(names, pattern), fnmatch.translate(pattern))
for name, pattern in [("a.py", "*.PY"), (b"a\xff", b"a?"), ("a", b"a"), (b"a", "a"), (None, "a"), ("a", None)]:
    show(lambda: fnmatch.fnmatch(name, pattern))
    show(lambda: fnmatch.fnmatchcase(name, pattern))
print(fnmatch.fnmatchcase("a" * 200, "*a" * 30 + "b"))
