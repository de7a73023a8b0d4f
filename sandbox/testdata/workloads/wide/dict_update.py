a={i:i for i in range(1000)}; t=0
for i in range(5000): b={0:1}; b.update(a); t+=len(b|a)+(b==a)
print(t)
