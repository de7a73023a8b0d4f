# gpython's strings count from the start for each index, which would take hours here.
text = "aé€😀" * 500_000
print(len(text), sum(text[i] == "€" for i in range(len(text))), text[-1], text[1_000_001:1_000_004])
built = ""
for _ in range(500_000):
    built += "añ"
print(len(built), built[-3:])
