b=b""
for i in range(30000): b+=b"line %d\n"%i
a=bytearray()
for i in range(600000): a+=b"ab"; a.append(i&255)
print(len(b),len(a))
