n=110; A=[[i*j%7+.5 for j in range(n)] for i in range(n)]
print(sum(map(sum,[[sum(a*b for a,b in zip(r,c)) for c in zip(*A)] for r in A])))
