def a(n):
    for i in range(n): yield i
def b(s):
    for x in s:
        if x%3: yield x*2
t=0
for x in b(a(1500000)): t+=x
print(t)
