class A:
    def __init__(self,v): self.v=v
    def f(self,k=1): return self.v+k
class B(A):
    def __init__(self,v): super().__init__(v); self.w=1
    def f(self,k=1): return super().f(k=k)+self.w
print(sum(B(i).f() for i in range(300000) if isinstance(i,(int,str))))
