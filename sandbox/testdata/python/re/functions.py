import re


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


m = re.compile(r"(?P<word>\w+) (?P<none>x)?(\d+)").search("- été 42!", 1, 8)
print(m, m[0], m["word"], m.group(1, "none", 3), m.groups(), m.groups(""), m.groupdict(), m.groupdict(0), m.regs)
print(m.span(), m.start("none"), m.end(3), m.pos, m.endpos, m.lastindex, m.lastgroup, m.string, m.re, m.expand(r"\3-\g<word>\2\n"))
print(m.re.pattern, m.re.flags, m.re.groups, m.re.groupindex, re.compile("a").groupindex, re.Pattern[str], re.Match, type(m.re))
for key in [4, -1, "other", 1.0, None, [], 10**30, True]:
    show(lambda: m.group(key))
for pattern in ["", r"\b", "x*", "|x", "x|", "(x)|(b)", "x*?", "(?=x)", "$", "(?m)^", r"(\s)+"]:
    text = "axxb \nx\n"
    print(re.findall(pattern, text), re.split(pattern, text), re.subn(pattern, "-", text), [m.span() for m in re.finditer(pattern, text)])
for count in [1, 2, 0, -1]:
    print(re.sub("a", "b", "aaa", count=count), re.split("(,)", "a,b,c", maxsplit=count))
for template in [r"\0\07\101\1\g<0>\g<01>\\\-\é", r"\2", r"\11", r"\g<n>", r"\g<other>", r"\g", r"\g<", r"\g<>", r"\g<1", r"\g<-1>", r"\d", "\\", r"\400", b"x", 1,
                 None, lambda m: None, lambda m: 1, lambda m: re.sub("a", "[a]", m[0] * 2), str]:
    show(lambda: re.sub("(?P<n>a)", template, "bab a"))
show(lambda: re.sub(rb"(\xe9)\w", rb"\1\1\377", b"\xe9a\xe9\xe9"))
show(lambda: re.findall(rb"(?i)\b[a\xe0]+", bytearray(b"A\xe0\xc0a")))
for call in [lambda: re.match("a", b"a"), lambda: re.match(b"a", "a"), lambda: re.match("a", None), lambda: re.compile(None),
             lambda: re.compile([]), lambda: re.compile(m.re, re.I), lambda: re.compile("a", "i"), lambda: re.match("a"),
             lambda: m.re.match("a", None), lambda: m.re.search(), lambda: re.Pattern(), lambda: len(m), lambda: re.escape(1)]:
    show(call)
print(re.escape("a.b-c_d é\n#&~/!"), re.escape(b"a+\xff"), re.compile("a") is re.compile("a"), re.purge(), re.compile(m.re) is m.re)
print(re.compile("a", re.I) == re.compile("a", 2), re.compile("a") != re.compile("b"), len({re.compile("a"), re.compile("a")}))
print(re.compile("(?s)a", re.A | re.X), re.compile(b"a"), re.compile("a" * 300), re.match(".*", "b" * 80))
p = re.compile(r"^a|\bb|(?<=c)d|e$")
print(p.search("xa", 1), p.search("xb", 1), p.match("cd", 1), p.search("ex", 0, 1), p.search("a", -5, 99), p.search("a", 1, 0))
stepper = re.compile(r"\d|").scanner("1a")
print(stepper.match(), stepper.match(), stepper.match(), stepper.search())
scanner = re.Scanner([(r"\d+", lambda s, token: int(token)), (r"[a-z]+", "word"), (r"\s+", None)])
print(scanner.scan("12 ab 3 ?!"))
for flag in [re.I, re.S | re.A | re.I, re.NOFLAG, ~re.I, re.I | 1024, ~(re.I | 1024), re.RegexFlag(1), 8 | re.I, (re.I | re.M) & ~re.I, re.I ^ re.I]:
    print(repr(flag), flag, flag.value, flag.name, list(flag), f"{flag} {flag:d}", bool(flag), re.I in flag, flag + 1)
print(re.I is re.IGNORECASE is re.RegexFlag(2) is re.RegexFlag["I"], list(re.RegexFlag), re.RegexFlag, isinstance(re.I, int), {2: "x"}[re.I])
