from collections import Counter,defaultdict
c=Counter(); d=defaultdict(int); w=[f"w{i*i%503}" for i in range(1000)]
for _ in range(500):
    for x in w: c[x]+=1; d[x]+=1
print(c.most_common(1),len(d))
