d={f"k{i}":i for i in range(2000)}
print(sum(len({v:k for k,v in d.items() if v%2})+len(dict(zip(d,d.values())))+len(sorted(d.items())) for _ in range(300)))
