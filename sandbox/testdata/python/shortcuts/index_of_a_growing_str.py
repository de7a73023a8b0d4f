def agrees(text, characters):
    places = [*range(0, len(text), 7), len(text) - 1]
    return (
        len(text) == len(characters)
        and all(text[i] == characters[i] for i in places)
        and all(text.find(characters[i], i) == i == text.rfind(characters[i], 0, i + 1) for i in places)
        and all(text.index("$", i) == characters.index("$", i) for i in places if "$" in characters[i:])
    )


# Each round reads the middle, and two strs then grow from one, which must not share what follows it.
text, characters, kept = "", [], []
for i in range(150):
    piece = ["é", "plain ascii, sixteen+", "✓✓✓✓✓✓✓✓✓", "😀a"][i % 4] + "$" * (i % 50 == 49)
    earlier, text = text, text + piece
    characters += piece
    assert text[len(text) // 2] == characters[len(text) // 2] and text[-1] == piece[-1]
    if i % 20 == 19:
        kept.append((earlier + "😀" * 150, [*earlier, *"😀" * 150]))
        kept.append((text, characters[:]))
print(agrees(text, characters), [agrees(*pair) for pair in kept])

while len(text) > 300:
    text, characters = text[301:], characters[301:]
    print(agrees(text, characters), end=" ")
print(("a" * 999 + "é").rfind("é"), ("é" * 999 + "ab" + "é" * 9).find("b"), ("é" * 300 + "b" + "é" * 999).find("b"))
