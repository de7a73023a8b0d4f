import difflib


def show(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


for junk, a, b in [(None, "qabxcd", "abycdf"), (" ".__eq__, "private Thread é", "private volatile Thread é"), (None, "", ""), (None, [1, 2, 3], (2.0, 3, 4)),
                   (None, "ab" * 120 + "c", "c" + "ba" * 120)]:
    s = difflib.SequenceMatcher(junk, a, b)
    print(s.ratio(), s.quick_ratio(), s.real_quick_ratio(), s.get_matching_blocks(), s.get_opcodes())
    print(list(s.get_grouped_opcodes(1)))
    print(s.find_longest_match(), s.find_longest_match(0, len(a) // 2, 0, len(b)), sorted(s.bjunk), sorted(s.bpopular), s.b2j)
s = difflib.SequenceMatcher(a="ab" * 120, b="ba" * 120, autojunk=False)
print(s.ratio(), s.set_seq1("a"), s.ratio(), s.set_seq2("a"), s.ratio(), s.a, s.b)
show(lambda: difflib.SequenceMatcher(None, [[]], [[]]))
for options in [{}, {"n": 1}, {"cutoff": 0}, {"n": 0}, {"cutoff": 2}]:
    show(lambda: difflib.get_close_matches("appel", ["ape", "apple", "peach", "puppy", "apply"], **options))
before = [f"line {i}\n" for i in range(14)] + ["\tindented word\n", "last"]
after = ["new\n"] + before[:3] + ["line three\n", "line 4!\n"] + before[5:12] + ["\tindented ward\n", "last\n"]
for diff in [difflib.unified_diff, difflib.context_diff]:
    print("".join(diff(before, after, "a", "b", "then", "now", n=2)))
    print(list(diff(["a"], [], lineterm="")), list(diff([], ["a"], n=0)), list(diff(before, before)), list(diff("ab", "ac")))
    show(lambda: list(diff([b"a"], ["b"])))
    show(lambda: list(diff(["a"], ["b"], None)))
    show(lambda: list(difflib.diff_bytes(diff, [b"\xff\n"], [b"b\n"], b"a", b"b")))
delta = list(difflib.ndiff(before, after))
print("".join(delta), list(difflib.restore(delta, 1)) == before, list(difflib.restore(delta, 2)) == after)
show(lambda: list(difflib.restore(delta, 3)))
print(list(difflib.Differ(difflib.IS_LINE_JUNK).compare(["a", "", "b", "c"], ["x", "", "y"])), list(difflib.ndiff("ab", "b")))
print([difflib.IS_LINE_JUNK(line) for line in [" # \n", "\n", "#x"]], [difflib.IS_CHARACTER_JUNK(c) for c in " \t\nx"])
