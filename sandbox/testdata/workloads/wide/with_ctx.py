from contextlib import contextmanager,suppress
@contextmanager
def c(): yield 1
t=0
for i in range(100000):
    with c() as x: t+=x
    with suppress(KeyError): t+=1
print(t)
