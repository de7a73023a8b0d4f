t=" ".join(f"w{i}" for i in range(2000))
print(sum(len("-".join(t.split())) for _ in range(2500)))
