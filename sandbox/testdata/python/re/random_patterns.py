# Random patterns of every construct. CPython misplaces groups inside possessive repeats, so only single characters get those.
import random
import re
import zlib


def gen(R, d):
    atoms = ["a","b","c","é","ab",".","[ab]","[^a]","[^é]",r"\w",r"\W",r"\d",r"\s",r"\b",r"\B","^","$",r"\Z",r"\A","","A",r"\1",r"\2","[^\\n]","[é-ü]", "€"]
    if d == 0 or R.random() < .15: return R.choice(atoms)
    k = R.randrange(17)
    x = gen(R, d-1)
    q = R.choice(["*","+","?","{2}","{1,2}","{0,3}","{2,}"]) + R.choice(["","","","?","?","+"])
    if k < 4: return x + gen(R, d-1)
    if k < 6: return "(?:" + "|".join([x]+[gen(R, d-2 if d>1 else 0) for _ in range(R.choice([1,1,2,8]))]) + ")"
    if k < 8: return "(" + x + ")"
    if k < 11: return R.choice(["(?:", "("]) + x + ")" + q[:1] + q[1:].rstrip("+")
    if k < 13: return R.choice(atoms[:13]) + q + x
    if k < 14: return R.choice(["(?=","(?!","(?>","(?i:"]) + x + ")"
    if k < 15: return R.choice(["(?<=","(?<!"]) + R.choice(["a","(b)","é.","a|b"]) + ")" + x
    if k < 16: return "(b)?(?(1)" + x + "|" + gen(R,0) + ")"
    return "(" + x + "|" + gen(R, d-1) + ")"
digest = 0
R = random.Random(7)
for n in range(1500):
    p = gen(R, 3); fl = R.choice([0,0,0,re.I,re.M,re.S,re.A])
    texts = ["".join(R.choices("aaabbcAéÉ€ 1\n", k=R.randrange(12))) for _ in range(3)]
    pos = R.choice([0,0,0,1,2])
    if R.random() < .15: p = p.encode(); texts=[t.encode() for t in texts]
    try: c = re.compile(p, fl)
    except re.error: continue
    for t in texts:
        show = lambda m: m and (m.regs, m.lastindex)
        digest = zlib.crc32(ascii(([show(m) for m in c.finditer(t, pos)], show(c.fullmatch(t)), show(c.match(t, pos, 7)))).encode(), digest)
    if n % 50 == 0: print(n, digest)
print(digest)
