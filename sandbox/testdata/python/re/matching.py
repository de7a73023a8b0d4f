import re


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


cases = [
    (r"\w+", "naïve x²_٣ e\u0301 a‿b"), (r"\b.", "é a\u0301b ²x"), (r"\B.", "é ab ²x"), (r"\B", ""), (r"(?a)\b\w+\b", "éa b"), (r"\d+", "1٣²"),
    (r"\s", "\x1c\x85\xa0\u200b "), (r"(?a)\s", "\x1c\x85 "), (r"[\W\d]+", "é-٣_"), (r"[^\W\d]+", "é-٣_"), (r"[^\s\S]", "a"), (r"[]a-]+", "a]-b"),
    (r"(?i)[a-z]", "ſKİı"), (r"(?ai)[a-zé]", "ſKÉA"), (r"(?i)σ|ß", "ΣςẞS"), (r"(?i)[^k]", "kKKa"), (r"(?i)(\w)\1", "aAéÉsſσς"), (r"(?ai)(.)\1", "aAéÉ"),
    (r"(a)(?i:\1)", "aA AA"), (r"(?i)a(?-i:b)", "Ab AB"), (r"a$", "a\na\n"), (r"a\Z", "a\n"), (r"(?m)^.$", "a\nb\r\nc"), (r".", "\r\n"), (r"(?s).", "\n"),
    ("(?x) a \\  [ #] # note\n b{1,2} ", "a #bb"), (r"a(?#x\))b", "ab"), (r"a{,2}|b{1|c{}", "aaab{1c{}"), (r"\x41\u00e9\U0001F600\N{EM DASH}\0\101[\b\7]", "Aé😀—\0A\b"),
    (r"(?P<a>.)(.)(?P<b>.)(?P=a)\2", "xyzxy"), (r"(<)?\w(?(1)>|$)", "<a> b"), (r"(?(2)a|b)(c)(d)", "bcd"), (r"(a)?\1b", "b"), (r"(?>a*)a|b*+b|c?+d", "aabbcd"),
    (r"(?:a+){2}+", "aaa"), (r"(?>a+){2}", "aaa"), (r"(?:a++){2}", "aaa"), (r"(?<=(.){2})c", "abc"), (r"(?<!a|b)c", "ac c"), (r"(a)b(?<=\1b)", "ab"),
    (r"<(.*?)>!", "<a>b>! <\n>!"), (r"(?i)(.+?)x", "xaXx"), (r"(?s)a([^b]{2,}?)[cd]$", "acc\nd"),
    (r"(a|b)*", "ab"), (r"(?:(a)|b)*", "ab"), (r"(a*)*", "aab"), (r"(a*)+", "b"), (r"(?:()|(a))+b", "ab"), (r"(a*?){2,3}b", "aab"), (r"((a)(b))", "ab"),
    (r"(?=(ab))(a)", "ab"), (r"(?:(x?)y|(b))*", "by"), (r"(?:(x?)a|b())*", "ba"), (r"(a){0}b", "ab"), (r"a{3000000000}|b{0,3000000000}", "abb"), (r"[\ud800-\udfff]", "a😀"),
]
for pattern, text in cases:
    print(ascii(pattern), [(m.regs, m.lastindex) for m in re.finditer(pattern, text)])
for pattern in ["a|ab", "a*?", "(?>a|ab)", "ab$"]:
    print(re.fullmatch(pattern, "ab"), re.fullmatch(pattern, "aa"), re.fullmatch(pattern, "ab\n"))
long = "é word " * 20_000
print(len(re.findall(r"\bword\b", long)), re.match(r"(?:é|[ a-z])*", long).end(), re.search("wörd", long))
for pattern in ["(", "a)", "[a", "[z-a]", r"[\d-a]", "*", "a**", "^*", "a{2,1}", "a{4294967295}", "\\", r"\q", r"[\8]", r"\x1", r"\U00110000", r"\N", r"\N{nope}", r"\400",
                r"\1", r"(a\1)", "(?", "(?z)", "(?P", "(?Px", "(?<n>a)", "(?P<>a)", "(?P<a", "(?P<1>a)", "(?P<a>x)(?P<a>y)", "(?P=a)", "(?#", "(?(0)a)", "(?(1)a)",
                "(a)(?(1)a|b|c)", "(?<=a+)", r"(?<=(a)\1)", "a(?i)", "(?i", "(?iz)", "(?-i)", "(?-a:x)", "(?i-i:x)", "(?au)", "(?L)", "(?a)(?u)", "a\n(", b"(?u)", rb"\u0041",
                b"(?P<\xe9>a)", r"\p{L}", r"\z"]:
    show(lambda: re.compile(pattern))
for flags in [re.L, re.A | re.U]:
    show(lambda: re.compile("a", flags))
try:
    re.compile("a\nb(")
except re.error as error:
    print(error.msg, repr(error.pattern), error.pos, error.lineno, error.colno, error.args, re.error is re.PatternError, re.error("plain"))
