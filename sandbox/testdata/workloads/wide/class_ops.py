class V:
    __slots__=("x","y")
    def __init__(s,x,y): s.x=x; s.y=y
    def __add__(s,o): return V(s.x+o.x,s.y+o.y)
    @property
    def n(s): return s.x*s.x+s.y*s.y
a=V(0,0); t=0
for i in range(400000): a=a+V(1,2); t+=a.n%7
print(t)
