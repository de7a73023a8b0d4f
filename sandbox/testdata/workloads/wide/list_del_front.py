q=list(range(400000)); s=0
while q: s+=sum(q[:10]); del q[:10]
print(s)
