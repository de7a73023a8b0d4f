t="héllo wörld ✓ foo\n"*500000; i=c=0
while (i:=t.find("foo",i)+1): c+=1
print(c)
