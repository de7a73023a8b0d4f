class R:
    def __init__(s,n): s.i=0; s.n=n
    def __iter__(s): return s
    def __next__(s):
        if s.i>=s.n: raise StopIteration
        s.i+=1; return s.i
print(sum(sum(R(10)) for _ in range(80000)))
