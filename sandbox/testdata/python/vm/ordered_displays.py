# gpython builds dicts, sets, keyword arguments and defaults in unordered Go maps.
def collect(*, z=1, y=2, x=3, **rest):
    return rest


letters = "qwertuiopasdfghjkl"
print({"q": 1, "w": 2, "e": 3, 4: 4, (5,): 5, None: 6}, {30, 20, 10, 1})
print(collect(q=1, w=2, e=3, r=4, t=5), "".join(collect(**dict.fromkeys(letters))), collect.__kwdefaults__)
