w=[f"word{i}" for i in range(1000)]; ks=["x","9","77"]
print(sum(any(k in x for k in ks)+all(c.isalnum() for c in x) for _ in range(100) for x in w))
