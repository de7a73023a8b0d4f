# Only one of the strings that grow from a stem may have the room after its bytes, or after its index.
for unit in "a", "é":
    for rounds in range(300, 900, 23):
        stem = ""
        for _ in range(rounds):
            stem += unit
            stem[max(len(stem) - 40, 0)]
        branches = {letter: stem + letter * 70 for letter in "x€é😀"}
        for _ in range(2):
            for letter, text in branches.items():
                assert [text[i] for i in range(rounds, rounds + 70)] == [letter] * 70
    print([text[-72:-68] for text in branches.values()])
