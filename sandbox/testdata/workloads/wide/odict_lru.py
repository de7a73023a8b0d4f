from collections import OrderedDict
d=OrderedDict(); h=0
for i in range(500000):
    k=i*i%3001
    if k in d: d.move_to_end(k); h+=1
    else:
        d[k]=i
        if len(d)>1000: d.popitem(last=False)
print(h)
