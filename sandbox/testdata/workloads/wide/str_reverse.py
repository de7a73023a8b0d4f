w=[f"abé{i}" for i in range(1000)]
print(sum(x[::-1]==x or "".join(sorted(x))==x for _ in range(200) for x in w))
