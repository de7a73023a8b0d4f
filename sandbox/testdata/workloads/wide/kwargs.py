def deco(f):
    def w(*a,**k): return f(*a,**k)
    return w
@deco
def g(a,b=1,*,c=2): return a+b+c
print(sum(g(i,c=3)+g(i,2) for i in range(300000)))
