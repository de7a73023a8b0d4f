import difflib, hashlib, random

print(difflib.HtmlDiff().make_file(["a b", "hello world\n", "x\ty\t", "é"], ["a b", "hello wurld\n", "", "<&>"], "F", "T", charset="ascii"))
print(difflib.HtmlDiff(wrapcolumn=3).make_table([*"abcdefg", "12345"], list("Xbcdefg"), context=True, numlines=1))
print(difflib.HtmlDiff().make_table(["a"], ["a"], context=True), difflib.HtmlDiff().make_table([], []))

random.seed(1)
LINES = ["alpha beta", "alpha betas", "alpha bexa", "lpha beta", "gamma\tdelta", "gamma delta ", "", "x", "y\t", "<é>", "z\r\n"]
for _ in range(60):
    before, after = (random.choices(LINES, k=random.randrange(12)) for _ in "ab")
    differ = difflib.HtmlDiff(tabsize=4, wrapcolumn=random.choice([None, None, 3, 5]))
    table = differ.make_table(before, after, context=random.random() < 0.5, numlines=random.randrange(3))
    print(hashlib.md5(table.encode()).hexdigest()[:8])
