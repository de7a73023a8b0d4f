r=[{"n":f"n{i*7919%10007}","v":i%97} for i in range(60000)]
for _ in range(3): s=sorted(r,key=lambda x:(-x["v"],x["n"]))
print(s[0],max(r,key=lambda x:x["v"]))
