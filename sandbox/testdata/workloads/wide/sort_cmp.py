from functools import cmp_to_key
r=[i*7919%10007 for i in range(50000)]
print(sorted(r,key=cmp_to_key(lambda a,b:b-a))[:3])
