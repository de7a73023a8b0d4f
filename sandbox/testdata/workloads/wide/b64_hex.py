import base64,binascii,hashlib
b=bytes(range(256))*4000
print(sum(len(base64.b64decode(base64.b64encode(b)))+len(bytes.fromhex(b.hex()))+len(hashlib.md5(b).digest())+len(b.decode("latin-1").encode()) for _ in range(20)))
