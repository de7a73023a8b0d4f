class E(Exception): pass
def f(i):
    if i%2: raise E(f"bad {i}")
    return i
t=0
for i in range(400000):
    try: t+=f(i)
    except E as e: t+=len(e.args)
print(t)
