t=()
for i in range(12000): t+=(i,)
print(len(t),sum(hash(t[:50])&1 for _ in range(200000)))
