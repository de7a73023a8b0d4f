b=bytes(range(256))*6000; h=0
for x in b: h=(h*31+x)&0xffffffff
print(h,len(bytes(x^7 for x in b)))
