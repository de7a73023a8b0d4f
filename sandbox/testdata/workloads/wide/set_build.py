w=[i*7919%50021 for i in range(50000)]
print(sum(len(set(w))+len(list(dict.fromkeys(w)))+len(sorted(set(w[:5000]))) for _ in range(25)))
