def walk(d):
    if d==0: yield 1
    else:
        yield from walk(d-1); yield from walk(d-1)
c=0
for x in walk(17): c+=x
print(c,sum(walk(16)))
