L=[f"{i},{i/7:.3f}" for i in range(1000)]; t=0
for _ in range(400):
    for l in L: a,b=l.split(","); t+=int(a)+float(b)
print(round(t))
