from functools import reduce,partial
f=partial(lambda a,b,c:a+b*c,1)
print(reduce(lambda a,b:a^f(b,2),range(700000)))
