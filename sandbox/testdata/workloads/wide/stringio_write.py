import io
s=io.StringIO()
for i in range(300000): s.write(f"{i}\n"); print(i,"a",file=s)
print(sum(1 for _ in io.StringIO(s.getvalue())))
